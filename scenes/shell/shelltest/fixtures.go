package shelltest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/jam"
	"drumhero/game/judge"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

// Loops returns the saved loops.
func (d *Driver) Loops() []*jam.Loop {
	d.T.Helper()
	loops, err := jam.SavedLoops(d.Store, nil)
	if err != nil {
		d.T.Fatal(err)
	}
	return loops
}

// BeatSong returns that many bars of a rock beat, of 1.92 s each, after that many of silence.
func BeatSong(t testing.TB, title string, silent, bars int) *song.Song {
	t.Helper()
	var patterns []xm.Pattern
	for range silent {
		patterns = append(patterns, xmtest.Beat("................"))
	}
	for range bars {
		patterns = append(patterns, xmtest.Beat("x.......x.x.....", "....x.......x...", "x.x.x.x.x.x.x.x."))
	}
	m := xmtest.Song(patterns, xmtest.Kick(), xmtest.Snare(), xmtest.Hihat())
	s, err := song.Load("beat.xm", xmtest.Bytes(m), nil)
	if err != nil {
		t.Fatal(err)
	}
	s.Title = title
	return s
}

// OnlyTake returns the one take in the history, and fails the test if there is another number.
func (d *Driver) OnlyTake() take.Summary {
	d.T.Helper()
	takes := d.History.Summaries()
	if len(takes) != 1 {
		d.T.Fatalf("%d takes were saved, want 1", len(takes))
	}
	return takes[0]
}

// SaveHistory saves takes of three songs, evenly up to now, by a drummer who grows steadier.
func SaveHistory(t testing.TB, s *store.Store, takes int, over time.Duration) {
	history, dice := take.OpenHistory(s), rand.New(rand.NewPCG(3, 4))
	titles := [...]string{"Night Transit", LongTitle, "=1+1"}
	for i := range takes {
		left := float64(takes-1-i) / float64(takes)
		played := take.Take{Header: take.Header{
			Started: time.Now().Add(-time.Duration(left * float64(over))), Song: fmt.Sprint(i % 3), Title: titles[i%3],
			Mode: take.Mode(i % 5 / 4), Level: chart.Hard, Speed: 1, Finished: i%7 > 0,
			Played: time.Duration(30+dice.IntN(300)) * time.Second,
		}}
		for note := range 60 {
			offset := time.Duration(dice.NormFloat64() * (12 + 25*left) * 1e6)
			v := judge.Verdict{Lane: chart.Lane(note % (2 + i%3)), Offset: offset}
			v.Grade = judge.Standard.Windows().Grade(v.Offset)
			played.Verdicts = append(played.Verdicts, v)
			played.Tally.Add(v.Grade)
		}
		if err := history.Save(&played); err != nil {
			t.Fatal(err)
		}
	}
}

// Day is a unit for SaveHistory.
const Day = 24 * time.Hour

// BeatFile is a song whose drums come in after four bars of a held note.
func BeatFile(title string) []byte {
	rest := strings.Repeat(".", 64)
	m := xmtest.Module(xmtest.Beat(
		rest+strings.Repeat("x.......", 16), rest+strings.Repeat("....x...", 16), rest+strings.Repeat("x.", 64), "o",
	), xmtest.Kick(), xmtest.Snare(), xmtest.Hihat(), xmtest.Tone())
	m.Title = title
	return xmtest.Bytes(m)
}

// DroneFile is a song with a melody and no drums.
func DroneFile() []byte {
	rows := slices.Repeat([]string{"C-4 01", "", "E-4 01", "", "G-4 01", "", "A-4 01", ""}, 8)
	m := xmtest.Module(xmtest.Pattern(rows...), xmtest.Tone())
	m.Title = "Drone"
	return xmtest.Bytes(m)
}

// LongTitle is a song's title that no screen has room for.
const LongTitle = "Ünïcödé ░▒▓ 夜の電車, a title that runs on for far longer than there is room"

// A FullDisk is a store's backend that refuses every write until MakeRoom is called.
type FullDisk struct {
	store.Backend
	room atomic.Bool
}

// NewFullDisk returns one with no files.
func NewFullDisk() *FullDisk { return &FullDisk{Backend: store.MemoryBackend()} }

// MakeRoom lets writes through.
func (d *FullDisk) MakeRoom() { d.room.Store(true) }

// Write saves a file if there is room.
func (d *FullDisk) Write(name string, data []byte) error {
	if !d.room.Load() {
		return errors.New("no space left on device")
	}
	return d.Backend.Write(name, data)
}
