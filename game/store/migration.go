package store

import (
	"encoding/json"
	"strings"
)

// A Migration turns the data of one version of a document into that of the next. A document needs one when a key
// is renamed, is removed or changes its meaning. A new key needs none, as earlier releases keep unknown keys.
type Migration func(data *Data)

// Data is a document's JSON while it is migrated. A path names a value in it, such as "volumes.music".
type Data struct{ json json.RawMessage }

// Get returns the value at a path, or nil.
func (d *Data) Get(path string) json.RawMessage {
	value := d.json
	for key := range strings.SplitSeq(path, ".") {
		members, _ := asObject(value)
		value = members[key]
	}
	return value
}

// Set puts a value at a path. Nil removes what is there.
func (d *Data) Set(path string, value json.RawMessage) {
	d.json = with(d.json, strings.Split(path, "."), value)
}

// Move gives a value another path.
func (d *Data) Move(from, to string) {
	value := d.Get(from)
	d.Set(from, nil)
	d.Set(to, value)
}

// with returns data with a value set at a path. An object that this empties is removed, unless it is the outermost.
func with(data json.RawMessage, path []string, value json.RawMessage) json.RawMessage {
	members, ok := asObject(data)
	if !ok && value == nil {
		return data
	}
	if !ok {
		members = object{}
	}
	if len(path) > 1 {
		value = with(members[path[0]], path[1:], value)
		if string(value) == "{}" {
			value = nil
		}
	}
	set(members, path[0], value)
	return mustMarshal(members)
}

// DropDefaults returns the migration from a version that was saved in full to one that holds only the player's choices.
// The defaults are those of the release that saved it, as a JSON object of paths and values.
func DropDefaults(defaults string) Migration {
	values, ok := asObject(json.RawMessage(defaults))
	if !ok {
		panic("the defaults to drop are not a JSON object")
	}
	return func(data *Data) {
		for path, value := range values {
			if same(data.Get(path), value) {
				data.Set(path, nil)
			}
		}
	}
}
