package judge_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/internal/check"
)

const beat = 500 * ms

// commonTime returns a grid of bars of four beats at 120 BPM, in sections of two bars.
func commonTime(bars int) chart.Grid {
	var grid chart.Grid
	for i := range 4*bars + 1 {
		grid.Beats = append(grid.Beats, time.Duration(i)*beat)
	}
	for bar := range bars {
		grid.Bars = append(grid.Bars, chart.Bar{First: 4 * bar, Beats: 4})
		if bar%2 == 0 {
			grid.Sections = append(grid.Sections, chart.Section{First: bar, Bars: 2})
		}
	}
	return grid
}

func strike(at time.Duration, lane chart.Lane, velocity uint8) step {
	return step{at, kit.Gesture{Lane: lane, Velocity: velocity}}
}

func onKey(s step, key uint8) step {
	s.gesture.Key = key
	return s
}

// judged plays steps and names the verdicts: a grade, or a neutral stroke's excuse.
func judged(notes []chart.Note, rules judge.Rules, steps ...step) string {
	j := judge.New(&chart.Chart{Notes: notes}, rules)
	for _, s := range steps {
		j.Play(s.at, s.gesture)
	}
	var names []string
	for _, v := range j.Verdicts(-time.Second, time.Hour) {
		names = append(names, cmp.Or(v.Excuse.String(), v.Grade.String()))
	}
	return strings.Join(names, " ")
}

func fourBars() judge.Rules {
	return judge.Rules{Span: chart.Span{To: 16 * beat, Passes: 1}, Grid: commonTime(4), Speed: 1}
}

func TestWhatADrummerAddsIsNeutral(t *testing.T) {
	const snare, hat, crash, ride = chart.Snare, chart.HiHat, chart.Crash, chart.Ride
	type notes = []chart.Note
	backbeat := notes{note(beat, snare)}
	flam := notes{{Time: beat, Lane: snare, Velocity: 96, Grace: 1}}
	for name, c := range map[string]struct {
		notes notes
		steps []step
		want  string
	}{
		"a flam":                     {backbeat, []step{strike(beat-45*ms, snare, 75), strike(beat, snare, 100)}, "grace perfect"},
		"a drag":                     {backbeat, []step{strike(beat-90*ms, snare, 40), strike(beat-45*ms, snare, 40), strike(beat, snare, 100)}, "ghost grace perfect"},
		"a flam that is too wide":    {backbeat, []step{strike(beat-70*ms, snare, 75), strike(beat, snare, 100)}, "ok stray"},
		"two equal strokes":          {backbeat, []step{strike(beat-25*ms, snare, 100), strike(beat, snare, 100)}, "perfect stray"},
		"a written flam on keys":     {flam, []step{strike(beat-40*ms, snare, 0), strike(beat, snare, 0)}, "grace perfect"},
		"a written flam, as one":     {flam, []step{strike(beat, snare, 96)}, "perfect"},
		"a flam with no note":        {nil, []step{strike(beat-25*ms, snare, 75), strike(beat, snare, 100)}, "grace stray"},
		"a grace note of its own":    {notes{note(beat-55*ms, snare), note(beat, snare)}, []step{strike(beat-55*ms, snare, 70), strike(beat, snare, 100)}, "perfect perfect"},
		"a ghost note":               {backbeat, []step{strike(beat, snare, 100), strike(beat+375*ms, snare, 30)}, "perfect ghost"},
		"a ghost yields its note":    {backbeat, []step{strike(beat-100*ms, snare, 30), strike(beat+5*ms, snare, 100)}, "ghost perfect"},
		"a light touch is no excuse": {backbeat, []step{strike(beat, snare, 30), strike(beat+375*ms, snare, 30)}, "perfect stray"},
		"keys have no ghost notes":   {backbeat, []step{strike(beat, snare, 0), strike(beat+375*ms, snare, 0)}, "perfect stray"},
		"steady eighths":             {nil, []step{strike(beat, hat, 90), strike(beat+260*ms, ride, 90)}, "time time"},
		"sixteenths are not":         {nil, []step{strike(beat, hat, 90), strike(beat+125*ms, hat, 90), strike(beat+250*ms, hat, 90)}, "time stray time"},
		"nor is time on the snare":   {nil, []step{strike(beat, snare, 90)}, "stray"},
		"time beside a note":         {notes{note(0, hat), note(beat+100*ms, hat)}, []step{strike(0, hat, 90), strike(beat, hat, 90), strike(beat+100*ms, hat, 90)}, "perfect time perfect"},
		"a loose note beside time":   {notes{note(beat+150*ms, hat)}, []step{strike(beat+245*ms, hat, 90)}, "ok"},
		"two crashes":                {notes{note(beat, crash)}, []step{onKey(strike(beat, crash, 99), 49), onKey(strike(beat+4*ms, crash, 99), 57)}, "perfect cymbal"},
		"one crash twice":            {notes{note(beat, crash)}, []step{onKey(strike(beat, crash, 99), 49), onKey(strike(beat+20*ms, crash, 99), 49)}, "perfect stray"},
		"a crash before its ride":    {notes{note(beat, ride)}, []step{strike(beat-9*ms, crash, 99), strike(beat, ride, 99)}, "cymbal perfect"},
		"a lone tom":                 {notes{note(beat, chart.Tom2)}, []step{strike(beat, chart.Tom3, 99)}, "perfect"},
		"one of two toms":            {notes{note(beat, chart.Tom2), note(3*beat, chart.Tom1)}, []step{strike(beat+ms, chart.Tom3, 99)}, "miss stray miss"},
		"an optional note, left":     {notes{{Time: beat, Lane: hat, Optional: true}}, nil, ""},
		"an optional note, played":   {notes{{Time: beat, Lane: hat, Optional: true}}, []step{strike(beat, hat, 90)}, "perfect"},
		"the last downbeat":          {nil, []step{strike(16*beat, chart.Kick, 99)}, "ending"},
	} {
		if got := judged(c.notes, fourBars(), c.steps...); got != c.want {
			t.Errorf("%s: %q, want %q", name, got, c.want)
		}
	}
}

func TestTimeIsKeptAsTheSongSwings(t *testing.T) {
	rules := fourBars()
	rules.Strictness = judge.Strict
	swung := strike(beat+2*beat/3, chart.Ride, 90)
	check.Same(t, judged(nil, rules, swung), "stray")
	rules.Grid.Swing, rules.Grid.SwingUnit = 2.0/3, 2
	check.Same(t, judged(nil, rules, swung), "time")
}

func TestFreeFills(t *testing.T) {
	const fillBar, nextBar = 4 * beat, 8 * beat
	notes := []chart.Note{note(beat, chart.Snare), note(fillBar+beat, chart.Snare), note(fillBar+2*beat, chart.Snare),
		note(nextBar, chart.Kick), note(nextBar, chart.HiHat)}
	own := []step{
		strike(beat+250*ms, chart.Tom1, 99),           // before the bar
		strike(fillBar+beat, chart.Snare, 99),         // as written
		strike(fillBar+beat+41*ms, chart.Tom1, 99),    // out of time
		strike(fillBar+2*beat+83*ms, chart.Snare, 99), // a triplet beside a written note
		strike(nextBar-83*ms, chart.Kick, 99),
		strike(nextBar, chart.Kick, 99),
		strike(nextBar+ms, chart.Crash, 99),
	}
	rules := fourBars()
	check.Same(t, judged(notes, rules, own...), "miss stray perfect stray ok ok stray miss stray")
	rules.FreeFills = true
	check.Same(t, judged(notes, rules, own...), "miss stray perfect stray fill fill perfect fill")
}

// rock returns 64 bars of a rock beat with the hi-hat on quarters, and a human's tight playing of them.
func rock(random *rand.Rand) (notes []chart.Note, tight []step) {
	for i := range 256 {
		for _, lane := range []chart.Lane{chart.Lane(i % 2), chart.HiHat} {
			notes = append(notes, note(time.Duration(i)*beat, lane))
			tight = append(tight, human(random, time.Duration(i)*beat, lane, 96))
		}
	}
	return notes, tight
}

func human(random *rand.Rand, at time.Duration, lane chart.Lane, velocity float64) step {
	return strike(at+time.Duration(12*random.NormFloat64()*float64(ms)), lane, uint8(velocity*(1+0.08*random.NormFloat64())))
}

func TestMusicalPlayingCostsNothingAndFlailingALot(t *testing.T) {
	for seed := range uint64(10) {
		random := rand.New(rand.NewPCG(seed, 0))
		notes, tight := rock(random)
		play := func(steps []step) (judge.Tally, []judge.Verdict) {
			rules := judge.Rules{Span: chart.Span{To: 256 * beat, Passes: 1}, Grid: commonTime(64), Speed: 1}
			j := judge.New(&chart.Chart{Notes: notes}, rules)
			for _, s := range slices.SortedStableFunc(slices.Values(steps), func(a, b step) int { return cmp.Compare(a.at, b.at) }) {
				j.Play(s.at, s.gesture)
			}
			return j.Tally(time.Hour), slices.DeleteFunc(j.Verdicts(-time.Second, time.Hour), func(v judge.Verdict) bool { return !v.OfNote() })
		}
		musical := slices.Clone(tight)
		for i, s := range tight {
			switch at := notes[i].Time; s.gesture.Lane {
			case chart.Snare:
				musical = append(musical, strike(s.at-time.Duration(15+random.IntN(40))*ms, chart.Snare, 45))
			case chart.Kick:
				musical = append(musical, human(random, at+beat/4, chart.Snare, 28), human(random, at+3*beat/4, chart.Snare, 28))
			default:
				musical = append(musical, human(random, at+beat/2, chart.HiHat, 80))
			}
		}
		plain, plainHits := play(tight)
		got, hits := play(musical)
		plain.Neutral = len(musical) - len(tight)
		check.Same(t, got, plain)
		check.Same(t, hits, plainHits) // So no grace note has moved the feel.

		for _, velocity := range []float64{30, 100} {
			var flailing []step
			for i := range 3 * 1024 {
				flailing = append(flailing, human(random, time.Duration(i/3)*beat/4, chart.Lane(i%3), velocity))
			}
			if got, _ := play(flailing); got.Accuracy() > 0.3 {
				t.Errorf("seed %d: flailing at velocity %v scores %.2f", seed, velocity, got.Accuracy())
			}
		}
	}
}

func TestTheTallyIsAlwaysThatOfTheVerdicts(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 1))
		notes, _ := rock(random)
		rules := judge.Rules{Span: chart.Span{To: 32 * beat, Passes: 3}, Grid: commonTime(64), Speed: 1, FreeFills: seed%2 == 0}
		j := judge.New(&chart.Chart{Notes: notes}, rules)
		for at := time.Duration(0); at < 96*beat; at += time.Duration(random.IntN(70)) * ms {
			g := kit.Gesture{Lane: chart.Lane(random.IntN(int(chart.NumLanes))), Velocity: uint8(random.IntN(128))}
			switch random.IntN(30) {
			case 0, 1:
				g.Action = kit.Withdraw
			case 2, 3:
				g.Doubt = kit.Crosstalk
			}
			j.Play(at, g)
		}
		var want judge.Tally
		judgedNotes := map[judge.Verdict]bool{}
		for _, v := range j.Verdicts(-time.Second, time.Hour) {
			want.Add(v.Grade)
			if v.OfNote() {
				judgedNotes[judge.Verdict{Time: v.Time, Lane: v.Lane}] = true
			}
		}
		got := j.Tally(time.Hour)
		want.Score, want.Streak, want.Longest = got.Score, got.Streak, got.Longest // These follow the order of the strokes.
		check.Same(t, got, want)
		if got.Notes() != len(judgedNotes) || !rules.FreeFills && got.Notes() != 3*64 {
			t.Errorf("seed %d: %d verdicts on %d notes", seed, got.Notes(), len(judgedNotes))
		}
	}
}
