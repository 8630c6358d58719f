//go:build !js

package library

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"drumhero/game/song"
	"drumhero/game/source/sourcetest"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/check"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

// melody returns a module with a pattern of random notes for each seed.
func melody(title string, seeds ...uint64) *xm.Module {
	var patterns []xm.Pattern
	for _, seed := range seeds {
		random := rand.New(rand.NewPCG(seed, 1))
		pattern := xmtest.Beat(strings.Repeat("x...", 16), strings.Repeat("x.", 32))
		for row := 0; row < 64; row += 2 {
			pattern.Rows[row][1].Note = xm.C4 + xm.Note(random.IntN(12))
		}
		patterns = append(patterns, pattern)
	}
	m := xmtest.Song(patterns, xmtest.Kick(), xmtest.Tone())
	m.Title = title
	return m
}

func headerOf(s *song.Song) take.Header {
	return take.Header{Song: s.ID(), Title: s.Title, Track: s.Track, Speed: 1}
}

func TestAFurtherSongInAModuleIsASongLikeAnyOther(t *testing.T) {
	m := melody("Game", 1, 2, 3)
	const jumpToOrder = 0xb
	m.Patterns[0].Rows[63][0].Effect = jumpToOrder
	all := files{"game.xm.gz": sourcetest.Gzip(xmtest.Bytes(m))}
	for _, imported := range []bool{false, true} {
		s := store.Memory()
		l := own(t, s)
		if imported {
			l.Drop(dropOf(all), store.Rules{}, nil)
		} else {
			check.OK(t, l.AddFolder(write(t, t.TempDir(), all)))
		}
		scan(l)
		songs := openCached(s, nil).Search(openCached(s, nil).Snapshot(), Query{Text: "game.xm"}, nil)
		check.Same(t, titles(songs), []string{"Game", "Game (song 2)"})
		for _, e := range songs {
			opened, err := OpenSong(s, e.Track, nil)
			check.OK(t, err)
			check.Same(t, headerOf(opened), take.Header{Song: e.ID, Title: e.Title, Track: e.Track, Speed: 1})
			check.Same(t, opened.Seq.Duration(), e.Length)
		}
		check.Same(t, songs[1].Length, 2*songs[0].Length)
		moved, err := SongOf(s, take.Header{Song: songs[1].ID, Track: "gone.xm#2"}, nil)
		check.OK(t, err)
		check.Same(t, moved.Track, songs[1].Track)
	}
}

func TestARemixHasItsOwnHistoryAndItsOldTakesFindIt(t *testing.T) {
	folder := write(t, t.TempDir(), files{
		"original.xm": xmtest.Bytes(melody("Walk", 1, 2, 3, 4, 5, 6, 7, 8)),
		"remix.xm":    xmtest.Bytes(melody("Walk RMX", 1, 2, 3, 4, 5, 6, 7, 8, 9)),
	})
	s := store.Memory()
	open := func(name string) *song.Song {
		opened, err := OpenSong(s, filepath.Join(folder, name), nil)
		check.OK(t, err)
		return opened
	}
	original := open("original.xm")
	check.OK(t, original.Remember(song.OpenCorrections(s)))
	remix := open("remix.xm")
	if remix.ID() == original.ID() {
		t.Fatal("the remix is taken for its original")
	}

	// Release 0.1.0 stored the remix as a version of the original, and its takes under that ID.
	check.OK(t, song.OpenCorrections(s).Update(func(c *song.Corrections) {
		c.Known[original.ID()] = append(c.Known[original.ID()], remix.Fingerprint())
	}))
	old := &take.Take{Header: headerOf(remix)}
	old.Song = original.ID()
	check.OK(t, take.OpenHistory(s).Save(old))
	check.Same(t, open("remix.xm").ID(), remix.ID())
	check.Same(t, take.OpenHistory(s).Summaries()[0].Song, remix.ID())

	check.OK(t, os.Rename(remix.Track, filepath.Join(folder, "renamed.xm")))
	scan(own(t, s, folder))
	for _, h := range []take.Header{old.Header, headerOf(original)} {
		found, err := SongOf(s, h, nil)
		check.OK(t, err)
		check.Same(t, found.Title, h.Title)
	}
}

func TestARemovedSongIsNamedByItsTitle(t *testing.T) {
	l := own(t, store.Memory())
	played, err := OpenSong(l.store, l.Drop(dropOf(files{"a.xm": beat("Alpha")}), store.Rules{}, nil).Tracks[0], nil)
	check.OK(t, err)
	l.Remove(scan(l).Snapshot().Songs[0])
	_, err = SongOf(l.store, headerOf(played), nil)
	check.Same(t, err.Error(), "“Alpha” is no longer in the library: add the song again")
}
