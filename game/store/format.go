package store

import (
	"encoding/json"
	"reflect"
)

// format is how one document is stored.
type format struct {
	of         reflect.Type
	defaults   json.RawMessage
	migrations []Migration
}

func (f *format) version() int { return 1 + len(f.migrations) }

// parse reads a file of this or an earlier version. The envelope that it returns is of this version.
func (f *format) parse(file []byte) (envelope, splitJSON, error) {
	e, err := openEnvelope(file, f.version())
	if err != nil {
		return e, splitJSON{}, err
	}
	data := Data{e.Data}
	for _, migrate := range f.migrations[e.Version-1:] {
		migrate(&data)
	}
	content, err := splitKnown(f.of, "", data.json)
	if err != nil {
		return e, content, err
	}
	e.Version, e.Data = f.version(), content.all
	return e, content, plainJSONError(json.Unmarshal(content.known, reflect.New(f.of).Interface()))
}

// merge returns the file that holds the choices of both files, or nil if ours does already.
func (f *format) merge(ourFile, theirFile []byte) ([]byte, error) {
	ours, _, err := f.parse(ourFile)
	if err != nil {
		return nil, err
	}
	theirs, _, err := f.parse(theirFile)
	if err != nil {
		return nil, err
	}
	merged := merge(f.of, ours.Data, theirs.Data, f.defaults)
	if same(merged, ours.Data) {
		return nil, nil
	}
	ours.Data = merged
	return ours.encode(), nil
}

// edit returns a file after a change, which may be nil, or the reason that it cannot be read.
func (f *format) edit(file []byte, change Migration) ([]byte, error) {
	e, _, err := f.parse(file)
	if err != nil || change == nil {
		return file, err
	}
	data := Data{e.Data}
	change(&data)
	e.Data = data.json
	return e.encode(), nil
}
