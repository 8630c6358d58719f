package store

import (
	"bytes"
	"encoding"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// This file reads JSON beside the Go type that it is meant for, to tell what this release knows from what it does not.

var (
	jsonReader = reflect.TypeFor[json.Unmarshaler]()
	textReader = reflect.TypeFor[encoding.TextUnmarshaler]()
	// opaque stands for a value whose type is not known here.
	opaque = reflect.TypeFor[json.RawMessage]()
)

func readsItself(t, reader reflect.Type) bool {
	return t.Implements(reader) || reflect.PointerTo(t).Implements(reader)
}

// isRecord reports whether each member of a t has a default of its own. Anything else, such as a map, is taken whole.
func isRecord(t reflect.Type) bool { return t.Kind() == reflect.Struct && !readsItself(t, jsonReader) }

func isList(t reflect.Type) bool {
	return (t.Kind() == reflect.Slice || t.Kind() == reflect.Array) && !readsItself(t, jsonReader)
}

// member returns the stored name and the type of a key in an object of type t, and whether t has such a key.
// Like encoding/json, it reads a field's name in any case.
func member(t reflect.Type, key string) (name string, of reflect.Type, known bool) {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	accepted := func() bool {
		return json.Unmarshal(mustMarshal(object{key: nil}), reflect.New(t).Interface()) == nil
	}
	switch {
	case isRecord(t):
		return field(t, key)
	case t.Kind() == reflect.Map:
		return key, t.Elem(), !readsItself(t.Key(), textReader) || accepted()
	case readsItself(t, jsonReader):
		return key, opaque, t == opaque || accepted()
	}
	return key, opaque, true // An object does not belong here, which decoding will report.
}

func field(t reflect.Type, key string) (name string, of reflect.Type, known bool) {
	for _, f := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if !f.IsExported() || name == "-" || name == "" && f.Anonymous {
			continue
		}
		if name == "" {
			name = f.Name
		}
		if strings.EqualFold(name, key) {
			return name, f.Type, true
		}
	}
	return key, opaque, false
}

// splitJSON is a document's JSON in the two forms that it is used in.
type splitJSON struct {
	// all is everything that the file says, with each known key spelled as it is stored.
	all json.RawMessage
	// known leaves out what this release cannot read, and unknown names those places.
	known   json.RawMessage
	unknown []string
}

// splitKnown separates what a t can hold from the keys and the names of choices that it cannot. It leaves out each
// member that is null, which in a map would be read as a zero: a kick for a role, or a kit with no notes.
func splitKnown(t reflect.Type, path string, data json.RawMessage) (splitJSON, error) {
	members, ok := asObject(data)
	if !ok {
		return splitList(t, path, data)
	}
	var unknown []string
	all, known := object{}, object{}
	for _, key := range slices.Sorted(maps.Keys(members)) {
		value, place := members[key], strings.TrimPrefix(path+"."+key, ".")
		name, of, isKnown := member(t, key)
		switch {
		case isNull(value):
		case !isKnown:
			all[name] = value
			unknown = append(unknown, fmt.Sprintf("%q", place))
		case value[0] == '"' && readsItself(of, textReader) && json.Unmarshal(value, reflect.New(of).Interface()) != nil:
			all[name] = value
			unknown = append(unknown, fmt.Sprintf("%+q for %q", bytes.Trim(value, `"`), place))
		default:
			inner, err := splitKnown(of, place, value)
			if err != nil {
				return splitJSON{}, err
			}
			all[name], known[name] = inner.all, inner.known
			unknown = append(unknown, inner.unknown...)
		}
	}
	return splitJSON{mustMarshal(all), mustMarshal(known), unknown}, nil
}

// splitList refuses a null in a list, as a list cannot lose an entry without moving the rest.
func splitList(t reflect.Type, path string, data json.RawMessage) (splitJSON, error) {
	all, ok := asList(data)
	if !ok {
		return splitJSON{all: data, known: data}, nil
	}
	var unknown []string
	known := make([]json.RawMessage, len(all))
	for i, value := range all {
		if isNull(value) {
			return splitJSON{}, fmt.Errorf("the list %q cannot hold a null", path)
		}
		inner, err := splitKnown(itemType(t), path, value)
		if err != nil {
			return splitJSON{}, err
		}
		all[i], known[i] = inner.all, inner.known
		unknown = append(unknown, inner.unknown...)
	}
	return splitJSON{mustMarshal(all), mustMarshal(known), slices.Compact(unknown)}, nil
}

func itemType(t reflect.Type) reflect.Type {
	if isList(t) {
		return t.Elem()
	}
	return opaque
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
