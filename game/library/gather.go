package library

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"drumhero/game/store"
	"drumhero/internal/printable"
	"drumhero/internal/work"
	"drumhero/tracks"
	"drumhero/xmtools/formats"
)

// AllTracks returns every song of a store's library in the order that it lists them, whether or not a scan has met it yet.
// progress hears of the files that have to be read.
func AllTracks(s *store.Store, progress work.Progress) []string {
	l := Open(s) // it is only looked at: it charts nothing and saves nothing
	l.reading = progress
	l.loadCache()
	l.list(nil)
	l.readSources()
	l.publish()
	var all []string
	for _, e := range l.Search(l.Shelf(), Query{}, nil) {
		all = append(all, e.Track)
	}
	return all
}

// TracksAt returns the tracks at a name, without adding them to a library: those in a folder or a zip, in order of
// their paths, or else the one that it names. A file that is named as a song is not opened, and so may yet prove bad.
func TracksAt(name string) (all []string, skipped []error) {
	skip := func(name, problem string) {
		skipped = append(skipped, fmt.Errorf("%s: %s", printable.Text(name), problem))
	}
	if _, bundled := tracks.Find(name); bundled {
		return []string{name}, nil
	}
	info, err := os.Stat(name)
	if source, inFile := FileOf(name); inFile && (source != name || !IsCollection(name)) {
		return []string{name}, nil
	} else if err != nil {
		skip(name, reason(err))
		return nil, skipped
	}
	walk := listing{Library: Open(store.Memory()), met: map[string]bool{}}
	clear(walk.sources)
	walk.visit(name, info, "")
	for _, e := range walk.troubles {
		skip(e.Track, e.Problem)
	}
	for _, file := range slices.Sorted(maps.Keys(walk.sources)) {
		if namedAsPlayable(file) {
			all = append(all, file)
		} else if f, size, err := sized(os.Open(file)); err == nil {
			songsIn(file, f, size, 0, func(one found) bool {
				if one.err != nil {
					skip(one.track, reason(one.err))
				} else {
					all = append(all, one.track)
				}
				return len(all) <= MaxSongs
			})
			f.Close()
		} else if namedAsSong(file) {
			skip(file, reason(err))
		}
	}
	if len(all) == 0 && len(skipped) == 0 {
		skip(name, "there are no songs in it; the game plays "+formats.Names()+" files")
	}
	slices.SortFunc(all, func(a, b string) int { return strings.Compare(strings.ToLower(a)+a, strings.ToLower(b)+b) })
	return all, skipped
}
