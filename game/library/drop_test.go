//go:build !js

package library

import (
	"bytes"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/check"
)

// browserDrop hands files over as a browser does: with no paths, and readable only from start to end.
type browserDrop struct{ fstest.MapFS }

func (b browserDrop) Open(name string) (fs.File, error) {
	f, err := b.MapFS.Open(name)
	return struct{ fs.File }{f}, err
}

func dropOf(all files) fs.FS {
	b := browserDrop{fstest.MapFS{}}
	for name, data := range all {
		b.MapFS[name] = &fstest.MapFile{Data: data}
	}
	return b
}

// desktopDrop hands a folder's children over with their paths.
type desktopDrop struct {
	fs.FS
	folder string
}

type located struct {
	fs.DirEntry
	path string
}

func (l located) AbsPath() string { return l.path }

func (d desktopDrop) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(d.FS, name)
	for i, e := range entries {
		entries[i] = located{e, filepath.Join(d.folder, name, e.Name())}
	}
	return entries, err
}

func TestDropImportsAndABackupCarriesIt(t *testing.T) {
	drop := dropOf(files{
		"a.xm": beat("Alpha"), "again.xm": beat("Alpha"), "mods/untitled.xm": beat(""), "mods/readme.txt": []byte("hi"),
		"pack.zip": zipOf(files{"../../c.xm": beat("Gamma")}), "photo.png": []byte("\x89PNG"), "docs.zip": zipOf(files{"a.txt": {1}}),
	})
	l := own(t, store.Memory())
	dropped := l.Drop(drop, nil)
	check.Same(t, len(dropped.Tracks), 4)
	if got := fmt.Sprint(dropped.Refused); len(dropped.Refused) != 2 || !strings.Contains(got, "docs.zip: there is no") || !strings.Contains(got, "photo.png: this is not") {
		t.Errorf("refused %s", got)
	}
	check.Same(t, l.Drop(drop, nil).Tracks, dropped.Tracks)
	want := []string{"Alpha", "Gamma", "untitled.xm"}
	check.Same(t, titles(scan(l).Shelf().Songs), want)
	check.Same(t, titles(l.Search(l.Shelf(), Query{Text: "mods"}, nil)), want[2:])
	alpha, err := OpenSong(l.store, dropped.Tracks[0], nil)
	check.OK(t, err)
	l.SetFavorite(alpha, true)

	var backup bytes.Buffer
	check.OK(t, l.store.Backup(&backup, nil))
	other := own(t, store.At(t.TempDir()))
	check.Same(t, len(other.Drop(dropOf(files{"backup.zip": backup.Bytes()}), nil).Backups), 1)
	check.Same(t, titles(scan(other).Shelf().Songs), want)
	check.Same(t, titles(other.Search(other.Shelf(), Query{Filter: Favorites}, nil)), want[:1])

	other.Remove(other.Shelf().Songs[0])
	check.Same(t, titles(scan(other).Shelf().Songs), want[1:])
}

func TestADropsBarMovesThroughOneLargeFile(t *testing.T) {
	noise := make([]byte, 5<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	large := append(beat("Large"), noise...)
	var backup bytes.Buffer
	first := own(t, store.Memory())
	first.Drop(dropOf(files{"a.xm": large}), nil)
	check.OK(t, first.store.Backup(&backup, nil))
	zipped := zipOf(files{"a.xm": large})
	for name, c := range map[string]struct {
		drop        fs.FS
		longestStep float64
	}{
		"a song":            {dropOf(files{"a.xm": large}), 0.26},
		"a zip in place":    {fstest.MapFS{"a.zip": {Data: zipped}}, 0.26},
		"a zip in a folder": {dropOf(files{"mods/a.zip": zipped}), 0.26},
		"a zip in a zip":    {dropOf(files{"a.zip": zipOf(files{"a.zip": zipped})}), 0.26},
		"a backup":          {dropOf(files{"a.zip": backup.Bytes()}), 0.76},
	} {
		l, latest, moves := own(t, store.Memory()), 0.0, 0
		l.Drop(c.drop, func(_ int, share float64) {
			if share < latest || share > latest+c.longestStep {
				t.Errorf("%s: the bar went from %v to %v", name, latest, share)
			}
			if share > latest {
				latest, moves = share, moves+1
			}
		})
		if latest < 0.99 || latest > 1 || moves < 80 {
			t.Errorf("%s: the bar ended at %v after %d moves", name, latest, moves)
		}
		check.Same(t, titles(scan(l).Shelf().Songs), []string{"Large"})
	}
}

func TestDesktopDropWatchesFoldersAndCopiesFiles(t *testing.T) {
	downloads := write(t, t.TempDir(), files{"a.xm": beat("Alpha"), "mods/b.xm": beat("Beta")})
	l := own(t, store.Memory())
	l.Drop(desktopDrop{os.DirFS(downloads), downloads}, nil)
	check.Same(t, l.Folders(), []string{filepath.Join(downloads, "mods")})
	check.OK(t, os.Remove(filepath.Join(downloads, "a.xm")))
	check.Same(t, titles(scan(l).Shelf().Songs), []string{"Alpha", "Beta"})
}

func TestSongOfATakeSurvivesARename(t *testing.T) {
	for _, watched := range []bool{true, false} {
		folder := write(t, t.TempDir(), files{"a.xm": beat("Alpha"), "b.xm": drone("Beta", "")})
		s := store.Memory()
		t.Chdir(folder)
		played, err := OpenSong(s, "a.xm", nil)
		check.OK(t, err)
		t.Chdir(t.TempDir())
		header := take.Header{Song: played.ID(), Title: played.Title, Track: played.Track}
		moved := "renamed.xm"
		if watched {
			scan(own(t, s, folder))
			moved = "elsewhere/renamed.xm"
		}
		// Another song takes over its name.
		write(t, folder, files{moved: beat("Alpha"), "a.xm": drone("Other", "")})
		found, err := SongOf(s, header, nil)
		check.OK(t, err)
		check.Same(t, found.Track, filepath.Join(folder, moved))

		check.OK(t, os.Remove(found.Track))
		if _, err := SongOf(s, header, nil); err == nil || !strings.Contains(err.Error(), "Alpha") {
			t.Errorf("with the song gone: %v", err)
		}
	}
}
