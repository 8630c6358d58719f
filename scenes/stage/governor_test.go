package stage

import (
	"testing"
	"time"
)

// A machine takes some time for each pixel of a stage, and shows a frame at the next refresh.
type machine struct {
	refresh, perMegapixel time.Duration
}

// run returns how many of some frames were late, and how often the detail changed.
func (m machine) run(g *governor, frames int, urgent bool) (late, changes int) {
	for range frames {
		d := g.step()
		cost := m.perMegapixel * time.Duration(d.Lines()*d.Lines()*16/9) / 1e6
		if g.trying() {
			cost *= 2
		}
		refreshes := cost/m.refresh + 1
		g.observe(refreshes*m.refresh, urgent)
		if refreshes > 1 {
			late++
		}
		if g.step() != d {
			changes++
		}
	}
	return late, changes
}

func TestDetailIsFoundInTheCountInAndCostsTheSongNothing(t *testing.T) {
	for _, c := range []struct {
		machine
		lines int
	}{
		{machine{frameTime, time.Millisecond}, 1080},
		{machine{time.Second / 30, 6 * time.Millisecond}, 1080},
		{machine{time.Second / 144, 3 * time.Millisecond}, 720},
		{machine{frameTime, 25 * time.Millisecond}, 360},
		{machine{time.Second / 15, time.Millisecond}, 0},
		{machine{frameTime, 300 * time.Millisecond}, 0},
	} {
		g := newGovernor(0, 0)
		c.run(g, 130, false)
		c.run(g, 1, true)
		for range 3 { // songs
			if late, changes := c.run(g, 5000, true); late > 0 || changes > 0 || g.step().Lines() != c.lines {
				t.Errorf("%v: %d lines, with %d late frames and %d changes", c.machine, g.step().Lines(), late, changes)
			}
			g.restart()
			if late, _ := c.run(g, 130, false); late > 0 {
				t.Errorf("%v: a step that failed was tried again", c.machine)
			}
		}
	}
}

func TestDetailComesDownQuicklyAndStaysDown(t *testing.T) {
	for _, slow := range []time.Duration{10 * time.Millisecond, 100 * time.Millisecond, 2 * time.Second} {
		g, quick := newGovernor(0, FullDetail), machine{frameTime, time.Millisecond}
		quick.run(g, 100, true)
		if late, _ := (machine{frameTime, slow}).run(g, 1000, true); late > 13 {
			t.Errorf("at %v a megapixel, %d frames were late", slow, late)
		}
		if _, changes := quick.run(g, 5000, false); changes > 0 {
			t.Errorf("at %v a megapixel, the detail pumps", slow)
		}
	}
}

func TestAStallIsNotBlamedOnTheStage(t *testing.T) {
	g, m := newGovernor(0, FullDetail), machine{frameTime, time.Millisecond}
	for range 100 {
		m.run(g, 30, true)
		g.observe(time.Second, true)
	}
	if g.step() != FullDetail {
		t.Errorf("the detail is %d", g.step())
	}
}

func TestTheJukeboxNeverGoesDark(t *testing.T) {
	g := newGovernor(1, 0)
	(machine{frameTime, time.Second}).run(g, 1000, false)
	if g.step() != 1 {
		t.Errorf("the detail is %d", g.step())
	}
}
