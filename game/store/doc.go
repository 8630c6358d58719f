package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"strings"
	"sync/atomic"
)

// Repairer is implemented by a pointer to a document's type to bring values that a player
// has edited out of range back into it. Repair runs after every read and every change.
type Repairer interface{ Repair() }

// ErrUnknownKeys is the warning about a document that holds more than this release knows. The rest of it is in use.
var ErrUnknownKeys = errors.New("which this release does not know")

// Doc is one JSON file, holding a T. It is safe for concurrent use.
//
// The file holds only what Update has changed, and what it leaves out has its default. Keys that T lacks, as a newer
// release may write, are kept at any depth. When a backup is restored, maps are merged key by key and a list is one
// value, so collections belong in maps. Every field needs a JSON tag, and omitempty only if its default is empty.
type Doc[T any] struct {
	store    *Store
	name     string
	format   format
	value    atomic.Pointer[T]
	revision atomic.Int64

	// The store's changing lock guards these.
	seen   []byte          // the file as last read or written
	saved  envelope        // what that file holds
	chosen json.RawMessage // what it should hold, which differs while a save has failed
}

// NewDoc returns the document called name, such as "settings". A store has one Doc for each name.
// The first migration leads from version 1 to version 2, and so on. The last gives the version that is written.
func NewDoc[T any](s *Store, name string, defaults T, migrations ...Migration) *Doc[T] {
	name += docExtension
	s.mu.Lock()
	defer s.mu.Unlock()
	if d, ok := s.docs[name].(*Doc[T]); ok {
		return d
	}
	d := &Doc[T]{store: s, name: name, format: format{reflect.TypeFor[T](), mustMarshal(&defaults), migrations}}
	d.chosen = json.RawMessage("{}")
	d.saved = envelope{Version: d.format.version(), Data: d.chosen}
	s.docs[name] = d
	return d
}

// Get returns the document's value. Its maps and slices are shared: change them only through Update.
func (d *Doc[T]) Get() T {
	if d.value.Load() == nil {
		d.Reload()
	}
	return *d.value.Load()
}

// Revision grows whenever the value may have changed.
func (d *Doc[T]) Revision() int64 { return d.revision.Load() }

// Reload takes in what another copy of the game, or an editor, has saved.
func (d *Doc[T]) Reload() {
	d.store.changing.Lock()
	defer d.store.changing.Unlock()
	_ = d.refresh() // It has been reported.
}

// Update applies change, once, to the latest value of any running copy, and saves the result.
// It returns nil only once the change is safely stored. Otherwise the problem has been reported, and
// the change holds in memory: see ErrHeld. change must not use the store or its documents.
func (d *Doc[T]) Update(change func(*T)) error {
	s := d.store
	s.changing.Lock()
	defer s.changing.Unlock()
	unlock, lockErr := s.backend.Lock()
	if lockErr == nil {
		defer unlock()
	}
	readErr := d.refresh()
	if err := d.apply(change); err != nil {
		return err
	}
	switch {
	case readErr != nil:
		return readErr
	case !d.unsaved():
		return nil
	case lockErr != nil:
		return s.refused(lockErr)
	}
	file := d.file()
	if err := s.backend.Write(d.name, file); err != nil {
		return s.refused(err)
	}
	d.seen, d.saved.Data = file, d.chosen
	return s.volatile
}

func (d *Doc[T]) saveHeld() error {
	if d.heldFile() == nil {
		return nil
	}
	return d.Update(func(*T) {})
}

// apply makes a change in memory. Readers hold the old value, so the change is made to a copy.
func (d *Doc[T]) apply(change func(*T)) error {
	before := mustMarshal(d.value.Load())
	value, err := d.decode(before)
	if err != nil {
		return err
	}
	change(value)
	repair(value)
	after, err := marshal(value)
	if err != nil {
		return err
	}
	if bytes.Equal(before, after) {
		return nil
	}
	d.chosen = patch(d.format.of, d.chosen, before, after)
	d.value.Store(value)
	d.revision.Add(1)
	return nil
}

// refresh brings value up to date with the file. It leaves a value even if it fails.
func (d *Doc[T]) refresh() error {
	if d.value.Load() == nil {
		value, err := d.decode(d.format.defaults)
		if err != nil {
			panic(err) // T does not read its own JSON.
		}
		d.value.Store(value)
	}
	file, err := d.store.backend.Read(d.name)
	if errors.Is(err, fs.ErrNotExist) {
		d.seen, d.saved.Data = nil, json.RawMessage("{}")
		return nil
	}
	if err == nil && (d.seen == nil || !bytes.Equal(file, d.seen)) {
		err = d.adopt(file)
	}
	if err != nil {
		return d.store.Unreadable(d.name, err)
	}
	return nil
}

// adopt takes in a file that has changed, and keeps the changes that could not be saved on top of it.
func (d *Doc[T]) adopt(file []byte) error {
	saved, content, err := d.format.parse(file)
	if err == nil && d.unsaved() {
		content, err = splitKnown(d.format.of, "", rebase(d.chosen, d.saved.Data, saved.Data))
	}
	if err != nil {
		return err
	}
	value, err := d.decode(content.known)
	if err != nil {
		return err
	}
	d.value.Store(value)
	d.revision.Add(1)
	d.seen, d.saved, d.chosen = file, saved, content.all
	if len(content.unknown) > 0 {
		const most = 3
		some := strings.Join(content.unknown[:min(len(content.unknown), most)], ", ")
		place := d.store.Locate(d.name)
		d.store.Report(fmt.Errorf("%s has %s, %w: it is kept, and does nothing", place, some, ErrUnknownKeys))
	}
	return nil
}

func (d *Doc[T]) unsaved() bool { return !bytes.Equal(d.chosen, d.saved.Data) }

func (d *Doc[T]) file() []byte {
	e := d.saved
	e.Data = d.chosen
	return e.encode()
}

func (d *Doc[T]) describe() *format { return &d.format }

// heldFile returns the file that could not be saved, if there is one.
func (d *Doc[T]) heldFile() []byte {
	d.store.changing.Lock()
	defer d.store.changing.Unlock()
	if !d.unsaved() {
		return nil
	}
	return d.file()
}

// decode returns a new value: data laid over the defaults.
func (d *Doc[T]) decode(data []byte) (*T, error) {
	var value, given T
	err := errors.Join(
		json.Unmarshal(data, &given),
		json.Unmarshal(d.format.defaults, &value),
		json.Unmarshal(data, &value),
	)
	if err != nil {
		return nil, plainJSONError(err)
	}
	replaceCollections(reflect.ValueOf(&value).Elem(), reflect.ValueOf(&given).Elem())
	repair(&value)
	return &value, nil
}

func repair[T any](value *T) {
	if r, ok := any(value).(Repairer); ok {
		r.Repair()
	}
}
