package judge_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/kit"
)

const (
	ms        = time.Millisecond
	sixteenth = time.Minute / (4 * 140)
)

func note(at time.Duration, lane chart.Lane) chart.Note {
	return chart.Note{Time: at, Lane: lane, Velocity: 96}
}

func run(count int, gap time.Duration, lane chart.Lane) []chart.Note {
	notes := make([]chart.Note, count)
	for i := range notes {
		notes[i] = note(time.Second+time.Duration(i)*gap, lane)
	}
	return notes
}

func newJudge(c chart.Chart) *judge.Judge {
	return judge.New(&c, judge.Rules{Span: chart.Span{To: time.Hour, Passes: 1}, Speed: 1})
}

func press(lane chart.Lane) kit.Gesture { return kit.Gesture{Lane: lane, Velocity: 96} }

func doubted(lane chart.Lane, doubt kit.Doubt) kit.Gesture {
	return kit.Gesture{Lane: lane, Velocity: 15, Doubt: doubt}
}

type step struct {
	at      time.Duration
	gesture kit.Gesture
}

func TestVerdicts(t *testing.T) {
	const s = time.Second
	snare := chart.Chart{Notes: []chart.Note{note(s, chart.Snare)}}
	hat := chart.Chart{Notes: []chart.Note{note(s, chart.HiHat)}}
	hit := step{s, press(chart.Snare)}
	type grades = []judge.Grade
	for name, c := range map[string]struct {
		chart chart.Chart
		steps []step
		want  grades
	}{
		"edge of perfect":  {snare, []step{{s + 30*ms, press(chart.Snare)}}, grades{judge.Perfect}},
		"edge of good":     {snare, []step{{s - 60*ms, press(chart.Snare)}}, grades{judge.Good}},
		"edge of OK":       {snare, []step{{s + 110*ms, press(chart.Snare)}}, grades{judge.OK}},
		"past the windows": {snare, []step{{s + 111*ms, press(chart.Snare)}}, grades{judge.Miss, judge.Stray}},
		"wrong pad":        {snare, []step{{s + ms, press(chart.Tom1)}}, grades{judge.Miss, judge.Stray}},
		"a taken note makes a stray, and the next note is left alone": {
			chart.Chart{Notes: run(2, sixteenth, chart.Snare)},
			[]step{hit, {s + 20*ms, press(chart.Snare)}, {s + sixteenth, press(chart.Snare)}},
			grades{judge.Perfect, judge.Stray, judge.Perfect},
		},
		"a left-out note is neutral, once": {
			chart.Chart{LeftOut: snare.Notes}, []step{hit, {s + 9*ms, press(chart.Snare)}}, grades{judge.Neutral, judge.Stray},
		},
		"a left-out note keeps its stroke from a note nearby": {
			chart.Chart{Notes: []chart.Note{note(s+sixteenth, chart.Snare)}, LeftOut: snare.Notes},
			[]step{hit}, grades{judge.Neutral, judge.Miss},
		},
		"the hi-hat hand may go on over a snare": {
			snare, []step{hit, {s + ms, press(chart.Ride)}}, grades{judge.Perfect, judge.Neutral},
		},
		"ride stands in for hi-hat": {hat, []step{{s, press(chart.Ride)}}, grades{judge.Perfect}},
		"two pads at once both count": {
			chart.Chart{Notes: []chart.Note{note(s, chart.HiHat), note(s, chart.Ride)}},
			[]step{{s, press(chart.Ride)}, {s, press(chart.HiHat)}}, grades{judge.Perfect, judge.Perfect},
		},
		"the pedal and its hi-hat note are never strays": {
			snare, []step{{0, kit.Gesture{Action: kit.Pedal, Lane: chart.HiHat}}, {0, doubted(chart.HiHat, kit.WithPedal)}, hit},
			grades{judge.Perfect},
		},
		"a doubted stroke on a note counts": {snare, []step{{s, doubted(chart.Snare, kit.Crosstalk)}}, grades{judge.Perfect}},
		"a sure stroke replaces a doubted one": {
			hat, []step{{s - 70*ms, doubted(chart.HiHat, kit.WithPedal)}, {s - 20*ms, press(chart.HiHat)}}, grades{judge.Perfect},
		},
		"a bounce is dropped": {snare, []step{hit, {s + 20*ms, doubted(chart.Snare, kit.Bounce)}}, grades{judge.Perfect}},
		"a withdrawn stray leaves no trace": {
			snare, []step{{s - 2*ms, press(chart.Tom1)}, hit, {s, kit.Gesture{Action: kit.Withdraw, Lane: chart.Tom1}}},
			grades{judge.Perfect},
		},
		"the strokes that pause are no strays": {
			snare, []step{hit, {3 * s, press(chart.Crash)}, {3 * s, press(chart.HiHat)}, {3 * s, kit.Gesture{Action: kit.Pause}}},
			grades{judge.Perfect},
		},
		"a withdrawn hit stands": {snare, []step{hit, {s, kit.Gesture{Action: kit.Withdraw, Lane: chart.Snare}}}, grades{judge.Perfect}},
		"keys are matched by pitch, however faint": {
			chart.Chart{Part: 1, Keyed: true, Notes: []chart.Note{{Time: s, Key: 60}, {Time: s, Key: 64}}},
			[]step{{s, kit.Gesture{Lane: kit.NoLane, Key: 60, Doubt: kit.Crosstalk}}, {s + ms, kit.Gesture{Lane: kit.NoLane, Key: 65}}},
			grades{judge.Perfect, judge.Miss, judge.Stray},
		},
	} {
		t.Run(name, func(t *testing.T) {
			j := newJudge(c.chart)
			for _, s := range c.steps {
				j.Play(s.at, s.gesture)
			}
			var got grades
			var tally judge.Tally
			for _, v := range j.Verdicts(0, time.Hour) {
				got = append(got, v.Grade)
				tally.Add(v.Grade)
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("grades %v, want %v", got, c.want)
			}
			if accuracy := j.Tally(time.Hour).Accuracy(); accuracy != tally.Accuracy() {
				t.Errorf("accuracy %v, but the verdicts give %v", accuracy, tally.Accuracy())
			}
		})
	}
}

func TestWindowsAreRealTimeAtAnySpeed(t *testing.T) {
	c := chart.Chart{Notes: []chart.Note{note(time.Second, chart.Kick)}}
	j := judge.New(&c, judge.Rules{Span: chart.Span{To: time.Minute, Passes: 1}, Speed: 0.5})
	if got := j.Play(time.Second+20*ms, press(chart.Kick)); got.Grade != judge.Good || got.Offset != 40*ms {
		t.Errorf("20 ms of song at half speed gave %v at %v, want Good at 40ms", got.Grade, got.Offset)
	}
}

func TestOpenHiHatIsJudgedOnlyWhenAsked(t *testing.T) {
	c := chart.Chart{Notes: []chart.Note{{Time: time.Second, Lane: chart.HiHat, Open: true}}}
	for asked, want := range map[bool]judge.Grade{false: judge.Perfect, true: judge.OK} {
		j := judge.New(&c, judge.Rules{Span: chart.Span{To: time.Minute, Passes: 1}, Speed: 1, JudgeOpen: asked})
		if got := j.Play(time.Second, press(chart.HiHat)).Grade; got != want {
			t.Errorf("JudgeOpen %v: grade %v, want %v", asked, got, want)
		}
	}
}

func TestAnEarlyStrokeCrossesALoopsSeam(t *testing.T) {
	c := chart.Chart{Notes: run(4, 500*ms, chart.Kick)}
	span := chart.Span{From: time.Second, To: 2 * time.Second, Passes: chart.Endless}
	j := judge.New(&c, judge.Rules{Span: span, Speed: 1})
	for beat := range 20 {
		j.Play(time.Second+time.Duration(beat)*500*ms-10*ms, press(chart.Kick))
	}
	if tally := j.Tally(11 * time.Second); tally.Perfect != 20 || tally.Accuracy() != 1 {
		t.Errorf("ten clean passes gave %+v", tally)
	}
	if got := j.AccuracyOf(11*time.Second, 12*time.Second); got != 0 {
		t.Errorf("a pass that was not played has accuracy %v", got)
	}
}

// A sloppy player on sixteenths at 140 BPM: an SD of 20 ms, and one stroke in twenty dropped.
func TestMeanOffsetIsTrueForASloppyPlayer(t *testing.T) {
	notes := run(600, sixteenth, chart.HiHat)
	worst := 0.0
	for seed := range uint64(40) {
		for _, bias := range []float64{-40, -20, 0, 20, 40} {
			random := rand.New(rand.NewPCG(seed, 1))
			j := newJudge(chart.Chart{Notes: notes})
			var played, judged []float64
			for _, n := range notes {
				if random.IntN(20) > 0 {
					played = append(played, bias+20*random.NormFloat64())
					j.Play(n.Time+time.Duration(played[len(played)-1]*float64(ms)), press(chart.HiHat))
				}
			}
			for _, v := range j.Verdicts(0, time.Hour) {
				if v.Grade.Hit() {
					judged = append(judged, float64(v.Offset)/float64(ms))
				}
			}
			worst = max(worst, math.Abs(mean(judged)-mean(played)))
		}
	}
	t.Logf("worst error of the mean: %.2f ms", worst)
	if worst > 3 {
		t.Errorf("the mean offset is off by %.2f ms, want 3 at most", worst)
	}
}

func TestSparseLanesSettleALeanOfOverHalfASixteenth(t *testing.T) {
	var c chart.Chart
	for i, n := range run(400, sixteenth, chart.HiHat) {
		c.Notes = append(c.Notes, n)
		if i%4 == 0 {
			c.Notes = append(c.Notes, note(n.Time, chart.Lane(i/4%2)))
		}
	}
	j := newJudge(c)
	var last judge.Outcome
	for _, n := range c.Notes[:len(c.Notes)-1] {
		last = j.Play(n.Time+65*ms, press(n.Lane))
	}
	if tally := j.Tally(0); last.Offset != 65*ms || tally.Strays > 2 {
		t.Errorf("a player 65 ms late reads as %v, with %d strays", last.Offset, tally.Strays)
	}
}

func TestFlailingScoresUnderHalf(t *testing.T) {
	var c chart.Chart
	for _, n := range run(560, sixteenth, chart.HiHat) {
		c.Notes = append(c.Notes, n, note(n.Time, chart.Kick), note(n.Time, chart.Snare))
	}
	j := newJudge(c)
	for at := time.Second; at < 61*time.Second; at += 50 * ms {
		for lane := range chart.NumLanes {
			j.Play(at, press(lane))
		}
	}
	if got := j.Tally(time.Hour).Accuracy(); got >= 0.5 {
		t.Errorf("striking every pad 20 times a second scores %.2f", got)
	}
}

func TestJudgingAllocatesNothing(t *testing.T) {
	notes := run(300, sixteenth, chart.Snare)
	j, next := newJudge(chart.Chart{Notes: notes}), 0
	allocations := testing.AllocsPerRun(200, func() {
		j.Play(notes[next].Time, press(chart.Snare))
		j.Tally(notes[next].Time)
		next++
	})
	if allocations > 0 {
		t.Errorf("a stroke allocates %v times", allocations)
	}
}

func TestStreakMultipliesTheScore(t *testing.T) {
	var tally judge.Tally
	for range 50 {
		tally.Add(judge.Perfect)
	}
	tally.Add(judge.Stray)
	tally.Add(judge.Good)
	if want := 1000 + 2000 + 3000 + 20*400 + 75; tally.Score != want || tally.Longest != 50 || tally.Streak != 1 {
		t.Errorf("tally %+v, want score %d", tally, want)
	}
}

func mean(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}
