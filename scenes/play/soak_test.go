//go:build !js

package play

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/rig"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/ui"
	"drumhero/xmtools/formats"
)

// TestSoak plays song after song on autoplay, with seeks, pauses and lost devices, and expects memory and goroutines
// to stay flat. It plays a few short songs or, for "make soak", 200 from the folder that DRUMHERO_SONGS names.
func TestSoak(t *testing.T) {
	const most, warmUp, roomToGrow = 200, 4, 6 << 20
	d := shelltest.NewOn(t, store.At(t.TempDir()))
	d.Sound = make([]float32, 2*48000/4) // four frames a second
	count, open := 2*warmUp, func(int) *song.Song { return shelltest.BeatSong(t, "Beat", 6, 4) }
	if folder := os.Getenv("DRUMHERO_SONGS"); folder != "" {
		files, _ := filepath.Glob(filepath.Join(folder, "*"))
		files = slices.DeleteFunc(files, func(name string) bool { return !formats.HasExtension(name) })
		count, open = min(len(files), most), func(i int) *song.Song { return d.Song(files[i]) }
	}

	random := rand.New(rand.NewPCG(1, 1))
	var first, last runtime.MemStats
	goroutines, notes := 0, 0
	for i := range count {
		notes += soak(d, open(i), random)
		runtime.GC()
		runtime.ReadMemStats(&last)
		if i == warmUp-1 {
			first, goroutines = last, runtime.NumGoroutine()
		}
		if i%20 == 19 {
			t.Logf("%d songs: %.1f MB, %d goroutines", i+1, float64(last.HeapAlloc)/1e6, runtime.NumGoroutine())
		}
	}
	if last.HeapAlloc > first.HeapAlloc+roomToGrow || runtime.NumGoroutine() > goroutines+1 || notes == 0 {
		t.Errorf("after %d notes, memory went from %d to %d bytes, and goroutines from %d to %d",
			notes, first.HeapAlloc, last.HeapAlloc, goroutines, runtime.NumGoroutine())
	}
}

// soak plays one song from some place to its end, through mishaps, and returns the number of notes played.
func soak(d *shelltest.Driver, s *song.Song, random *rand.Rand) int {
	seat := d.Seat(chart.Drums, chart.Level(random.IntN(int(chart.NumLevels))))
	seat.Autoplay = true
	setup := NewSetup(d.App, s, seat)
	setup.Mode, setup.Speed = take.Autoplay, 0.8+0.6*random.Float64()
	if random.IntN(2) == 0 {
		setup.Span.From = time.Duration(random.Int64N(int64(s.Seq.Duration())/2 + 1))
	}
	port := d.Plug("TD-17")
	Start(d.App, setup)
	d.Settle()
	p := shelltest.Top[*Screen](d)

	var drummer sync.WaitGroup
	for !p.Ended() {
		// Strokes come from a thread of their own, as a kit's do.
		stroke := kit.Input{Gesture: kit.Gesture{Lane: chart.Lane(random.IntN(int(chart.NumLanes))), Velocity: 90}, At: d.Now()}
		drummer.Go(func() { p.round.Input(stroke) })
		switch random.IntN(120) {
		case 0:
			d.Press(ui.Back)
		case 1:
			d.Notice(rig.Notice{Event: rig.OutputLost, Err: errors.New("unplugged")})
		case 2:
			port.Unplug()
			d.Rig.Scan()
			port = d.Plug("TD-17")
		case 3, 4, 5, 6:
			p.round.SkipRest(d.Now())
		}
		if d.Step(); p.Paused() && !p.Ended() {
			p.resume(d.App)
		}
		drummer.Wait()
	}
	d.Settle()
	tally := p.session.Stop(d.Now())[0].Tally
	if tally.Hits() != tally.Perfect || tally.Missed+tally.Strays > 0 {
		d.T.Errorf("%s: autoplay scored %+v", s.Track, tally)
	}
	port.Unplug()
	d.Rig.Scan()
	d.Home()
	d.Sessions = nil
	d.Settle()
	return tally.Notes()
}
