// The IndexedDB side of open_js.go, as promises. Other games share this origin's storage, so the names are ours.
const name = "drumhero", files = "files";
let opened;

const open = () => opened ??= new Promise((resolve, reject) => {
  const request = indexedDB.open(name, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(files);
  request.onerror = () => reject(request.error);
  request.onsuccess = () => {
    const database = request.result;
    // Clearing the site's data closes the database under the game.
    database.onclose = database.onversionchange = () => {
      database.close();
      opened = undefined;
    };
    resolve(database);
  };
});

// Only the end of a transaction tells whether there was room for it. Its result is what ask returns.
async function transact(mode, ask) {
  const transaction = (await open()).transaction(files, mode);
  const result = ask(transaction.objectStore(files));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(result);
    transaction.onabort = () => reject(transaction.error?.name === "QuotaExceededError" ? "it is full" : transaction.error);
  });
}

// A file is a list of ArrayBuffers. Each is copied in a task of its own, so that a large file does not freeze the page.
// The first is kept under the file's name, and the others under [name, 1], [name, 2] and so on, which sort after every name.
const keyOf = (file, i) => i ? [file, i] : file;

function remove(store, file) {
  store.delete(file);
  store.delete(IDBKeyRange.bound([file, 1], [file, Infinity]));
}

function write(store, file, pieces, i = 0) {
  if (i < pieces.length) store.put(pieces[i], keyOf(file, i)).onsuccess = () => write(store, file, pieces, i + 1);
}

// Only the last piece is short.
function read(store, file, size, pieces = []) {
  store.get(keyOf(file, pieces.length)).onsuccess = ({ target: { result: piece } }) => {
    if (piece) pieces.push(piece);
    if (piece?.byteLength === size) read(store, file, size, pieces);
  };
  return pieces;
}

return {
  open,
  read: (file, size) => transact("readonly", (store) => read(store, file, size)),
  write: (file, pieces) => transact("readwrite", (store) => {
    remove(store, file);
    write(store, file, pieces);
  }),
  remove: (file) => transact("readwrite", (store) => remove(store, file)),
  list: async (prefix) => (await transact("readonly", (store) => store.getAllKeys(IDBKeyRange.bound(prefix, prefix + "\uffff")))).result.join("\n"),
  // lock gives the function that unlocks. A page that is not secure has no locks.
  lock: () => new Promise((locked, refused) => {
    if (navigator.locks) navigator.locks.request(name, () => new Promise(locked)).catch(refused);
    else locked(() => {});
  }),
};
