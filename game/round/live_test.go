package round_test

import (
	"slices"
	"sync"
	"testing"
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/game/voicer"
	"drumhero/internal/check"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/xm/xmtest"
)

// gated is an output that holds up whoever starts a player's sound, or reads the clock for one instant.
type gated struct {
	audio.Output
	instant       time.Time
	entered, gate chan struct{}
}

func (g *gated) hold() {
	g.entered <- struct{}{}
	<-g.gate
}

func (g *gated) Do(c mix.Command) mix.Frame {
	if g.instant.IsZero() && c.Op == mix.Start && c.Bus == mix.PlayerBus {
		g.hold()
	}
	return g.Output.Do(c)
}

func (g *gated) Clock(at time.Time) time.Duration {
	if at.Equal(g.instant) {
		g.hold()
	}
	return g.Output.Clock(at)
}

// If one of these did wait for the other, the test would never end.
func TestAViewAndAStrokeNeverWaitForEachOther(t *testing.T) {
	for _, stall := range []string{"stroke", "view"} {
		virtual := audio.NewVirtual(rate)
		out := &gated{Output: virtual, entered: make(chan struct{}), gate: make(chan struct{})}
		r := round.New(round.Config{Song: band(t, groove), Output: out, Seats: []round.Seat{{Options: expert}}})
		r.Start(virtual.Now())
		var v round.View
		r.View(virtual.Now(), 0, &v)
		downbeat := virtual.Now().Add(-v.Time)
		stalled := func() { r.Input(kit.Input{Gesture: stroke(chart.Kick), At: downbeat}) }
		other := func() { r.View(downbeat.Add(ms), 0, new(round.View)) }
		if stall == "view" {
			out.instant = downbeat.Add(ms)
			stalled, other = other, stalled
		}
		go func() {
			stalled()
			close(out.entered)
		}()
		for range out.entered {
			other()
			out.gate <- struct{}{}
		}
		r.View(downbeat, 0, &v)
		check.Same(t, v.Tally.Perfect, 1)
	}
}

func TestEveryStrokeIsKeptWhileTheRoundIsDrawnSavedAndSteered(t *testing.T) {
	const strokes = 2000
	s := band(t, groove)
	live := start(jamOn(s, chart.Drums, take.Effects{}))
	live.until(row)
	now, kept := live.out.Now(), 0
	var group sync.WaitGroup
	repeat := func(times int, do func()) {
		group.Go(func() {
			for range times {
				do()
			}
		})
	}
	repeat(strokes, func() { live.Input(kit.Input{Gesture: stroke(chart.Snare), At: now}) })
	repeat(500, func() { live.View(now, 0, new(round.View)) })
	repeat(500, func() { live.View(now, 0, new(round.View)) })
	repeat(100, func() { live.TakesSince(now, 0) })
	repeat(100, func() { live.Pump(now) })
	repeat(20, func() {
		kept += len(live.SetSeat(now, live.NewSeat(s, round.Seat{Options: voicer.JamOptions(chart.Drums)})).Events)
	})
	group.Wait()
	check.Same(t, kept+len(live.Stop(now)[0].Events), strokes)
}

func TestAnAddedNoteSoundsOnlyWhenItIsStruck(t *testing.T) {
	s, options := band(t, noHats, noHats, noHats, noHats), chart.Options{Level: chart.Medium}
	notes := s.Chart(options).Notes
	added := notes[slices.IndexFunc(notes, func(n chart.Note) bool { return n.Added && n.Lane == chart.HiHat })]
	config := round.Config{Song: s, Seats: []round.Seat{{Options: options}}, Click: noClick, Guide: 1}
	silent, struck := start(config), start(config)
	silent.finish()
	if off := difference(silent.heard(0, s.Seq.Duration()), original(s, 1, nil)); off > rounding {
		t.Errorf("with the guide at full level and no stroke, the sound is %g off the song", off)
	}
	struck.perform([]take.Event{{Time: added.Time, Gesture: stroke(chart.HiHat)}})
	check.Same(t, struck.finish().Tally.Perfect, 1)
	if hat := difference(struck.heard(added.Time, added.Time+row), silent.heard(added.Time, added.Time+row)); hat < 0.02 {
		t.Errorf("the added hi-hat peaks at %g", hat)
	}
}

func TestTheModulesOwnDrumsSilenceOnlyLiveDrums(t *testing.T) {
	s := legato(t)
	for part, heard := range map[chart.Part]bool{chart.Drums: false, tone: true} {
		live := start(jamOn(s, part, take.Effects{NoMusic: true}))
		live.until(row)
		live.Input(kit.Input{Gesture: stroke(chart.Snare), At: live.out.Now(), DrumsOff: true})
		live.until(4 * row)
		replayed := peak(rendered(s, live.Stop(live.out.Now())[0]))
		if got := peak(live.heard(row, 4*row)); got > 0 != heard || replayed == 0 {
			t.Errorf("part %d peaks at %g live and at %g in its replay", part, got, replayed)
		}
	}
}

func TestTheOpenHiHatIsJudgedWhereThereIsAPadForIt(t *testing.T) {
	s := openHats(t)
	notes := s.Chart(expert).Notes
	open := notes[slices.IndexFunc(notes, func(n chart.Note) bool { return n.Open })]
	for source, want := range map[kit.Source]judge.Grade{kit.Keyboard: judge.OK, kit.Touch: judge.Perfect, kit.Controller: judge.Perfect} {
		live := start(round.Config{Song: s, JudgeOpen: true})
		live.until(open.Time)
		live.Input(kit.Input{Gesture: kit.Gesture{Lane: chart.HiHat}, At: live.out.Now(), Source: source})
		if got := live.view().Strokes[0].Grade; got != want {
			t.Errorf("a closed stroke by %v is %v, want %v", source, got, want)
		}
	}
}

// openHats returns a song whose hi-hat is closed and open in turn.
func openHats(t *testing.T) *song.Song {
	t.Helper()
	pattern := xmtest.Beat("x...x...x...x...", "..x...x...x...x.")
	s, err := song.FromModule("test", xmtest.Module(pattern, xmtest.Hihat(), xmtest.Snare()))
	check.OK(t, err)
	return cast(s, drums.HiHat, drums.OpenHat)
}
