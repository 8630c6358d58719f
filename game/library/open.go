package library

import (
	"archive/zip"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/printable"
	"drumhero/internal/work"
	"drumhero/tracks"
	"drumhero/xmtools/formats"
)

// OpenSong opens any track, with the player's corrections: a bundled one, a file, a song inside
// a zip or an imported one. An error is one line that names the file, the cause and the way out.
func OpenSong(s *store.Store, track string, progress work.Progress) (*song.Song, error) {
	opened, err := OpenUncorrected(s, track, progress)
	if err != nil {
		return nil, err
	}
	opened = opened.Corrected(song.OpenCorrections(s).Get())
	// Takes keep the name, and must find the song from any folder.
	if _, bundled := tracks.Find(track); !bundled && !strings.HasPrefix(track, importedPrefix) && !filepath.IsAbs(track) {
		if source, ok := FileOf(track); ok {
			if whole, err := filepath.Abs(source); err == nil {
				opened.Track = whole + track[len(source):]
			}
		}
	}
	return opened, nil
}

// OpenUncorrected is OpenSong for one who needs only the sound, and so not the player's corrections.
func OpenUncorrected(s *store.Store, track string, progress work.Progress) (*song.Song, error) {
	_, bundled := tracks.Find(track)
	source, ok := FileOf(track)
	if bundled || !ok || source == track {
		opened, err := song.Open(track, progress)
		if err != nil {
			return openZipped(track, err, progress)
		}
		return opened, nil
	}
	r := reader{store: s}
	defer r.close()
	data, err := r.read(source, track)
	if err != nil {
		return nil, fmt.Errorf("%s: %s", printable.Text(track), reason(err))
	}
	const reading = 0.2
	progress = progress.Between(reading, 1)
	return song.Load(track, data, progress)
}

// openZipped opens the only song in a zip, which is how archives hand songs out. For any other file it returns refusal.
func openZipped(path string, refusal error, progress work.Progress) (*song.Song, error) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, refusal
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, refusal
	}
	defer archive.Close()
	var songs []found
	songsInZip(path, &archive.Reader, 1, func(f found) bool {
		songs = append(songs, f)
		return len(songs) < 2
	})
	switch {
	case len(songs) == 0:
		return nil, fmt.Errorf("%s: the zip holds no song: choose one with an "+formats.Names()+" file inside", printable.Text(path))
	case len(songs) > 1:
		return nil, fmt.Errorf("%s: the zip holds several songs: name one, as in %s", printable.Text(path), printable.Text(songs[0].track))
	case songs[0].err != nil:
		return nil, fmt.Errorf("%s: %s", printable.Text(songs[0].track), reason(songs[0].err))
	}
	return song.Load(songs[0].track, songs[0].data, progress)
}

// SongOf opens the song of a saved take. If its file has been renamed or moved, it is looked
// for by its identity: in the library, and in the folder where it was.
// It has the kit that the take borrowed. progress starts again for each file that is tried.
func SongOf(s *store.Store, t take.Header, progress work.Progress) (*song.Song, error) {
	found, err := findSong(s, t, progress)
	if err != nil {
		return nil, err
	}
	return WithKit(s, found, t.Kit)
}

// WithKit returns a song with the kit of another, if one is named, which is looked for as SongOf does.
func WithKit(s *store.Store, borrower *song.Song, kit take.SongRef) (*song.Song, error) {
	if kit == (take.SongRef{}) {
		return borrower, nil
	}
	lender, err := findSong(s, kit.Header(take.SongRef{}), nil)
	if err != nil {
		return nil, fmt.Errorf("the borrowed kit of %w", err)
	}
	return borrower.Borrowing(lender), nil
}

func findSong(s *store.Store, t take.Header, progress work.Progress) (*song.Song, error) {
	first := func(candidates ...string) *song.Song {
		for _, track := range candidates {
			opened, err := OpenSong(s, track, progress)
			if err == nil && (opened.ID() == t.Song || opened.Fingerprint().ID == t.Song) {
				return opened
			}
		}
		return nil
	}
	if found := first(t.Track); found != nil {
		return found, nil
	}

	// This library is only looked at: it charts nothing and saves nothing.
	l := Open(s)
	l.loadCache()
	l.publish()
	if found := first(l.Shelf().tracks(func(e *Entry) bool { return e.ID == t.Song })...); found != nil {
		return found, nil
	}
	l.list(nil)
	l.listBeside(t.Track)
	l.readSources()
	l.publish()
	// Opening a song costs far more than reading its title, which a rename changes only if it has none.
	untitled := t.Title == printable.Text(baseName(t.Track))
	if found := first(l.Shelf().tracks(func(e *Entry) bool {
		return !e.Charted && (e.Title == t.Title || untitled && e.Title == e.File())
	})...); found != nil {
		return found, nil
	}
	if strings.HasPrefix(t.Track, importedPrefix) { // That name means nothing to a player.
		return nil, fmt.Errorf("%q has been removed from the library: add the song again, and this will open", t.Title)
	}
	return nil, fmt.Errorf("%q is no longer at %s, nor in the library: add its folder or drop it on the game", t.Title, printable.Text(t.Track))
}

func (s *Shelf) tracks(want func(*Entry) bool) (all []string) {
	for _, e := range s.Songs {
		if want(e) {
			all = append(all, e.Track)
		}
	}
	return all
}

// listBeside adds the files of the folder that a track was in.
func (l *Library) listBeside(track string) {
	folder := filepath.Dir(track)
	children, _ := os.ReadDir(folder) // it may be gone too
	for _, child := range children {
		if name := filepath.Join(folder, child.Name()); child.Type().IsRegular() && l.sources[name] == nil {
			l.sources[name] = &source{name: name}
		}
	}
}
