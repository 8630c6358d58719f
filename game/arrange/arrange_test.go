package arrange

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"drumhero/game/beat/beattest"
	"drumhero/game/chart"
	"drumhero/internal/check"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/ft2"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

func TestDrumRules(t *testing.T) {
	const backbeat, none = "....x.......x...", "................"
	type roles = []drums.Role
	expert := chart.Options{Level: chart.Expert}
	for name, c := range map[string]struct {
		roles   roles
		pattern xm.Pattern
		options chart.Options
		lane    chart.Lane
		want    string
	}{
		"easy kicks":      {beattest.RockKit, beattest.Rock(), chart.Options{}, chart.Kick, "x.......x......."},
		"easy backbeat":   {beattest.RockKit, beattest.Rock(), chart.Options{}, chart.Snare, backbeat},
		"easy hats":       {beattest.RockKit, beattest.Rock(), chart.Options{}, chart.HiHat, "x...x...x...x..."},
		"resting":         {beattest.RockKit, beattest.Rock(), chart.Options{Resting: 1 << chart.Snare}, chart.Snare, none},
		"no hi-hat pad":   {beattest.RockKit, beattest.Rock(), chart.Options{Pads: chart.AllLanes.Without(chart.HiHat)}, chart.Ride, "x...x...x...x..."},
		"ghost":           {roles{drums.Snare}, beattest.Bars(4, "....x..o....x..."), expert, chart.Snare, "....x..g....x..."},
		"echo channel":    {roles{drums.Snare}, xmtest.Pattern("C-4 01 50", "", "", "| C-4 01 20", "C-4 01 50", "", "", "| C-4 01 20"), expert, chart.Snare, "x...x..........."},
		"machine gun":     {roles{drums.Snare}, beattest.WithEffect(beattest.Bars(4, backbeat), 0, 4, 8, "E91"), expert, chart.Snare, backbeat},
		"clap for snare":  {roles{drums.Kick, drums.Perc}, beattest.Bars(4, "x.......x.......", backbeat), expert, chart.Snare, backbeat},
		"closed hat wins": {roles{drums.HiHat, drums.OpenHat}, beattest.Bars(4, "x...x...", "....x.x."), expert, chart.HiHat, "x...x.o.x...x.o."},
		"toms by pitch":   {roles{drums.Tom}, xmtest.Pattern("G-4 01", "E-4 01", "C-4 01", ""), expert, chart.Tom3, "..x............."},
	} {
		if got := tab(New(source(t, c.roles, c.pattern)).Chart(c.options).Notes, c.lane); got != c.want {
			t.Errorf("%s: %v is %s, want %s", name, c.lane, got, c.want)
		}
	}
}

func TestAnySongIsPlayable(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 9))
	roles := []drums.Role{
		drums.Melodic, drums.Kick, drums.Snare, drums.HiHat, drums.OpenHat, drums.Tom, drums.Crash, drums.Ride, drums.Perc,
	}
	for range 80 {
		// A song with few instruments lacks some drums, which are then written.
		r.Shuffle(len(roles)-1, func(i, j int) { roles[i+1], roles[j+1] = roles[j+1], roles[i+1] })
		band := roles[:1+r.IntN(len(roles))]
		s := source(t, band, beattest.Random(r, len(band)), beattest.Random(r, len(band)))
		s.Adjustment = chart.Adjustment{Doublings: r.IntN(5) - 2, Downbeat: r.IntN(9) - 4, Rows: r.IntN(7) - 3}
		a, pads := New(s), chart.Lanes(1+r.IntN(255))
		checkSections(t, a.Grid)
		for _, o := range []chart.Options{{}, {AsWritten: true}, {Pads: pads}, {Part: 1, Pads: pads}, {Part: 1, Keyed: true}} {
			var easier *chart.Chart
			for o.Level = range chart.NumLevels {
				c := a.Chart(o)
				if o.Pads != 0 && c.Lanes&^o.Pads != 0 || o.Level == chart.Easy && o.Pads == 0 && c.Lanes.Count() > 4 {
					t.Fatalf("%+v uses lanes %08b", o, c.Lanes)
				}
				checkLimbs(t, c)
				checkPieces(t, s.Song, c)
				if easier != nil && (o.Pads == 0 || o.Part != chart.Drums) {
					checkContains(t, c, easier)
				}
				easier = c
			}
		}
		a.Doubts()
	}
}

func checkSections(t *testing.T, g chart.Grid) {
	next := 0
	for _, s := range g.Sections {
		if s.First != next || s.Bars < 1 || s.Name == "" {
			t.Fatalf("the sections are %v", g.Sections)
		}
		next += s.Bars
	}
	if next != len(g.Bars) {
		t.Fatalf("the sections %v do not cover %d bars", g.Sections, len(g.Bars))
	}
}

// checkPieces wants the notes and the backing between them to play each voice exactly once, from start to end.
func checkPieces(t *testing.T, song *timeline.Song, c *chart.Chart) {
	byVoice := chart.CoverOf(c.Notes, c.LeftOut).Rests()
	for _, n := range slices.Concat(c.Notes, c.LeftOut) {
		if n.Added != (len(n.Pieces) == 0) || n.Added && (c.AsWritten || c.Part != chart.Drums) {
			t.Fatalf("the chart has the note %+v", n)
		}
		for _, piece := range n.Pieces {
			earliest := -time.Duration(n.Grace) * 60 * ms // Only grace notes come before their note.
			if late := song.StartOf(piece) - n.Time; late < earliest || late > oneMoment {
				t.Fatalf("%+v starts %v after its note", piece, late)
			}
			byVoice[piece.Voice] = append(byVoice[piece.Voice], piece)
		}
	}
	for _, pieces := range byVoice {
		slices.SortFunc(pieces, func(a, b timeline.Piece) int { return cmp.Compare(a.From, b.From) })
		var reached time.Duration
		for i, piece := range pieces {
			if piece.From != reached || (piece.To == 0) != (i == len(pieces)-1) {
				t.Fatalf("%v of part %d plays a voice as %v", c.Level, c.Part, pieces)
			}
			reached = piece.To
		}
	}
}

// checkContains wants a note wherever the level below asks for one of the song's own.
func checkContains(t *testing.T, c, easier *chart.Chart) {
	for _, n := range easier.Notes {
		if !n.Added && !slices.ContainsFunc(c.Notes, func(m chart.Note) bool { return m.Time == n.Time }) {
			t.Fatalf("%v is silent at %v, where the level below plays the %v", c.Level, n.Time, n.Lane)
		}
	}
}

func checkLimbs(t *testing.T, c *chart.Chart) {
	handGap := [...]time.Duration{200 * ms, 125 * ms, 80 * ms, 45 * ms}[c.Level]
	footGap := [...]time.Duration{350 * ms, 200 * ms, 120 * ms, 75 * ms}[c.Level]
	hand, foot := -time.Hour, -time.Hour
	var struck chart.Lanes
	for _, n := range c.Notes {
		if n.Lane == chart.Kick {
			if c.Part == chart.Drums && n.Time-foot < footGap-ms {
				t.Fatalf("%v: kicks at %v and %v", c.Level, foot, n.Time)
			}
			foot = n.Time
			continue
		}
		if n.Time != hand {
			if n.Time-hand < handGap-ms {
				t.Fatalf("%v: strokes at %v and %v", c.Level, hand, n.Time)
			}
			hand, struck = n.Time, 0
		}
		if !c.Keyed && (struck.Has(n.Lane) || struck.Count() == 2) {
			t.Fatalf("%v: no hand for %v at %v", c.Level, n.Lane, n.Time)
		}
		struck = struck.With(n.Lane)
	}
}

func TestMelodyHasKeysLengthsAndContour(t *testing.T) {
	a := New(source(t, []drums.Role{drums.Melodic}, xmtest.Pattern(
		"C-4 01", "", "===", "", "E-4 01", "", "", "", "G-4 01 | C-4 01", "", "", "", "=== | ===", "", "", "")))
	keyed := a.Chart(chart.Options{Part: 1, Level: chart.Expert, Keyed: true}).Notes
	if len(keyed) != 4 || keyed[0].Key != 60 || keyed[0].Length != 240*ms || keyed[3].Key != 67 {
		t.Errorf("on a keyboard: %+v", keyed)
	}
	pads := a.Chart(chart.Options{Part: 1}).Notes
	if len(pads) != 3 || pads[0].Lane != chart.Snare || pads[1].Lane != chart.Tom1 || pads[2].Lane != chart.Tom2 || len(pads[2].Pieces) != 2 {
		t.Errorf("on pads: %+v", pads)
	}
}

func TestTheLastBeatOfAShuffleIsThinnedLikeTheOthers(t *testing.T) {
	shuffle := beattest.WithEffect(beattest.Bars(4, "x.....x.....", "...x.....x..", "x.xx.xx.xx.x"), 0, 0, 64, "F08")
	for _, n := range New(source(t, beattest.RockKit, shuffle)).Chart(chart.Options{Level: chart.Medium}).Notes {
		if n.Time%(480*ms) != 0 {
			t.Errorf("the %v at %v is off the beat, where a hand has 160 ms to reach the next", n.Lane, n.Time)
		}
	}
}

func TestANoteIsHeldOverAPatternThatTheFileLacks(t *testing.T) {
	m := xmtest.Module(xmtest.Beat("x..."), xmtest.Tone())
	m.Orders = []uint8{0, 9}
	song, err := ft2.Play(m, nil)
	check.OK(t, err)
	check.Same(t, slurs(song, &song.Voices[0]), []*timeline.Voice{&song.Voices[0]})
}

func TestEasyPlaysQuickEighthsInTheirGroups(t *testing.T) {
	notes := New(source(t, beattest.RockKit, beattest.SevenEight(4), beattest.SevenEight(4))).Chart(chart.Options{Level: chart.Easy}).Notes
	if got := tab(notes, chart.HiHat); got != "x...x...x.....x." {
		t.Errorf("the hi-hat plays %s", got)
	}
}
