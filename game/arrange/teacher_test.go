package arrange

import (
	"slices"
	"strings"
	"testing"

	"drumhero/game/beat/beattest"
	"drumhero/game/chart"
	"drumhero/internal/check"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/xm"
)

func TestMediumMakesAPlainBeatOfABusyOne(t *testing.T) {
	for name, c := range map[string]struct{ kick, snare, want string }{
		"a kick under one backbeat": {"x.........x.x...", backbeat, "....s.......s... k.........k....."},
		"a kick on every beat":      {quarters, backbeat, "....s.......s... k...k...k...k..."},
		"a kick in eighths":         {steady, backbeat, "....s.......s... k...k...k...k..."},
		"three off-beat kicks":      {"x.x...x.x.x.....", backbeat, "....s.......s... k.....k.k.k....."},
		"a snare over the kicks":    {"x.........x.....", "x...x.....x.x...", "....s.......s... k.........k....."},
		"two off-beat snares":       {oneThree, "..x.x.....x.x...", "....s.....s.s... k.......k......."},
	} {
		t.Run(name, func(t *testing.T) {
			wantBar(t, New(source(t, fullBand, eight(c.kick, c.snare, steady)...)), 2, "", steady+" "+c.want)
		})
	}
}

func TestMediumPutsNoKickUnderASnareThatTakesItsPlace(t *testing.T) {
	usual := []string{oneThree, backbeat, steady}
	a := New(source(t, fullBand, withBar(usual, []string{"x...............", "....x...x...x...", steady}), beattest.Bars(4, usual...)))
	wantBar(t, a, 3, "", "x.x.x.x.x.x.x.x. ....s...s...s... k...............")
}

func TestTheDrummerStopsWithTheBand(t *testing.T) {
	const hit = "x...x..........."
	usual := []string{oneThree, backbeat, steady, steady}
	for bass, want := range map[string]string{
		hit:    "x...x........... ....s........... k...............",
		steady: "x...x...X...X... ....s.......S... k.......K.......",
	} {
		stop := withBar(usual, []string{"x...............", "....x...........", hit, bass})
		wantBar(t, New(source(t, fullBand, stop, beattest.Bars(4, usual...))), 3, want)
	}
}

func TestEasyLeavesThePickUpsOutOfHalfTime(t *testing.T) {
	p := beattest.Bars(2, "x.....x........."+"x.....x.........", "........x......."+"........x...x...", steady+steady)
	s := source(t, fullBand, p, p)
	grid := New(source(t, fullBand, eight(oneThree, backbeat, steady)...)).Grid
	s.Grid = &grid
	wantBar(t, New(s), 3, "x...x...x...x... ........s....... k...............")
}

func TestNoSnareIsWrittenWhileTheSongHoldsBackItsKick(t *testing.T) {
	waiting, going := eight(tacet, tacet, steady, steady), eight(quarters, tacet, steady, steady)
	a := New(source(t, fullBand, slices.Concat(waiting, going, going)...))
	wantBar(t, a, 2, "", "", "", "x.x.x.x.x.x.x.x. - -")
	wantBar(t, a, 10, "", "", "", "x.x.x.x.x.x.x.x. ....S.......S... k...k...k...k...")
}

func TestEveryWrittenFillLandsOnACrash(t *testing.T) {
	first, second := eight(steady, tacet), eight(tacet, steady)
	a := New(source(t, make([]drums.Role, 2), slices.Concat(first, second, first, second)...))
	for _, bar := range []int{8, 16, 24} {
		wantBar(t, a, bar, "", "", "", "C.X.X.X.X.X.X.X. ....S.......S... K.......K.......")
	}
}

func TestTheBeatIsInDoubtOnlyWhereNothingShowsIt(t *testing.T) {
	for name, c := range map[string]struct {
		patterns []xm.Pattern
		want     int
	}{
		"a busy beat": {eight("x.xx..xx.xxx..xx", backbeat, steady), 0},
		"one long recording": {
			slices.Concat([]xm.Pattern{beattest.Bars(1, tacet, tacet, tacet, "x"+strings.Repeat(".", 15))}, eight(tacet, tacet, tacet, tacet)), 1,
		},
	} {
		t.Run(name, func(t *testing.T) {
			doubts := New(source(t, fullBand, c.patterns...)).Doubts()
			check.Same(t, len(slices.DeleteFunc(doubts, func(d chart.Doubt) bool { return d.Sound != nil })), c.want)
		})
	}
}

func TestTheSongsOwnFillLandsOnACrashOnlyWhereTheHiHatIsWritten(t *testing.T) {
	for hats, want := range map[string]string{tacet: "C.X.X.X.X.X.X.X.", steady: steady} {
		usual := []string{oneThree, backbeat, hats, steady}
		fill := withBar(usual, []string{oneThree, "....x...xxxxxxxx", hats, steady})
		next := eight(oneThree, backbeat, hats, tacet, tacet, tacet, steady)
		patterns := slices.Concat([]xm.Pattern{beattest.Bars(4, usual...), fill}, next)
		a := New(source(t, append(slices.Clone(fullBand), drums.Melodic), patterns...))
		wantBar(t, a, 8, "", "", "", want+" ....s.......s... k.......k.......")
	}
}
