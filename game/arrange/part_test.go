package arrange

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"drumhero/game/beat/beattest"
	"drumhero/game/chart"
	"drumhero/internal/check"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

const (
	tacet    = "................"
	backbeat = "....x.......x..."
	quarters = "x...x...x...x..."
	steady   = "x.x.x.x.x.x.x.x."
	oneThree = "x.......x......."
)

// fullBand holds the roles of the lines of most patterns here.
var fullBand = []drums.Role{drums.Kick, drums.Snare, drums.HiHat, drums.Melodic, drums.Tom, drums.Crash}

// eight returns two patterns that repeat one bar eight times in all.
func eight(lines ...string) []xm.Pattern {
	return []xm.Pattern{beattest.Bars(4, lines...), beattest.Bars(4, lines...)}
}

// withBar returns a pattern of four bars that differ only in the last.
func withBar(usual, last []string) xm.Pattern {
	lines := make([]string, len(usual))
	for i := range lines {
		lines[i] = strings.Repeat(usual[i], 3) + last[i]
	}
	return xmtest.Beat(lines...)
}

// barOf draws one bar of sixteen rows as three lines: the cymbals (x, o for open, r and c), the snare and toms
// (s, g for a ghost, and t) and the kick. Added notes are capitals, and a line with no notes is a dash.
func barOf(a *Arrangement, o chart.Options, bar int) string {
	lines := [3][]byte{[]byte(tacet), []byte(tacet), []byte(tacet)}
	rows := a.Grid.RowAt(a.Grid.BarTime(bar))
	for _, n := range a.Chart(o).Notes {
		row := int(math.Round(a.Grid.RowAt(n.Time) - rows))
		if row < 0 || row >= len(tacet) {
			continue
		}
		sign := "ksxtttcr"[n.Lane]
		if n.Open {
			sign = 'o'
		} else if n.Dynamic == chart.Ghost && n.Lane == chart.Snare {
			sign = 'g'
		}
		if n.Added {
			sign -= 'a' - 'A'
		}
		lines[1-one(n.Lane.Cymbal())+one(n.Lane == chart.Kick)][row] = sign
	}
	return strings.ReplaceAll(string(bytes.Join(lines[:], []byte(" "))), tacet, "-")
}

// wantBar checks one bar at some levels, from Easy up. An empty string passes over a level.
func wantBar(t *testing.T, a *Arrangement, bar int, levels ...string) {
	t.Helper()
	for level, want := range levels {
		if got := barOf(a, chart.Options{Level: chart.Level(level)}, bar); want != "" && got != want {
			t.Errorf("bar %d on %v is\n%s, want\n%s", bar+1, chart.Level(level), got, want)
		}
	}
}

func TestLevelsFollowTheSongMoreAndMore(t *testing.T) {
	a := New(source(t, fullBand, eight("x..x..x.x.x.....", "....x..o....x...", "xxxxxxxxxxxxxxxx")...))
	wantBar(t, a, 2,
		"x...x...x...x... ....s.......s... k.......k.......",
		"x.x.x.x.x.x.x.x. ....s.......s... k.....k.k.k.....",
		"x.x.x.x.x.x.x.x. ....s..g....s... k..k..k.k.k.....",
		"xxxxxxxxxxxxxxxx ....s..g....s... k..k..k.k.k.....")
}

func TestThePulseRunsThroughTheSongsHoles(t *testing.T) {
	a := New(source(t, fullBand, eight(oneThree, backbeat, "..x...x...x.....")...))
	wantBar(t, a, 2,
		"X...X...X...X... ....s.......s... k.......k.......",
		"X.x.X.x.X.x.X.X. ....s.......s... k.......k.......",
		"X.x.X.x.X.x.X.X. ....s.......s... k.......k.......",
		"..x...x...x..... ....s.......s... k.......k.......")
	for level := range chart.NumLevels {
		notes := a.Chart(chart.Options{Level: level, AsWritten: true}).Notes
		if len(notes) == 0 || slices.ContainsFunc(notes, func(n chart.Note) bool { return n.Added }) {
			t.Errorf("%v as written is %v", level, notes)
		}
	}
}

func TestOpenOffbeatsAreAFigureOfTheirOwn(t *testing.T) {
	roles := []drums.Role{drums.Kick, drums.Snare, drums.OpenHat}
	wantBar(t, New(source(t, roles, eight(quarters, backbeat, "..x...x...x...x.")...)), 2,
		"X...X...X...X... ....s.......s... k.......k.......",
		"..o...o...o...o. ....s.......s... k...k...k...k...")
}

func TestThePulseSlowsToWhatALevelCanPlay(t *testing.T) {
	at := func(tempo string) *Arrangement {
		patterns := eight(oneThree, backbeat, steady)
		beattest.WithEffect(patterns[0], 0, 0, 64, tempo)
		return New(source(t, fullBand, patterns...))
	}
	const drums = " ....s.......s... k.......k......."
	wantBar(t, at("F50"), 2, steady+drums)
	wantBar(t, at("FB4"), 2, quarters+drums, quarters+drums, steady+drums)
}

func TestAShuffleKeepsItsFeel(t *testing.T) {
	p := beattest.WithEffect(beattest.Bars(8, "x.....x.....", "...x.....x..", "..x..x..x..x"), 0, 0, 96, "F0A")
	for _, n := range New(source(t, fullBand, p)).Chart(chart.Options{Level: chart.Medium}).Notes {
		if within := n.Time % (600 * ms); within != 0 && within != 400*ms || n.Added != (n.Lane == chart.HiHat && within == 0) {
			t.Fatalf("Medium has %+v", n)
		}
	}
}

func TestEasyKeepsToOneGroove(t *testing.T) {
	usual := []string{oneThree, backbeat, steady}
	a := New(source(t, fullBand, withBar(usual, []string{"x...x.........x.", backbeat, steady}), beattest.Bars(4, usual...)))
	wantBar(t, a, 3, "x...x...x...x... ....s.......s... k.......K.......", "", "x.x.x.x.x.x.x.x. ....s.......s... k...k.........k.")
}

func TestNoDrumIsAddedJustBesideTheSongs(t *testing.T) {
	usual := []string{oneThree, backbeat, steady}
	a := New(source(t, fullBand, withBar(usual, []string{"x......x........", backbeat, steady}), beattest.Bars(4, usual...)))
	wantBar(t, a, 3, "x...x...x...x... ....s.......s... k...............")
}

func TestAFillAndItsCrashAreSizedToTheLevel(t *testing.T) {
	usual := []string{oneThree, backbeat, steady, quarters, tacet, tacet}
	fill := []string{"x...............", "....xxxxxxxx....", "x.x.............", quarters, "............xxxx", tacet}
	next := beattest.Bars(4, oneThree, backbeat, steady, tacet, tacet, tacet, steady)
	next.Rows[0][5] = xmtest.Cell("C-4 06")
	roles := append(slices.Clone(fullBand), drums.Melodic)
	after := beattest.Bars(4, oneThree, backbeat, steady, tacet, tacet, tacet, steady)
	a := New(source(t, roles, beattest.Bars(4, usual...), withBar(usual, fill), next, after))
	wantBar(t, a, 7,
		"x...X........... ....s...s.s.s.s. k...............",
		"x.x............. ....s.s.s.s.t.t. k...............",
		"x.x............. ....sssssssstttt k...............")
	wantBar(t, a, 8, "c...x...x...x... ....s.......s... k.......k.......")
	for _, n := range a.Chart(chart.Options{Level: chart.Hard}).Notes {
		if inFill := n.Time >= (7*16+4)*120*ms && n.Time < 8*16*120*ms; n.Fill != inFill {
			t.Errorf("the %v at %v is marked as a fill: %v", n.Lane, n.Time, n.Fill)
		}
	}
	if !a.Grid.EndsSection(7) {
		t.Errorf("the sections are %v", a.Grid.Sections)
	}
}

func TestThePulsePlaysOnThroughAFillThatIsLeftOut(t *testing.T) {
	usual := []string{oneThree, backbeat, steady}
	fill := []string{oneThree, "....x.......xxxx", "x.x.x.x.x.x....."}
	a := New(source(t, fullBand, withBar(usual, fill), beattest.Bars(4, usual...)))
	wantBar(t, a, 3, "x...x...x...X... ....s.......s... k.......k.......", "x.x.x.x.x.x..... ....s.......s.s. k.......k.......")
}

func TestADrumThatTheSongLacksIsWritten(t *testing.T) {
	for name, c := range map[string]struct {
		lines []string
		want  string
		lanes chart.Lanes
	}{
		"a whole kit": {[]string{oneThree, backbeat, steady, steady}, "x.x.x.x.x.x.x.x. ....s.......s... k.......k.......", 0},
		"no snare":    {[]string{oneThree, tacet, steady, steady}, "x.x.x.x.x.x.x.x. ....S.......S... k.......k.......", 1 << chart.Snare},
		"no hi-hat":   {[]string{oneThree, backbeat, tacet, steady}, "X.X.X.X.X.X.X.X. ....s.......s... k.......k.......", 1 << chart.HiHat},
		"a syncopated bass": {
			[]string{tacet, backbeat, steady, "x.....x...x....."}, "x.x.x.x.x.x.x.x. ....s.......s... K.....K...K.....", 1 << chart.Kick,
		},
		"an off-beat bass": {
			[]string{tacet, backbeat, steady, "..x...x...x...x."}, "x.x.x.x.x.x.x.x. ....s.......s... K...K...K...K...", 1 << chart.Kick,
		},
		"no drums": {
			[]string{tacet, tacet, tacet, steady}, "X.X.X.X.X.X.X.X. ....S.......S... K.......K.......",
			1<<chart.Kick | 1<<chart.Snare | 1<<chart.HiHat,
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := source(t, fullBand, eight(c.lines...)...)
			wantBar(t, New(s), 2, "", "", "", c.want)
			check.Same(t, New(s).Written(), c.lanes)
			s.AsWritten = true
			if got := barOf(New(s), chart.Options{Level: chart.Expert}, 2); got != strings.ToLower(got) {
				t.Errorf("an exercise has added notes: %s", got)
			}
		})
	}
}

// form returns a song with no drums: a quiet intro, two themes, and the first again.
func form(t *testing.T) *Arrangement {
	soft := beattest.Bars(4, "o...............", tacet, tacet, tacet)
	first, second := eight(oneThree, steady, tacet, tacet), eight(tacet, tacet, steady, quarters)
	patterns := slices.Concat([]xm.Pattern{soft}, first, second, first)
	for _, p := range patterns {
		for channel := range p.Rows[0] {
			if p.Rows[0][channel].Note == 0 {
				p.Rows[0][channel] = xmtest.Cell("===")
			}
		}
	}
	return New(source(t, make([]drums.Role, 4), patterns...))
}

func TestSectionsAreNamedByTheirMusic(t *testing.T) {
	check.Same(t, form(t).Grid.Sections, []chart.Section{
		{Name: "Intro", Bars: 4}, {Name: "Theme A", First: 4, Bars: 8},
		{Name: "Theme B", First: 12, Bars: 8}, {Name: "Theme A", First: 20, Bars: 8},
	})
}

func TestASongWithNoDrumsGetsFillsAndKeepsItsQuietIntro(t *testing.T) {
	a := form(t)
	wantBar(t, a, 1, "- - -", "- - -", "- - -", "- - -")
	wantBar(t, a, 11, "X...X........... ....S...S.S.S.S. K...............", "", "", "X.X.X.X......... ....S...S.S.SSSS K.......K.......")
	wantBar(t, a, 12, "C...X...X...X... ....S.......S... K.......K.......")
}

func TestKnownDrumsHaveNoEchoes(t *testing.T) {
	s := source(t, []drums.Role{drums.Snare}, xmtest.Pattern("C-4 01 50", "C-4 01 38", "C-4 01 28", "C-4 01 20", "", "", "", ""))
	wantTab(t, s, chart.Expert, chart.Snare, "x...............")
	s.KnownDrums = true
	wantTab(t, s, chart.Expert, chart.Snare, "Xxxg............")
}

func TestAHiHatUnderASnareIsOptionalInAQuickRun(t *testing.T) {
	for hats, want := range map[string]int{"xxxxxxxxxxxxxxxx": 16, steady: 0} {
		optional := 0
		for _, n := range New(source(t, fullBand, eight(oneThree, backbeat, hats)...)).Chart(chart.Options{Level: chart.Expert}).Notes {
			optional += one(n.Optional)
			if n.Optional && (n.Lane != chart.HiHat || n.Time%(960*ms) != 480*ms) {
				t.Errorf("the %v at %v is optional", n.Lane, n.Time)
			}
		}
		check.Same(t, optional, want)
	}
}

func TestAFlamOrADragIsOneNoteOnItsMainStroke(t *testing.T) {
	p := beattest.Bars(4, oneThree, backbeat, steady, tacet, tacet)
	p.Rows[3][3] = xmtest.Cell("C-4 02 28 ED5")
	p.Rows[11][3], p.Rows[11][4] = xmtest.Cell("C-4 02 28 ED2"), xmtest.Cell("C-4 02 28 ED4")
	a := New(source(t, fullBand, p))
	for level, want := range map[chart.Level][]uint8{chart.Medium: {0, 0, 0}, chart.Expert: {1, 2, 0}} {
		var graces []uint8
		for _, n := range a.Chart(chart.Options{Level: level}).Notes {
			if n.Time%(240*ms) != 0 || len(n.Pieces) != 1+int(n.Grace) {
				t.Errorf("%v has %+v", level, n)
			}
			if n.Lane == chart.Snare {
				graces = append(graces, n.Grace)
			}
		}
		check.Same(t, graces[:3], want)
	}
}

func TestDifficultyOrdersBeatsAsATeacherWould(t *testing.T) {
	last := 0
	for i, lines := range [][]string{
		{oneThree, backbeat, quarters},
		{"x.....x.x.......", backbeat, steady},
		{"x..x...x.x.x...x", backbeat, steady},
		{"xx.x..xx.x.x..xx", "....x..o.o..x..o", "xxxxxxxxxxxxxxxx"},
	} {
		a := New(source(t, fullBand, eight(lines...)...))
		got := a.Chart(chart.Options{Level: chart.Expert}).Difficulty
		if got <= last || i == 0 && (got != 1 || a.Chart(chart.Options{Level: chart.Easy}).Difficulty != 1) {
			t.Errorf("%v has difficulty %d, after %d", lines, got, last)
		}
		last = got
	}
}

func TestATomThatKeepsTimeNeedsNoHiHat(t *testing.T) {
	a := New(source(t, fullBand, eight(oneThree, backbeat, tacet, tacet, steady)...))
	check.Same(t, a.Written(), 0)
}

func TestKnownDrumsKeepTheirOwnTimesAndVelocities(t *testing.T) {
	p := beattest.WithEffect(beattest.Rock(), 1, 4, 8, "ED1")
	s := source(t, beattest.RockKit, p)
	s.KnownDrums, s.AsWritten = true, true
	for i := range s.Song.Voices {
		s.Song.Voices[i].Velocity = uint8(60 + i%20)
	}
	notes := New(s).Chart(chart.Options{Level: chart.Expert}).Notes
	check.Same(t, len(notes), len(s.Song.Voices))
	for _, n := range notes {
		if v := s.Song.Voices[n.Pieces[0].Voice]; n.Time != s.Song.Times[v.Start] || n.Velocity != v.Velocity {
			t.Errorf("%+v is charted as %+v", v, n)
		}
	}
}

// BenchmarkAllLevels arranges a song of five minutes with no kick, so that one is written too.
func BenchmarkAllLevels(b *testing.B) {
	s := source(b, fullBand, slices.Repeat(eight(tacet, "....x..o....x...", "xxxxxxxxxxxxxxxx", steady), 20)...)
	for b.Loop() {
		a := New(s)
		for level := range chart.NumLevels {
			a.Chart(chart.Options{Level: level})
		}
	}
}

func TestAHiHatThatLeadsIntoABeatDoesNotPullThePulse(t *testing.T) {
	p := beattest.WithEffect(beattest.Bars(8, oneThree, backbeat, "..x...x...x....x"), 2, 15, 16, "ED4")
	for _, n := range New(source(t, fullBand, p)).Chart(chart.Options{Level: chart.Medium}).Notes {
		if n.Time%(240*ms) != 0 {
			t.Fatalf("Medium has %+v", n)
		}
	}
}
