package beat

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"drumhero/game/beat/beattest"
	"drumhero/game/chart"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

// gridOf finds the beat of patterns whose instruments are a kick, a snare and a hi-hat.
func gridOf(t *testing.T, adjust chart.Adjustment, patterns ...xm.Pattern) chart.Grid {
	t.Helper()
	song, sounds := beattest.Play(t, beattest.RockKit, patterns...)
	var strokes []Stroke
	for _, v := range song.Voices {
		strokes = append(strokes, Stroke{song.Times[v.Start], sounds[v.Sound.Instrument].Role, 1})
	}
	return Find(song, sounds, strokes, adjust)
}

func TestGridCountsAsADrummerWould(t *testing.T) {
	sixteenths := func() xm.Pattern { return beattest.Bars(4, "x.......x.......", "....x.......x...", "xxxxxxxxxxxxxxxx") }
	for name, c := range map[string]struct {
		pattern    xm.Pattern
		adjust     chart.Adjustment
		bpm, swing float64
		meter      int
	}{
		"rock":               {beattest.Rock(), chart.Adjustment{}, 125, 0.5, 4},
		"halved":             {beattest.Rock(), chart.Adjustment{Doublings: -1}, 62.5, 0.5, 4},
		"doubled":            {beattest.Rock(), chart.Adjustment{Doublings: 1}, 250, 0.5, 4},
		"eight rows a beat":  {beattest.WithEffect(beattest.Bars(4, "x...............", "........x.......", "x...x...x...x..."), 0, 0, 64, "F03"), chart.Adjustment{}, 125, 0.5, 4},
		"slow, no backbeat":  {beattest.WithEffect(beattest.Bars(4, "x...x...x...x...", "................", "x.x.x.x.x.x.x.x."), 0, 0, 64, "F50"), chart.Adjustment{}, 80, 0.5, 4},
		"slower still":       {beattest.WithEffect(beattest.Bars(4, "x...x...x...x...", "................", "x.x.x.x.x.x.x.x."), 0, 0, 64, "F3C"), chart.Adjustment{}, 60, 0.5, 4},
		"typed at half":      {beattest.WithEffect(beattest.Bars(8, "x...x...", "..x...x.", "xxxxxxxx"), 0, 0, 64, "F3C"), chart.Adjustment{}, 120, 0.5, 4},
		"ballad":             {beattest.WithEffect(beattest.Rock(), 0, 0, 64, "F3C"), chart.Adjustment{}, 60, 0.5, 4},
		"fast, no backbeat":  {beattest.WithEffect(beattest.Bars(4, "x...x...x...x...", "................", "..x...x...x...x."), 0, 0, 64, "FB4"), chart.Adjustment{}, 180.2, 0.5, 4},
		"waltz":              {beattest.Bars(4, "x...........", "....x...x...", "x.x.x.x.x.x."), chart.Adjustment{}, 125, 0.5, 3},
		"five":               {beattest.Bars(4, "x.......x...........", "....x.......x...x...", "x.x.x.x.x.x.x.x.x.x."), chart.Adjustment{}, 125, 0.5, 5},
		"seven":              {beattest.Bars(2, "x.......x.......x...........", "....x.......x.......x...x...", "x.x.x.x.x.x.x.x.x.x.x.x.x.x."), chart.Adjustment{}, 125, 0.5, 7},
		"triplet rows":       {beattest.Bars(4, "x.....x.....", "...x.....x..", "x.xx.xx.xx.x"), chart.Adjustment{}, 166.7, 0.667, 4},
		"alternating speeds": {beattest.WithEffect(beattest.WithEffect(sixteenths(), 0, 0, 2, "F08"), 0, 1, 2, "F04"), chart.Adjustment{}, 125, 0.667, 4},
		"delayed notes":      {beattest.WithEffect(sixteenths(), 2, 1, 2, "ED2"), chart.Adjustment{}, 125, 0.667, 4},
	} {
		if g := gridOf(t, c.adjust, c.pattern, c.pattern); g.BPM != c.bpm || g.Meter != c.meter || g.Swing != c.swing {
			t.Errorf("%s: %v BPM in %d, swing %v; want %v in %d, %v", name, g.BPM, g.Meter, g.Swing, c.bpm, c.meter, c.swing)
		}
	}
}

func TestPickUpAndMovedDownbeat(t *testing.T) {
	pickUp := gridOf(t, chart.Adjustment{}, xmtest.Beat("....", "x.xx"), beattest.Rock(), beattest.Rock())
	for _, g := range []chart.Grid{pickUp, gridOf(t, chart.Adjustment{Downbeat: 1}, beattest.Rock())} {
		if g.Bars[0] != (chart.Bar{First: 0, Beats: 1}) || g.Bars[1] != (chart.Bar{First: 1, Beats: 4}) {
			t.Errorf("bars are %v, want one beat and then four", g.Bars)
		}
	}
}

func TestTheDownbeatMovesByAnyRow(t *testing.T) {
	const row = 120 * time.Millisecond
	for rows, want := range map[int]time.Duration{1: row, 3: 3 * row, 6: 6 * row, -1: 15 * row} {
		g := gridOf(t, chart.Adjustment{Rows: rows}, beattest.Rock())
		if g.BarTime(1) != want || g.BarTime(2) != want+16*row || g.Beats[0] != 0 || g.BPM != 125 {
			t.Errorf("moved by %d rows, bars start at %v and %v at %v BPM", rows, g.BarTime(1), g.BarTime(2), g.BPM)
		}
	}
}

func TestPatternsThatWereCutAnywhereKeepTheirBeat(t *testing.T) {
	rows := beattest.Bars(24, "x.....x.x.......", "....x.......x...", "x.x.x.x.x.x.x.x.").Rows
	var patterns []xm.Pattern
	for _, length := range []int{53, 53, 59, 44, 2, 14, 59, 21, 29, 50} {
		patterns, rows = append(patterns, xm.Pattern{Rows: rows[:length]}), rows[length:]
	}
	g := gridOf(t, chart.Adjustment{}, patterns...)
	if got := signatures(g); got != "125 4/4" || len(g.Bars) != 24 {
		t.Errorf("got %d bars: %s", len(g.Bars), got)
	}
}

func TestBarsRunAcrossPatterns(t *testing.T) {
	rows := beattest.Bars(16, "x...........", "....x...x...", "x.x.x.x.x.x.").Rows
	g := gridOf(t, chart.Adjustment{}, xm.Pattern{Rows: rows[:64]}, xm.Pattern{Rows: rows[64:128]}, xm.Pattern{Rows: rows[128:]})
	if g.Meter != 3 || len(g.Bars) != 16 {
		t.Errorf("bars are %v, want 16 of three beats", g.Bars)
	}
}

func TestGridExtendsBeyondTheSong(t *testing.T) {
	g := gridOf(t, chart.Adjustment{}, beattest.Rock())
	for bar := -2; bar < 7; bar++ {
		at := time.Duration(bar) * 1920 * time.Millisecond
		if g.BarTime(bar) != at || g.BarAt(at) != bar || math.Abs(g.BeatAt(at)-float64(4*bar)) > 1e-9 {
			t.Errorf("bar %d: time %v, bar %d, beat %v", bar, g.BarTime(bar), g.BarAt(at), g.BeatAt(at))
		}
	}
}

// signatures lists each different bar of a grid, in order, after its tempo.
func signatures(g chart.Grid) string {
	var all []string
	for _, bar := range g.Bars {
		all = append(all, fmt.Sprint(bar.Beats, "/", bar.Unit()))
	}
	return fmt.Sprintf("%.0f %s", g.BPM, strings.Join(slices.Compact(all), " "))
}

func TestBarsOfEighths(t *testing.T) {
	twice := func(p xm.Pattern) []xm.Pattern { return []xm.Pattern{p, p} }
	long := beattest.SevenEight(16).Rows
	sixEight := func() xm.Pattern { return beattest.Bars(4, "x.........x.", "......x.....", "x.x.x.x.x.x.") }
	for name, c := range map[string]struct {
		patterns []xm.Pattern
		adjust   chart.Adjustment
		want     string
	}{
		"seven":              {twice(beattest.SevenEight(4)), chart.Adjustment{}, "125 7/8"},
		"a bar to a pattern": {slices.Repeat(twice(beattest.SevenEight(1)), 4), chart.Adjustment{}, "125 7/8"},
		"two":                {slices.Repeat(twice(beattest.SevenEight(2)), 2), chart.Adjustment{}, "125 7/8"},
		"three":              {twice(beattest.SevenEight(3)), chart.Adjustment{}, "125 7/8"},
		"slow seven":         {twice(beattest.WithEffect(beattest.SevenEight(4), 0, 0, 64, "F5A")), chart.Adjustment{}, "90 7/8"},
		"across patterns":    {[]xm.Pattern{{Rows: long[:64]}, {Rows: long[64:128]}, {Rows: long[128:192]}, {Rows: long[192:]}}, chart.Adjustment{}, "125 7/8"},
		"doubled":            {twice(beattest.SevenEight(4)), chart.Adjustment{Doublings: 1}, "250 7/4"},
		"halved":             {twice(beattest.SevenEight(4)), chart.Adjustment{Doublings: -1}, "62 7/8"},
		"moved":              {twice(beattest.SevenEight(4)), chart.Adjustment{Downbeat: 2}, "125 2/8 7/8 5/8"},
		"five":               {twice(beattest.Bars(4, "x.........", "......x...", "x.x.x.x.x.")), chart.Adjustment{}, "125 5/8"},
		"slow six":           {twice(beattest.WithEffect(sixEight(), 0, 0, 64, "F46")), chart.Adjustment{}, "70 6/8"},
		"six, in long rows":  {twice(beattest.Bars(2, "x...................x...", "............x...........", "x...x...x...x...x...x...")), chart.Adjustment{}, "62 6/8"},
		"a waltz":            {twice(beattest.Bars(4, "x...........", "....x...x...", "x.x.x.x.x.x.")), chart.Adjustment{}, "125 3/4"},
		"seven quarters":     {twice(beattest.Bars(2, "x.......x.......x...........", "....x.......x.......x...x...", "x.x.x.x.x.x.x.x.x.x.x.x.x.x.")), chart.Adjustment{}, "125 7/4"},
		"one bar cut short":  {[]xm.Pattern{beattest.Rock(), {Rows: beattest.Rock().Rows[:62]}, beattest.Rock()}, chart.Adjustment{}, "125 4/4 7/8 4/4"},
		"a short pick-up":    {[]xm.Pattern{xmtest.Beat("..", "xx"), beattest.Rock(), beattest.Rock()}, chart.Adjustment{}, "125 1/8 4/4"},
	} {
		if got := signatures(gridOf(t, c.adjust, c.patterns...)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestAQuickSixEightIsNoShuffle(t *testing.T) {
	for hats, want := range map[string]bool{"x.x.x.x.x.x.": true, "x...x.x...x.": false} {
		for _, tempo := range []string{"F6E", "F96", "FF0"} {
			p := beattest.WithEffect(beattest.Bars(4, "x.........x.", "......x.....", hats), 0, 0, 64, tempo)
			if g := gridOf(t, chart.Adjustment{}, p, p); !g.Shuffled() || g.Compound != want {
				t.Errorf("%s at %s: swing %v, compound %v", hats, tempo, g.Swing, g.Compound)
			}
		}
	}
}

func TestATempoThatNoRowsGiveIsFoundFromTheDrums(t *testing.T) {
	// Rows of 20 ms hold a beat at 113 BPM, as a converter from MIDI would write it.
	const rows, sixteenth = 2400, 60.0 / 113 / 4 / 0.02
	song := xm.NewPattern(rows, 4)
	for i, cells := range beattest.Bars(22, "x.....x.x.......", "....x.......x...", "x.xxx.xxx.xxx.xx").Rows {
		copy(song.Rows[int(math.Round(float64(i)*sixteenth))], cells)
	}
	song.Rows[0][3] = xmtest.Cell("... .. .. F01")
	var patterns []xm.Pattern
	for rows := range slices.Chunk(song.Rows, 200) {
		patterns = append(patterns, xm.Pattern{Rows: rows})
	}
	g := gridOf(t, chart.Adjustment{}, patterns...)
	if math.Abs(g.BPM-113) > 0.3 || g.Meter != 4 || math.Abs(g.BarTime(20).Seconds()-80*60.0/113) > 0.03 {
		t.Errorf("%v BPM in %d, with bar 21 at %v", g.BPM, g.Meter, g.BarTime(20))
	}
}

func TestRowsAtHalfTheSpeedAreNoChangeOfTempo(t *testing.T) {
	fine := beattest.Bars(1, "x...............x...............", "........x...............x.......", "x...x...x...x...x...x...x...x...")
	p := xm.Pattern{Rows: append(beattest.Rock().Rows[:48], fine.Rows...)}
	beattest.WithEffect(beattest.WithEffect(p, 0, 0, 80, "F06"), 0, 48, 80, "F03")
	if g := gridOf(t, chart.Adjustment{}, p, p); signatures(g) != "125 4/4" || len(g.Bars) != 8 {
		t.Errorf("got %d bars: %s", len(g.Bars), signatures(g))
	}
}

func TestStatedBeatsFollowARecordingThatIsSteadilyLate(t *testing.T) {
	const beat = 480 * time.Millisecond
	for late, want := range map[time.Duration]time.Duration{
		0: 0, beat / 100: 0, beat / 10: beat / 10, -beat / 12: -beat / 12, beat / 4: beat / 4,
	} {
		song, sounds := beattest.Play(t, beattest.RockKit, beattest.Rock())
		song.Score = &timeline.Score{Beats: []time.Duration{0}}
		var strokes []Stroke
		for i := range 16 {
			song.Score.Beats = append(song.Score.Beats, time.Duration(i+1)*beat)
			strokes = append(strokes, Stroke{max(time.Duration(i)*beat+late, 0), drums.Kick, 1})
			if i%4 == 0 {
				song.Score.Bars = append(song.Score.Bars, timeline.Bar{First: i, Beats: 4})
			}
		}
		g := Find(song, sounds, strokes, chart.Adjustment{})
		if got := g.BarTime(2) - 8*beat; (got-want).Abs() > time.Microsecond || len(g.Bars) != 4 {
			t.Errorf("drums that are %v late move the bars by %v", late, got)
		}
	}
}
