package store

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// withoutNulls leaves out each member that is null, which in a map would be read as a zero: a kick for
// a role, or a kit with no notes. A list cannot lose an entry without moving the rest, so there a null is an error.
func withoutNulls(name string, data json.RawMessage) (json.RawMessage, error) {
	const null = "null"
	if !bytes.Contains(data, []byte(null)) {
		return data, nil
	}
	var err error
	if members, ok := asObject(data); ok {
		for key, value := range members {
			if string(value) == null {
				delete(members, key)
			} else if members[key], err = withoutNulls(key, value); err != nil {
				return nil, err
			}
		}
		return mustMarshal(members), nil
	}
	var list []json.RawMessage
	if json.Unmarshal(data, &list) != nil || list == nil {
		return data, nil
	}
	for i, value := range list {
		if string(value) == null {
			return nil, fmt.Errorf("the list %q cannot hold a null", name)
		}
		if list[i], err = withoutNulls(name, value); err != nil {
			return nil, err
		}
	}
	return mustMarshal(list), nil
}
