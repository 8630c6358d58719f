package session_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/jam"
	"drumhero/game/kit"
	"drumhero/game/midi/miditest"
	"drumhero/game/rig"
	"drumhero/game/round"
	"drumhero/game/session"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/check"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

const (
	rate = 8000
	// eighth is the time between two of the groove's hi-hats.
	eighth = 240 * time.Millisecond
	// mostLost is what the game promises that a crash costs.
	mostLost = 5 * time.Second
)

// groove is so many bars of a rock beat.
func groove(t testing.TB, bars int) *song.Song {
	bar := xmtest.Beat("x.......x.x.....", "....x.......x...", "x.x.x.x.x.x.x.x.")
	module := xmtest.Song(slices.Repeat([]xm.Pattern{bar}, bars), xmtest.Kick(), xmtest.Snare(), xmtest.Hihat())
	s, err := song.Load("groove.xm", xmtest.Bytes(module), nil)
	check.OK(t, err)
	return s
}

// A disk keeps its files when the game dies, and can be made to refuse changes or to hang.
type disk struct {
	store.Backend
	// changesLeft counts down to the change from which on all are refused.
	changesLeft atomic.Int64
	// hang, if it is set, hears of each write and is then waited for.
	hang chan struct{}
}

const plenty = 1 << 40

func (d *disk) change(do func() error) error {
	if d.changesLeft.Add(-1) < 0 {
		return errors.New("no space left on device")
	}
	return do()
}

func (d *disk) Write(name string, data []byte) error {
	if d.hang != nil && strings.HasPrefix(name, "takes/") {
		d.hang <- struct{}{}
		<-d.hang
	}
	return d.change(func() error { return d.Backend.Write(name, data) })
}

func (d *disk) Remove(name string) error {
	return d.change(func() error { return d.Backend.Remove(name) })
}

// A fixture is a drummer at a session, on a virtual clock.
type fixture struct {
	*session.Session
	services session.Services
	t        testing.TB
	disk     *disk
	out      *audio.Virtual
	midi     *miditest.Driver
	random   *rand.Rand
	input    func(kit.Input)
	// struck holds the instant of each stroke since the count-in.
	struck []time.Time
}

func newFixture(t testing.TB, seed uint64) *fixture {
	s := &fixture{t: t, out: audio.NewVirtual(rate), midi: new(miditest.Driver), random: rand.New(rand.NewPCG(seed, 1))}
	s.disk = &disk{Backend: store.MemoryBackend()}
	s.disk.changesLeft.Store(plenty)
	home := store.New(s.disk)
	equipment := rig.Open(home, rig.Options{Output: s.out, MIDI: s.midi})
	s.services = session.Services{Store: home, Rig: equipment, History: take.OpenHistory(home)}
	t.Cleanup(func() {
		_ = equipment.Close()
		_ = home.Close() // Some tests leave the disk full.
	})
	return s
}

func (s *fixture) play(c round.Config) {
	if c.Seats == nil {
		c.Seats = []round.Seat{{Options: chart.Options{Level: chart.Expert}}}
	}
	opened, err := session.New(s.services, c)
	check.OK(s.t, err)
	s.begin(opened, opened.Input)
}

func (s *fixture) jam(c jam.Config) *session.Jam {
	opened := session.NewJam(s.services, c)
	s.begin(opened.Session, opened.Input)
	return opened
}

// begin starts a session and waits out its count-in.
func (s *fixture) begin(opened *session.Session, input func(kit.Input)) {
	s.Session, s.input = opened, input
	s.Resume(s.out.Now())
	for s.Round.State(s.out.Now()) != round.Playing {
		s.wait(time.Millisecond)
	}
}

func (s *fixture) wait(d time.Duration) {
	s.Advance(s.out.Now())
	s.out.Mix(make([]float32, 2*s.out.Rate().Frames(d, 1)))
}

func (s *fixture) strike(lane chart.Lane) {
	s.input(kit.Input{Gesture: kit.Gesture{Lane: lane, Velocity: uint8(60 + s.random.IntN(60))}, At: s.out.Now()})
	s.struck = append(s.struck, s.out.Now())
}

// drum plays eighths loosely for a while, on any of three drums.
func (s *fixture) drum(d time.Duration) {
	for range d / eighth {
		late := time.Duration(s.random.IntN(60)) * time.Millisecond
		s.wait(late)
		s.strike(chart.Lane(s.random.IntN(3)))
		s.wait(eighth - late)
	}
}

// due counts the strokes that must have been saved by now.
func (s *fixture) due() int {
	safe, _ := slices.BinarySearchFunc(s.struck, s.out.Now().Add(-mostLost), time.Time.Compare)
	return safe
}

// nextRun returns the store as the next run of the game would find it, were this one killed now.
func (s *fixture) nextRun() *store.Store { return store.New(s.disk.Backend) }

// survivors returns the takes that the next run would find, none of which may be damaged.
func (s *fixture) survivors() []*take.Take {
	s.t.Helper()
	home := s.nextRun()
	takes := slices.Collect(take.OpenHistory(home).Takes(nil))
	check.OK(s.t, errors.Join(home.Problems()...))
	return takes
}

func (s *fixture) survivor() *take.Take {
	s.t.Helper()
	takes := s.survivors()
	if len(takes) != 1 {
		s.t.Fatalf("the history has %d takes, want 1", len(takes))
	}
	return takes[0]
}

func TestAKillAtAnyMomentCostsFiveSecondsAtMost(t *testing.T) {
	long, loop := groove(t, 100), chart.Span{To: 16 * eighth, Passes: chart.Endless}
	for name, start := range map[string]func(*fixture){
		"song":     func(s *fixture) { s.play(round.Config{Song: long}) },
		"practice": func(s *fixture) { s.play(round.Config{Song: long, Mode: take.Practice, Span: loop, Speed: 0.5}) },
		"jam":      func(s *fixture) { s.jam(jam.Config{Song: song.Metronome(125)}) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newFixture(t, 1)
			start(s)
			var kills []*take.Take
			for len(s.struck) < 650 {
				s.drum(mostLost + time.Duration(s.random.IntN(8000))*time.Millisecond)
				kept := s.survivor()
				if len(kept.Events) < s.due() || kept.Finished || kept.Played < time.Duration(s.due()-1)*eighth {
					t.Fatalf("%d strokes of %d are kept, want %d: %+v", len(kept.Events), len(s.struck), s.due(), kept.Header)
				}
				if counted := kept.Summary().All.Tally(); counted.Notes() != kept.Tally.Notes() {
					t.Errorf("its verdicts add up to %+v, and its score to %+v", counted, kept.Tally)
				}
				kills = append(kills, kept)
			}
			whole := s.Stop(s.out.Now())[0]
			for _, kept := range kills {
				check.Same(t, kept.Events, whole.Events[:len(kept.Events)])
			}
		})
	}
}

func TestAKillDuringTheLastSaveLeavesOneTake(t *testing.T) {
	for changes := range int64(6) {
		s := newFixture(t, uint64(changes))
		s.jam(jam.Config{Song: song.Metronome(125)})
		s.drum(130 * time.Second)
		s.Stop(s.out.Now())
		s.disk.changesLeft.Store(changes)
		_, err := s.Save(s.out.Now())
		kept := len(s.survivor().Events)
		if kept < s.due() || err == nil && kept != len(s.struck) {
			t.Errorf("after %d changes, with the error %v, %d strokes of %d are kept", changes, err, kept, len(s.struck))
		}
	}
}

func TestWhatAFullDiskRefusesIsSavedOnceThereIsRoom(t *testing.T) {
	long := groove(t, 200)
	for seed := range uint64(4) {
		s := newFixture(t, seed)
		s.play(round.Config{Song: long})
		for range 3 {
			s.disk.changesLeft.Store(s.random.Int64N(3))
			s.drum(time.Duration(5+s.random.IntN(70)) * time.Second)
			s.disk.changesLeft.Store(plenty)
			s.drum(mostLost)
			if kept := len(s.survivor().Events); kept < s.due() {
				t.Fatalf("seed %d: %d strokes are kept, want %d", seed, kept, s.due())
			}
		}
		s.disk.changesLeft.Store(0)
		s.Stop(s.out.Now())
		if kept, err := s.Save(s.out.Now()); !kept || !errors.Is(err, store.ErrHeld) {
			t.Errorf("a full disk gives %v, %v", kept, err)
		}
		s.disk.changesLeft.Store(plenty)
		check.OK(t, s.services.Store.Close())
		check.Same(t, len(s.survivor().Events), len(s.struck))
	}
}

func TestAHangingDiskHoldsUpNoStrokeAndNoFrame(t *testing.T) {
	s := newFixture(t, 1)
	s.play(round.Config{Song: groove(t, 8)})
	s.strike(chart.Kick)
	s.out.Mix(make([]float32, 2*3*rate))
	s.disk.hang = make(chan struct{})
	advanced := make(chan struct{})
	go func(now time.Time) {
		s.Advance(now)
		close(advanced)
	}(s.out.Now())
	<-s.disk.hang

	s.strike(chart.Snare)
	s.Round.View(s.out.Now(), 0, new(round.View))
	s.Pause(s.out.Now())
	check.Same(t, len(s.Stop(s.out.Now())[0].Events), 2)
	go func() {
		for {
			select {
			case s.disk.hang <- struct{}{}:
			case <-s.disk.hang:
			case <-advanced:
				return
			}
		}
	}()
	<-advanced
}

func TestAKilledJamKeepsEachInstrumentsTakeAndItsOpenOverdub(t *testing.T) {
	s := newFixture(t, 1)
	j := s.jam(jam.Config{Song: song.Metronome(125)})
	j.Jam.Looper.Step(s.out.Now())
	s.drum(8 * eighth)
	j.Jam.Looper.Step(s.out.Now())
	j.Change(s.out.Now(), j.Jam.Prepare(song.Metronome(125).Borrowing(groove(t, 1)), chart.Drums))
	j.Jam.Looper.Step(s.out.Now())
	s.drum(10 * time.Second)

	takes := s.survivors()
	loops, err := jam.SavedLoops(s.nextRun(), nil)
	check.OK(t, err)
	if len(takes) != 2 || len(loops) != 1 || len(loops[0].Layers) != 2 {
		t.Fatalf("%d takes and %d loops are kept", len(takes), len(loops))
	}
	strokes := len(takes[0].Events) + len(takes[1].Events)
	if notes := len(loops[0].Layers[0].Notes) + len(loops[0].Layers[1].Notes); min(strokes, notes) < s.due() {
		t.Errorf("the takes have %d strokes and the loop %d, want %d", strokes, notes, s.due())
	}
}

func TestNothingIsKeptOfSilenceOrOfAReplay(t *testing.T) {
	s, beat := newFixture(t, 1), groove(t, 8)
	end := func() (*take.Take, bool) {
		played := s.Stop(s.out.Now())[0]
		kept, err := s.Save(s.out.Now())
		check.OK(t, err)
		return played, kept
	}
	s.play(round.Config{Song: beat})
	s.wait(6 * time.Second)
	s.wait(0)
	if _, kept := end(); kept || len(s.survivors()) > 0 {
		t.Error("a round with no stroke was kept")
	}
	s.play(round.Config{Song: beat})
	s.drum(6 * time.Second)
	played, _ := end()
	s.play(round.Replay(beat, played))
	s.drum(5 * time.Second)
	if _, kept := end(); kept || len(s.survivors()) != 1 {
		t.Error("a replay was kept")
	}
	files, err := s.nextRun().List("takes")
	check.OK(t, err)
	check.Same(t, files, []string{"takes/" + played.ID + ".take"})
}

func TestOnlyADeviceThatIsPlayedPausesARoundOrKeepsItFromStarting(t *testing.T) {
	s, beat := newFixture(t, 1), groove(t, 2)
	seats := []round.Seat{{Device: "TD-17"}, {Device: kit.Keyboard.String()}}
	if _, err := session.New(s.services, round.Config{Song: beat, Seats: seats}); err == nil {
		t.Error("a round starts without its kit")
	}
	s.midi.Plug("TD-17")
	s.services.Rig.Scan()
	s.play(round.Config{Song: beat, Seats: seats})
	check.Same(t, s.Heed(s.out.Now(), rig.Notice{Event: rig.KitLost, Device: "Another"}), false)
	check.Same(t, s.Heed(s.out.Now(), rig.Notice{Event: rig.KitLost, Device: "TD-17"}), true)
	check.Same(t, s.Round.State(s.out.Now()), round.Paused)
	s.Heed(s.out.Now(), rig.Notice{Event: rig.KitCame, Device: "Another"})
	check.Same(t, s.Waiting(), true)
	s.Heed(s.out.Now(), rig.Notice{Event: rig.KitCame, Device: "TD-17"})
	check.Same(t, s.Waiting(), false)
}

// BenchmarkSave times one save during a practice loop, which should not depend on how long that has lasted.
func BenchmarkSave(b *testing.B) {
	for _, played := range []time.Duration{90 * time.Second, 2*time.Hour + 30*time.Second} {
		s := newFixture(b, 1)
		s.play(round.Config{Song: groove(b, 4), Mode: take.Practice, Span: chart.Span{Passes: chart.Endless}})
		s.drum(played)
		b.Run(played.String(), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				b.StopTimer()
				for range 9 {
					s.strike(chart.HiHat)
					s.Round.Advance(s.out.Now())
					s.out.Mix(make([]float32, 2*s.out.Rate().Frames(eighth, 1)))
				}
				b.StartTimer()
				s.Advance(s.out.Now())
			}
		})
	}
}
