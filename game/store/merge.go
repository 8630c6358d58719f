package store

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
)

// This file combines JSON values. An absent value is nil throughout.

type object = map[string]json.RawMessage

func asObject(data json.RawMessage) (o object, ok bool) {
	ok = bytes.HasPrefix(data, []byte("{")) && json.Unmarshal(data, &o) == nil
	return o, ok
}

func asList(data json.RawMessage) (list []json.RawMessage, ok bool) {
	ok = bytes.HasPrefix(data, []byte("[")) && json.Unmarshal(data, &list) == nil
	return list, ok
}

func isNull(data json.RawMessage) bool { return data == nil || string(data) == "null" }

// set gives a key its value, or removes the key if the value is absent.
func set(o object, key string, value json.RawMessage) {
	if isNull(value) {
		delete(o, key)
	} else {
		o[key] = value
	}
}

// same reports whether two values are equal, however their keys are ordered and their numbers written.
func same(a, b json.RawMessage) bool {
	if bytes.Equal(a, b) {
		return true
	}
	var x, y any
	return json.Unmarshal(a, &x) == nil && json.Unmarshal(b, &y) == nil && reflect.DeepEqual(x, y)
}

// patch returns stored with the change that turned before into after, which are whole values of type t.
// All else in stored stays, so it gains no default and loses no key that this release does not know.
func patch(t reflect.Type, stored, before, after json.RawMessage) json.RawMessage {
	if bytes.Equal(before, after) {
		return stored
	}
	into, isStored := asObject(stored)
	now, isObject := asObject(after)
	switch {
	case !isObject:
		return patchList(t, stored, before, after)
	case !isStored && !isRecord(t):
		return after
	case !isStored:
		into = object{}
	}
	then, _ := asObject(before)
	for key := range then {
		if now[key] == nil {
			delete(into, key)
		}
	}
	for key, value := range now {
		_, of, _ := member(t, key)
		set(into, key, patch(of, into[key], then[key], value))
	}
	return mustMarshal(into)
}

// patchList keeps the stored form of each item that is still in a list, and patches those that changed in place.
func patchList(t reflect.Type, stored, before, after json.RawMessage) json.RawMessage {
	kept, _ := asList(stored)
	then, _ := asList(before)
	now, isList := asList(after)
	if !isList || len(kept) != len(then) {
		return after
	}
	for i, item := range now {
		was := slices.IndexFunc(then, func(old json.RawMessage) bool { return bytes.Equal(old, item) })
		if was >= 0 {
			now[i] = kept[was]
		} else if len(now) == len(then) {
			now[i] = patch(itemType(t), kept[i], then[i], item)
		}
	}
	return mustMarshal(now)
}

// rebase returns theirs with the changes that turned base into ours.
func rebase(ours, base, theirs json.RawMessage) json.RawMessage {
	if same(ours, base) {
		return theirs
	}
	from, weHave := asObject(ours)
	into, theyHave := asObject(theirs)
	if !weHave || !theyHave {
		return ours
	}
	before, _ := asObject(base)
	for key := range before {
		if from[key] == nil {
			delete(into, key)
		}
	}
	for key, value := range from {
		set(into, key, rebase(value, before[key], into[key]))
	}
	return mustMarshal(into)
}

// merge returns ours with the choices that only theirs has made. Objects merge key by key.
// A map is stored whole, so an entry of a map counts as a choice only where it differs from the default.
func merge(t reflect.Type, ours, theirs, defaults json.RawMessage) json.RawMessage {
	if isNull(ours) {
		return theirs
	}
	into, weHave := asObject(ours)
	from, theyHave := asObject(theirs)
	if !weHave || !theyHave {
		return ours
	}
	usual, _ := asObject(defaults)
	for key, value := range from {
		_, of, _ := member(t, key)
		hasDefault := !isRecord(t) && usual[key] != nil
		switch {
		case hasDefault && same(into[key], usual[key]):
			into[key] = value
		case hasDefault && into[key] == nil: // The player removed it.
		default:
			set(into, key, merge(of, into[key], value, usual[key]))
		}
	}
	return mustMarshal(into)
}
