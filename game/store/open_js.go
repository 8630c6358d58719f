package store

import (
	_ "embed"
	"fmt"
	"io/fs"
	"strings"
	"syscall/js"

	"drumhero/internal/turn"
	"drumhero/web/host"
)

//go:embed indexeddb.js
var indexedDBScript string

var errBlocked = fmt.Errorf("%w: this browser blocks the game's storage, so scores and songs last only until you leave: "+
	"allow third-party cookies for this site, or save a backup from Settings", ErrHeld)

// Open returns the player's store, in IndexedDB. Where the browser blocks that, it is in memory, and says so.
// Its methods wait for the browser, so none may be called inside an event handler.
func Open() (*Store, error) {
	db := indexedDB{host.Script(indexedDBScript)}
	if _, err := db.ask("open"); err != nil {
		s := Memory()
		s.volatile = errBlocked
		s.Report(errBlocked)
		return s, nil
	}
	return New(db), nil
}

type indexedDB struct{ glue js.Value }

func (db indexedDB) ask(what string, args ...any) (js.Value, error) {
	return host.Await(db.glue.Call(what, args...))
}

// recordSize is the size of the pieces in which a file is kept. It is part of the stored format.
const recordSize = 2 << 20

func (db indexedDB) Read(name string) ([]byte, error) {
	pieces, err := db.ask("read", name, recordSize)
	if err != nil {
		return nil, err
	}
	count := pieces.Length()
	if count == 0 {
		return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrNotExist}
	}
	data := make([]byte, (count-1)*recordSize+pieces.Index(count-1).Get("byteLength").Int())
	for i := range count {
		js.CopyBytesToGo(data[i*recordSize:], js.Global().Get("Uint8Array").New(pieces.Index(i)))
		if i > 0 {
			turn.Give()
		}
	}
	return data, nil
}

func (db indexedDB) Write(name string, data []byte) error {
	pieces := js.Global().Get("Array").New()
	for at := 0; at <= len(data); at += recordSize {
		pieces.Call("push", host.Array(data[at:min(at+recordSize, len(data))]).Get("buffer"))
		if at > 0 {
			turn.Give()
		}
	}
	_, err := db.ask("write", name, pieces)
	return err
}

func (db indexedDB) Remove(name string) error {
	_, err := db.ask("remove", name)
	return err
}

func (db indexedDB) List(folder string) ([]string, error) {
	names, err := db.ask("list", strings.TrimPrefix(folder+"/", "./"))
	if err != nil {
		return nil, err
	}
	return strings.FieldsFunc(names.String(), func(r rune) bool { return r == '\n' }), nil
}

func (db indexedDB) Lock() (func(), error) {
	unlock, err := db.ask("lock")
	return func() { unlock.Invoke() }, err
}

func (indexedDB) Locate(name string) string {
	if name == "." {
		return "this browser's storage"
	}
	return name + " in this browser's storage"
}
