package jukebox

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"drumhero/game/library"
	"drumhero/game/share"
	"drumhero/game/source"
	"drumhero/internal/printable"
	"drumhero/tracks"
)

// ListExtensions are the extensions that a playlist may have.
var ListExtensions = []string{".m3u", ".m3u8"}

const largestList = 16 << 20

// Gathered is what some paths hold.
type Gathered struct {
	// Tracks are in the order given, and by name within a folder or a zip.
	Tracks []string
	// Skipped names each thing that was left out, with the reason.
	Skipped []error
	// open holds the playlists that are being read, which may name each other.
	open []os.FileInfo
}

// Gather lists the songs of some files, folders, zips, playlists and bundled tracks. It fetches nothing.
func Gather(paths ...string) Gathered {
	var g Gathered
	for _, path := range paths {
		if err := g.add(path); err != nil {
			g.Skipped = append(g.Skipped, err)
		}
	}
	if len(g.Tracks) > library.MaxSongs {
		g.Tracks = g.Tracks[:library.MaxSongs]
		g.Skipped = append(g.Skipped, fmt.Errorf("the jukebox holds %d songs, and the rest are left out", library.MaxSongs))
	}
	return g
}

// Err says why there is nothing to play, if everything was skipped.
func (g *Gathered) Err() error {
	switch {
	case len(g.Tracks) > 0 || len(g.Skipped) == 0:
		return nil
	case len(g.Skipped) == 1:
		return g.Skipped[0]
	}
	return fmt.Errorf("all %d files were skipped; the first was %w", len(g.Skipped), g.Skipped[0])
}

func (g *Gathered) full() bool { return len(g.Tracks)+len(g.Skipped) > library.MaxSongs }

func (g *Gathered) add(path string) error {
	if isURL(path) {
		return fmt.Errorf("%s: the game fetches nothing from the network; download it, and name the file",
			printable.Text(path))
	}
	for _, extension := range ListExtensions {
		info, err := os.Stat(path)
		if err == nil && info.Mode().IsRegular() && strings.EqualFold(filepath.Ext(path), extension) {
			return g.addList(path, info)
		}
	}
	if source.NamedAsArchive(path) {
		shared, done, _ := share.Open(path, nil) // A damaged one is read as any other zip.
		if shared != nil {
			defer done()
			return g.addShared(path, shared)
		}
	}
	found, skipped := source.TracksAt(path, library.MaxSongs)
	g.Tracks, g.Skipped = append(g.Tracks, found...), append(g.Skipped, skipped...)
	return nil
}

func (g *Gathered) addShared(path string, shared *share.File) error {
	for _, listed := range shared.Songs {
		track, err := shared.Track(listed)
		if err != nil {
			return source.About(path, err)
		}
		g.Tracks = append(g.Tracks, track)
	}
	return nil
}

func (g *Gathered) addList(path string, info os.FileInfo) error {
	name := printable.Text(path)
	for _, open := range g.open {
		if os.SameFile(open, info) {
			return fmt.Errorf("%s: the list names itself; take that line out", name)
		}
	}
	if info.Size() > largestList {
		return fmt.Errorf("%s: the list is over the limit of %d MiB; split it", name, largestList>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return fmt.Errorf("%s: %w", name, errors.Unwrap(err))
	}
	g.open = append(g.open, info)
	defer func() { g.open = g.open[:len(g.open)-1] }()
	before := len(g.Tracks) + len(g.Skipped)
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data) // it cannot fail
	for line := range strings.FieldsFuncSeq(string(text), func(r rune) bool { return r == '\n' || r == '\r' }) {
		line = strings.Trim(line, " \t\"\ufeff\u00a0\x1a")
		if line == "" || line[0] == '#' || g.full() {
			continue
		}
		if strings.ContainsRune(line, utf8.RuneError) {
			err := fmt.Errorf("%s: this line of %s is not UTF-8; save the list as .m3u8", printable.Text(line), name)
			g.Skipped = append(g.Skipped, err)
		} else if err := g.add(locate(line, filepath.Dir(path))); err != nil {
			g.Skipped = append(g.Skipped, err)
		}
	}
	if len(g.Tracks)+len(g.Skipped) == before && !g.full() {
		return fmt.Errorf("%s: the list names no songs; put a file on each line", name)
	}
	return nil
}

func isURL(entry string) bool {
	scheme, _, found := strings.Cut(entry, "://")
	return found && len(scheme) > 1 && !strings.ContainsAny(scheme, `/\`)
}

// locate returns the track that a line of a list in a folder means.
func locate(entry, folder string) string {
	if len(entry) > 5 && strings.EqualFold(entry[:5], "file:") {
		entry = filePath(entry[5:])
	} else if isURL(entry) {
		return entry
	}
	// A backslash is Windows' separator, and VLC escapes even a relative path, unless a file really has that name.
	slashed := strings.ReplaceAll(entry, `\`, "/")
	unescaped, _ := url.PathUnescape(slashed)
	for _, reading := range []string{entry, slashed, unescaped} {
		if _, err := os.Stat(within(folder, reading)); err == nil && reading != "" {
			return within(folder, reading)
		}
	}
	if _, bundled := tracks.Find(entry); bundled {
		return entry
	}
	return within(folder, slashed)
}

// filePath returns the path, still escaped, of what follows "file:".
func filePath(rest string) string {
	rest = strings.TrimPrefix(rest, "//localhost")
	if strings.HasPrefix(rest, "///") {
		rest = rest[2:]
	}
	if drive := strings.TrimLeft(rest, "/"); filepath.VolumeName(drive) != "" {
		return drive
	}
	return rest
}

func within(folder, path string) string {
	switch {
	case filepath.IsAbs(path):
		return filepath.Clean(path)
	case strings.HasPrefix(path, "/"): // on Windows, the top of the list's own drive
		return filepath.Join(filepath.VolumeName(folder), path)
	}
	// The dot keeps a file from being taken for the bundled track of the same name.
	if joined := filepath.Join(folder, path); joined != path {
		return joined
	}
	return "." + string(filepath.Separator) + path
}
