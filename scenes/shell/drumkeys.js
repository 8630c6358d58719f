// The page's side of hands_js.go, which is given each event as numbers.
return (keyNames, press, release, touch, lift, hidden) => {
  // Capturing puts a handler ahead of Ebitengine's own.
  const on = (kind, handle) => addEventListener(kind, handle, true);

  // Ebitengine names a key by its code, and a letter by itself.
  const keys = new Map(keyNames.split(" ").map((name, key) => [name.length === 1 ? "Key" + name : name, key]));
  on("keydown", ({ code, repeat, timeStamp }) => !repeat && keys.has(code) && press(timeStamp, keys.get(code)));
  on("keyup", ({ code, timeStamp }) => keys.has(code) && release(timeStamp, keys.get(code)));

  on("pointerdown", (e) => touch(e.timeStamp, e.pointerId, e.clientX, e.clientY));
  for (const kind of ["pointerup", "pointercancel"]) on(kind, (e) => lift(e.timeStamp, e.pointerId));

  on("visibilitychange", () => document.hidden && hidden());
};
