// Package enum reads the names that enumerations have in stored files and on the command line.
package enum

import (
	"fmt"
	"slices"
	"strings"
)

// Parse sets value to the place of name among two or more names, in any case. If it is none of them,
// value stays as it was, and the error says what was wanted and lists the choices.
func Parse[T ~uint8](value *T, what string, names []string, name []byte) error {
	wanted := strings.TrimSpace(string(name))
	i := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, wanted) })
	if i < 0 {
		last := len(names) - 1
		return fmt.Errorf("no %s is called %q: use %s or %s", what, name, strings.Join(names[:last], ", "), names[last])
	}
	*value = T(i)
	return nil
}
