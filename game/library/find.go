package library

import (
	"fmt"
	"os"
	"path/filepath"

	"drumhero/game/song"
	"drumhero/game/source"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/printable"
	"drumhero/internal/work"
)

// SongOf opens the song of a saved take, with the kit that the take borrowed. If its file has been renamed
// or moved, it is looked for by its identity: in the library, and in the folder where it was.
// progress starts again for each file that is tried.
func SongOf(s *store.Store, t take.Header, progress work.Progress) (*song.Song, error) {
	found, err := findSong(s, t, progress)
	if err != nil {
		return nil, err
	}
	return withKit(s, found, t.Kit, progress.Uncounted())
}

// WithKit returns a song with the kit of another, if one is named, which is looked for as SongOf does.
func WithKit(s *store.Store, borrower *song.Song, kit take.SongRef) (*song.Song, error) {
	return withKit(s, borrower, kit, nil)
}

func withKit(s *store.Store, borrower *song.Song, kit take.SongRef, progress work.Progress) (*song.Song, error) {
	if kit == (take.SongRef{}) {
		return borrower, nil
	}
	lender, err := findSong(s, kit.Header(take.SongRef{}), progress)
	if err != nil {
		return nil, fmt.Errorf("the borrowed kit is missing: %w", err)
	}
	return borrower.Borrowing(lender), nil
}

// findSong tries the cheapest places first: the take's own track, the songs that are
// known to have its identity, and then files that have not been charted but have its title.
func findSong(s *store.Store, t take.Header, progress work.Progress) (*song.Song, error) {
	t.Song = song.OpenCorrections(s).Get().CurrentID(t.Song, t.Title)
	open := func(track string) *song.Song {
		opened, err := OpenSong(s, track, progress)
		if err != nil || opened.ID() != t.Song && opened.Fingerprint().ID != t.Song {
			return nil
		}
		return opened
	}
	if found := open(t.Track); found != nil {
		return found, nil
	}
	first := func(songs *Snapshot, want func(*Entry) bool) *song.Song {
		for _, e := range songs.Songs {
			if !want(e) || progress.Check() != nil {
				continue
			}
			if found := open(e.Track); found != nil {
				return found
			}
		}
		return nil
	}
	l := openCached(s, progress.Uncounted())
	if found := first(l.Snapshot(), func(e *Entry) bool { return e.ID == t.Song }); found != nil {
		return found, nil
	}
	l.readTitles(filepath.Dir(t.Track))
	// A rename changes a song's title only if it has none.
	untitled := t.Title == printable.Text(source.Base(t.Track))
	sameTitle := func(e *Entry) bool { return e.Title == t.Title || untitled && e.Title == e.File() }
	if found := first(l.Snapshot(), func(e *Entry) bool { return e.ID != t.Song && sameTitle(e) }); found != nil {
		return found, nil
	}
	if err := progress.Check(); err != nil {
		return nil, err
	}
	title := printable.Text(t.Title)
	if source.IsImported(t.Track) {
		return nil, fmt.Errorf("“%s” is no longer in the library: add the song again", title)
	}
	return nil, fmt.Errorf("“%s” is no longer at %s, nor in the library: add its folder or drop it on the game",
		title, printable.Text(t.Track))
}

// AllTracks returns every song of a store's library in the order that it lists them, whether or not a scan has met it
// yet, and the reason for each folder that cannot be read. progress hears of the files that have to be read.
func AllTracks(s *store.Store, progress work.Progress) (all []string, troubles []error) {
	l := openCached(s, progress)
	l.readTitles()
	for _, e := range l.Search(l.Snapshot(), Query{}, nil) {
		all = append(all, e.Track)
	}
	for _, e := range l.troubles {
		if e.Track != wholeLibrary { // The store has reported that.
			troubles = append(troubles, fmt.Errorf("%s: %s", printable.Text(e.Track), e.Problem))
		}
	}
	return all, troubles
}

// openCached returns a store's library as the last scan left it, for reading only. It charts and saves nothing.
func openCached(s *store.Store, progress work.Progress) *Library {
	l := Open(s)
	l.progress = progress
	l.loadCache()
	l.publish()
	return l
}

// readTitles brings the list of songs up to date, with the files directly in some more folders.
func (l *Library) readTitles(folders ...string) {
	l.list(nil)
	for _, folder := range folders {
		children, _ := os.ReadDir(folder) // It may be gone too.
		for _, child := range children {
			name := filepath.Join(folder, child.Name())
			if child.Type().IsRegular() && l.files[name] == nil {
				l.files[name] = &file{name: name}
			}
		}
	}
	l.readFiles()
	l.publish()
}
