package store

import (
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"
)

// validName reports whether name can be that of a stored file on this system. Players name their own stages, so
// almost any can. A hidden file cannot, nor the temporary file that a killed save leaves, whose extension ends in digits.
func validName(name string) bool {
	return wellFormed(name) && (runtime.GOOS != "windows" || portable(name) == name)
}

func wellFormed(name string) bool {
	folders, _ := path.Split(name)
	extension := strings.TrimPrefix(path.Ext(name), ".")
	return path.Clean(name) == name && !path.IsAbs(name) && !strings.Contains(folders, ".") && !hidden(name) &&
		extension != "" && !strings.ContainsFunc(extension, func(r rune) bool { return !unicode.IsLetter(r) })
}

// hidden reports the files that systems and editors leave about, such as .DS_Store and Thumbs.db.
func hidden(name string) bool {
	base := strings.ToLower(path.Base(name))
	return strings.HasPrefix(base, ".") && base != ".." || strings.HasPrefix(name, "__MACOSX/") ||
		base == "thumbs.db" || base == "desktop.ini"
}

// localName returns the name under which a backup's file is stored here: its own, if this system allows that.
func localName(name string) (string, bool) {
	const longestPart = 240 // A file system allows 255 bytes, and a save adds some digits.
	tooLong := func(part string) bool { return len(part) > longestPart }
	if !wellFormed(name) || slices.ContainsFunc(strings.Split(name, "/"), tooLong) {
		return "", false
	}
	_, err := filepath.Localize(name)
	if err != nil || !validName(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return portable(name), true
	}
	return name, true
}

// portable returns a name with underscores in place of what some system forbids.
func portable(name string) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		part = strings.Map(func(r rune) rune {
			if unicode.IsControl(r) || r == unicode.ReplacementChar || strings.ContainsRune(`<>:"\|?*`, r) {
				return '_'
			}
			return r
		}, part)
		if stem, _, _ := strings.Cut(part, "."); windowsDevice(stem) {
			part = "_" + part
		}
		if strings.HasSuffix(part, " ") {
			part += "_"
		}
		parts[i] = part
	}
	return strings.Join(parts, "/")
}

func windowsDevice(stem string) bool {
	stem = strings.ToLower(strings.TrimRight(stem, " "))
	numbered := strings.TrimRightFunc(stem, unicode.IsNumber)
	return slices.Contains([]string{"con", "prn", "aux", "nul", "conin$", "conout$"}, stem) ||
		len([]rune(stem)) == 4 && (numbered == "com" || numbered == "lpt")
}
