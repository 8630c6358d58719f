package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"reflect"
	"sync/atomic"
)

// Repairer is implemented by a pointer to a document's type to bring values that a player
// has edited out of range back into it. Repair runs after every read and every change.
type Repairer interface{ Repair() }

// Doc is one JSON file, holding a T. It is safe for concurrent use.
//
// What the file leaves out has its default. When a backup is imported, maps are merged
// key by key and a list is one value, so collections belong in maps. A key that is absent is
// taken from the backup, so a field whose zero value is a choice must not be omitted.
type Doc[T any] struct {
	store    *Store
	name     string
	defaults []byte
	value    atomic.Pointer[T]
	revision atomic.Int64

	// The store's changing lock guards these.
	seen    []byte // the file as last read or written
	unsaved bool   // value holds changes that the file lacks
}

// NewDoc returns the document called name, such as "settings". A store has one Doc for each name.
func NewDoc[T any](s *Store, name string, defaults T) *Doc[T] {
	name += docExtension
	encoded := mustMarshal(&defaults)
	s.mu.Lock()
	defer s.mu.Unlock()
	if d, ok := s.docs[name].(*Doc[T]); ok {
		return d
	}
	d := &Doc[T]{store: s, name: name, defaults: encoded}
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
	_ = d.refresh() // it has been reported
}

// Update applies change, once, to the latest value of any running copy, and saves the result.
// If that fails the problem is reported and returned, and the change still holds in memory.
// change must not use the store or its documents.
func (d *Doc[T]) Update(change func(*T)) error {
	s := d.store
	s.changing.Lock()
	defer s.changing.Unlock()
	unlock, lockErr := s.backend.Lock()
	if lockErr == nil {
		defer unlock()
	}
	readErr := d.refresh()

	// Readers hold the old value, so the change is made to a copy.
	value, err := d.decode(mustMarshal(d.value.Load()))
	if err != nil {
		return err
	}
	change(value)
	repair(value)
	file, err := encodeDoc(value)
	if err != nil {
		return err
	}
	d.value.Store(value)
	d.revision.Add(1)
	d.unsaved = true
	switch {
	case readErr != nil:
		return readErr
	case lockErr != nil:
		return s.unwritable(lockErr)
	case !bytes.Equal(file, d.seen):
		if err := s.backend.Write(d.name, file); err != nil {
			return s.unwritable(err)
		}
	}
	d.seen, d.unsaved = file, false
	return nil
}

// refresh brings value up to date with the file. It leaves a value even if it fails.
func (d *Doc[T]) refresh() error {
	if d.value.Load() == nil {
		value, err := d.decode(d.defaults)
		if err != nil {
			panic(err) // T does not read its own JSON
		}
		d.value.Store(value)
	}
	file, err := d.store.backend.Read(d.name)
	if errors.Is(err, fs.ErrNotExist) {
		d.seen = nil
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

func (d *Doc[T]) adopt(file []byte) error {
	data, err := decodeDoc(file)
	if err != nil {
		return err
	}
	if d.unsaved {
		data = rebase(mustMarshal(d.value.Load()), d.saved(), data)
	}
	value, err := d.decode(data)
	if err != nil {
		return err
	}
	d.value.Store(value)
	d.revision.Add(1)
	d.seen = file
	return nil
}

// saved returns the JSON of the value that the unsaved changes were made to.
func (d *Doc[T]) saved() []byte {
	if data, err := decodeDoc(d.seen); err == nil {
		return data
	}
	return d.defaults
}

func (d *Doc[T]) check(data []byte) error {
	_, err := d.decode(data)
	return err
}

// unsavedFile returns the file that could not be saved, if there is one.
func (d *Doc[T]) unsavedFile() []byte {
	d.store.changing.Lock()
	defer d.store.changing.Unlock()
	if !d.unsaved {
		return nil
	}
	file, _ := encodeDoc(d.value.Load()) // Update has encoded it before
	return file
}

// decode returns a new value: data laid over the defaults.
func (d *Doc[T]) decode(data []byte) (*T, error) {
	var value, given T
	strict := json.NewDecoder(bytes.NewReader(data))
	strict.DisallowUnknownFields() // a misspelled name would do nothing, and be lost at the next save
	if err := strict.Decode(new(T)); err != nil {
		return nil, plainJSONError(err)
	}
	data, err := withoutNulls("data", data)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(json.Unmarshal(data, &given), json.Unmarshal(d.defaults, &value), json.Unmarshal(data, &value)); err != nil {
		return nil, err
	}
	replaceCollections(reflect.ValueOf(&value).Elem(), reflect.ValueOf(&given).Elem())
	repair(&value)
	return &value, nil
}

// replaceCollections gives value the maps and slices that given has. Decoding over the
// defaults would bring back entries that the player has removed.
func replaceCollections(value, given reflect.Value) {
	switch value.Kind() {
	case reflect.Map, reflect.Slice:
		if !given.IsNil() && value.CanSet() {
			value.Set(given)
		}
	case reflect.Struct:
		for i := range value.NumField() {
			replaceCollections(value.Field(i), given.Field(i))
		}
	case reflect.Array:
		for i := range value.Len() {
			replaceCollections(value.Index(i), given.Index(i))
		}
	}
}

func repair[T any](value *T) {
	if r, ok := any(value).(Repairer); ok {
		r.Repair()
	}
}
