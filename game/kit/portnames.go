package kit

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// ALSA ends a name with its address, "20:0". Windows starts it, or the part in brackets, with "2- ".
var portNumbers = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\s+\d+:\d+$|(^|\()\d+- `) })

// Name returns a port's name without the numbers that change from one plugging-in to the next.
func Name(port string) string {
	port = strings.Join(strings.FieldsFunc(port, unicode.IsControl), " ") // A device names itself, and the name is printed.
	return strings.TrimSpace(portNumbers().ReplaceAllString(strings.TrimSpace(port), "$1"))
}

// Windows calls a module's second port "MIDIIN2 (TD-50X)". Elsewhere a port's number ends its name.
var furtherPort = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^MIDIIN\d+ \((.*)\)$|(?i: MIDI| Port|-) ?\d$`)
})

// SameModule reports whether two names, as Name gives them, are ports of one module.
func SameModule(a, b string) bool {
	return furtherPort().ReplaceAllString(a, "$1") == furtherPort().ReplaceAllString(b, "$1")
}
