// Package source turns the name of a track into the bytes of a song, and finds the songs in folders and archives.
//
// A track's name is a bundled track's, a file's path, or "imported:" and the hash of a song in the store.
// What is inside a zip follows after a slash: "/music/pack.zip/1997/crush.xm". Gzip adds nothing to a name.
// A further song inside a module has its number at the end: "crush.xm#2".
// A file's content decides what it is. Its name decides only whether one that cannot be played is worth a mention.
package source

import (
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"drumhero/tracks"
	"drumhero/xmtools/formats"
)

const separators = "/" + string(os.PathSeparator)

// Base returns the last part of a track's name.
func Base(track string) string { return track[strings.LastIndexAny(track, separators)+1:] }

// WithNumber returns the name of one of the songs in a module, which count from 1.
func WithNumber(track string, number int) string {
	track, _ = cutNumber(track)
	if number == 1 {
		return track
	}
	return track + "#" + strconv.Itoa(number)
}

// cutNumber undoes WithNumber, unless a file on disk has that very name.
func cutNumber(track string) (module string, number int) {
	mark := strings.LastIndexByte(track, '#')
	parsed, err := strconv.ParseUint(track[mark+1:], 10, 16)
	if mark < 0 || err != nil {
		return track, 1
	}
	if _, err := os.Stat(track); err == nil {
		return track, 1
	}
	return track[:mark], int(parsed)
}

// FileOf returns the start of track that names a file, on disk or in the store.
func FileOf(track string) (string, bool) {
	track, _ = cutNumber(track)
	if IsImported(track) {
		file, _, _ := strings.Cut(track, "/")
		return file, true
	}
	for end := len(track); end > 0; end = strings.LastIndexAny(track[:end], separators) {
		if info, err := os.Stat(track[:end]); err == nil {
			return track[:end], info.Mode().IsRegular()
		}
	}
	return "", false
}

// IsFolder reports whether a name is that of a folder on disk.
func IsFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// IsCollection reports whether a name is that of a folder or a zip, and so of no one song.
func IsCollection(name string) bool {
	if _, bundled := tracks.Find(name); bundled {
		return false
	}
	file, _ := FileOf(name)
	return IsFolder(name) || file == name && extension(withoutGzip(name)) == ".zip"
}

// Hidden reports a name that starts with a dot, as do the "._" twins that macOS leaves beside files.
func Hidden(name string) bool { return strings.HasPrefix(Base(name), ".") }

func extension(track string) string { return strings.ToLower(path.Ext(Base(track))) }

func withoutGzip(track string) string {
	if extension(track) == ".gz" {
		return track[:len(track)-len(".gz")]
	}
	return track
}

// The extensions of archives that can be opened, and of the songs and archives that cannot.
// An archive of one song may be named for its format, followed by z for zip or gz for gzip.
var (
	archiveExtensions = []string{
		".zip", ".gz", ".mdz", ".xmz", ".s3z", ".itz", ".mptmz", ".mdgz", ".xmgz", ".s3gz", ".itgz",
	}
	foreignExtensions = []string{
		".mo3", ".med", ".mtm", ".stm", ".okt", ".dbm", ".umx", ".669", ".ult", ".far", ".ptm", ".psm",
		".rar", ".7z", ".lha", ".lzh", ".lzx", ".tar", ".tgz", ".bz2", ".xz",
	}
)

// NamedAsSong reports whether a name is one that a playable song has, with or without gzip.
func NamedAsSong(track string) bool {
	return extension(withoutGzip(track)) != ".zip" && formats.HasExtension(withoutGzip(Base(track)))
}

// NamedAsArchive reports whether a name is one that a zip or a gzip file has.
func NamedAsArchive(track string) bool { return slices.Contains(archiveExtensions, extension(track)) }

// Expected reports whether a player would expect a file of this name to be, or to hold, a song.
func Expected(track string) bool {
	return NamedAsSong(track) || NamedAsArchive(track) || IsImported(track) ||
		slices.Contains(foreignExtensions, extension(track))
}
