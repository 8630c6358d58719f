package chart

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

func withEffect(p xm.Pattern, channel, first, every int, effect string) xm.Pattern {
	cell := xmtest.Cell("... .. .. " + effect)
	for row := first; row < len(p.Rows); row += every {
		p.Rows[row][channel].Effect, p.Rows[row][channel].Param = cell.Effect, cell.Param
	}
	return p
}

func TestGridCountsAsADrummerWould(t *testing.T) {
	sixteenths := func() xm.Pattern { return beat(4, "x.......x.......", "....x.......x...", "xxxxxxxxxxxxxxxx") }
	for name, c := range map[string]struct {
		pattern    xm.Pattern
		adjust     Adjustment
		bpm, swing float64
		meter      int
	}{
		"rock":               {rock(), Adjustment{}, 125, 0.5, 4},
		"halved":             {rock(), Adjustment{Doublings: -1}, 62.5, 0.5, 4},
		"doubled":            {rock(), Adjustment{Doublings: 1}, 250, 0.5, 4},
		"eight rows a beat":  {withEffect(beat(4, "x...............", "........x.......", "x...x...x...x..."), 0, 0, 64, "F03"), Adjustment{}, 125, 0.5, 4},
		"slow, no backbeat":  {withEffect(beat(4, "x...x...x...x...", "................", "x.x.x.x.x.x.x.x."), 0, 0, 64, "F50"), Adjustment{}, 80, 0.5, 4},
		"slower still":       {withEffect(beat(4, "x...x...x...x...", "................", "x.x.x.x.x.x.x.x."), 0, 0, 64, "F3C"), Adjustment{}, 60, 0.5, 4},
		"typed at half":      {withEffect(beat(8, "x...x...", "..x...x.", "xxxxxxxx"), 0, 0, 64, "F3C"), Adjustment{}, 120, 0.5, 4},
		"ballad":             {withEffect(rock(), 0, 0, 64, "F3C"), Adjustment{}, 60, 0.5, 4},
		"fast, no backbeat":  {withEffect(beat(4, "x...x...x...x...", "................", "..x...x...x...x."), 0, 0, 64, "FB4"), Adjustment{}, 180.2, 0.5, 4},
		"waltz":              {beat(4, "x...........", "....x...x...", "x.x.x.x.x.x."), Adjustment{}, 125, 0.5, 3},
		"five":               {beat(4, "x.......x...........", "....x.......x...x...", "x.x.x.x.x.x.x.x.x.x."), Adjustment{}, 125, 0.5, 5},
		"seven":              {beat(2, "x.......x.......x...........", "....x.......x.......x...x...", "x.x.x.x.x.x.x.x.x.x.x.x.x.x."), Adjustment{}, 125, 0.5, 7},
		"triplet rows":       {beat(4, "x.....x.....", "...x.....x..", "x.xx.xx.xx.x"), Adjustment{}, 166.7, 0.667, 4},
		"alternating speeds": {withEffect(withEffect(sixteenths(), 0, 0, 2, "F08"), 0, 1, 2, "F04"), Adjustment{}, 125, 0.667, 4},
		"delayed notes":      {withEffect(sixteenths(), 2, 1, 2, "ED2"), Adjustment{}, 125, 0.667, 4},
	} {
		s := source(t, rockKit, c.pattern, c.pattern)
		s.Adjustment = c.adjust
		if g := Arrange(s).Grid; g.BPM != c.bpm || g.Meter != c.meter || g.Swing != c.swing {
			t.Errorf("%s: %v BPM in %d, swing %v; want %v in %d, %v", name, g.BPM, g.Meter, g.Swing, c.bpm, c.meter, c.swing)
		}
	}
}

func TestPickUpAndMovedDownbeat(t *testing.T) {
	pickUp := Arrange(source(t, rockKit, xmtest.Beat("....", "x.xx"), rock(), rock())).Grid
	s := source(t, rockKit, rock())
	s.Adjustment.Downbeat = 1
	for _, g := range []Grid{pickUp, Arrange(s).Grid} {
		if g.Bars[0] != (Bar{First: 0, Beats: 1}) || g.Bars[1] != (Bar{First: 1, Beats: 4}) {
			t.Errorf("bars are %v, want one beat and then four", g.Bars)
		}
	}
}

func TestBarsRunAcrossPatterns(t *testing.T) {
	rows := beat(16, "x...........", "....x...x...", "x.x.x.x.x.x.").Rows
	g := Arrange(source(t, rockKit, xm.Pattern{Rows: rows[:64]}, xm.Pattern{Rows: rows[64:128]}, xm.Pattern{Rows: rows[128:]})).Grid
	if g.Meter != 3 || len(g.Bars) != 16 {
		t.Errorf("bars are %v, want 16 of three beats", g.Bars)
	}
}

func TestGridExtendsBeyondTheSong(t *testing.T) {
	g := Arrange(source(t, rockKit, rock())).Grid
	for bar := -2; bar < 7; bar++ {
		at := time.Duration(bar) * 1920 * ms
		if g.BarTime(bar) != at || g.BarAt(at) != bar || math.Abs(g.BeatAt(at)-float64(4*bar)) > 1e-9 {
			t.Errorf("bar %d: time %v, bar %d, beat %v", bar, g.BarTime(bar), g.BarAt(at), g.BeatAt(at))
		}
	}
}

// signatures lists each different bar of a grid, in order, after its tempo.
func signatures(g Grid) string {
	var all []string
	for _, bar := range g.Bars {
		all = append(all, fmt.Sprint(bar.Beats, "/", bar.Unit()))
	}
	return fmt.Sprintf("%.0f %s", g.BPM, strings.Join(slices.Compact(all), " "))
}

func sevenEight(bars int) xm.Pattern {
	return beat(bars, "x.......x.....", "....x.....x...", "x.x.x.x.x.x.x.")
}

func TestBarsOfEighths(t *testing.T) {
	twice := func(p xm.Pattern) []xm.Pattern { return []xm.Pattern{p, p} }
	long := sevenEight(16).Rows
	sixEight := func() xm.Pattern { return beat(4, "x.........x.", "......x.....", "x.x.x.x.x.x.") }
	for name, c := range map[string]struct {
		patterns []xm.Pattern
		adjust   Adjustment
		want     string
	}{
		"seven":              {twice(sevenEight(4)), Adjustment{}, "125 7/8"},
		"a bar to a pattern": {slices.Repeat(twice(sevenEight(1)), 4), Adjustment{}, "125 7/8"},
		"two":                {slices.Repeat(twice(sevenEight(2)), 2), Adjustment{}, "125 7/8"},
		"three":              {twice(sevenEight(3)), Adjustment{}, "125 7/8"},
		"slow seven":         {twice(withEffect(sevenEight(4), 0, 0, 64, "F5A")), Adjustment{}, "90 7/8"},
		"across patterns":    {[]xm.Pattern{{Rows: long[:64]}, {Rows: long[64:128]}, {Rows: long[128:192]}, {Rows: long[192:]}}, Adjustment{}, "125 7/8"},
		"doubled":            {twice(sevenEight(4)), Adjustment{Doublings: 1}, "250 7/4"},
		"halved":             {twice(sevenEight(4)), Adjustment{Doublings: -1}, "62 7/8"},
		"moved":              {twice(sevenEight(4)), Adjustment{Downbeat: 2}, "125 2/8 7/8 5/8"},
		"five":               {twice(beat(4, "x.........", "......x...", "x.x.x.x.x.")), Adjustment{}, "125 5/8"},
		"slow six":           {twice(withEffect(sixEight(), 0, 0, 64, "F46")), Adjustment{}, "70 6/8"},
		"six, in long rows":  {twice(beat(2, "x...................x...", "............x...........", "x...x...x...x...x...x...")), Adjustment{}, "62 6/8"},
		"a waltz":            {twice(beat(4, "x...........", "....x...x...", "x.x.x.x.x.x.")), Adjustment{}, "125 3/4"},
		"seven quarters":     {twice(beat(2, "x.......x.......x...........", "....x.......x.......x...x...", "x.x.x.x.x.x.x.x.x.x.x.x.x.x.")), Adjustment{}, "125 7/4"},
		"one bar cut short":  {[]xm.Pattern{rock(), {Rows: rock().Rows[:62]}, rock()}, Adjustment{}, "125 4/4 7/8 4/4"},
		"a short pick-up":    {[]xm.Pattern{xmtest.Beat("..", "xx"), rock(), rock()}, Adjustment{}, "125 1/8 4/4"},
	} {
		s := source(t, rockKit, c.patterns...)
		s.Adjustment = c.adjust
		if got := signatures(Arrange(s).Grid); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestAQuickSixEightIsNoShuffle(t *testing.T) {
	for hats, want := range map[string]bool{"x.x.x.x.x.x.": true, "x...x.x...x.": false} {
		for _, tempo := range []string{"F6E", "F96", "FF0"} {
			p := withEffect(beat(4, "x.........x.", "......x.....", hats), 0, 0, 64, tempo)
			if g := Arrange(source(t, rockKit, p, p)).Grid; !g.Shuffled() || g.Compound != want {
				t.Errorf("%s at %s: swing %v, compound %v", hats, tempo, g.Swing, g.Compound)
			}
		}
	}
}

func TestEasyPlaysQuickEighthsInTheirGroups(t *testing.T) {
	notes := Arrange(source(t, rockKit, sevenEight(4), sevenEight(4))).Chart(Options{Level: Easy}).Notes
	if got := tab(notes, HiHat); got != "x...x...x.....x." {
		t.Errorf("the hi-hat plays %s", got)
	}
}
