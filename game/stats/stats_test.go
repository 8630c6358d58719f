package stats_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/stats"
	"drumhero/game/take"
	"drumhero/internal/check"
)

const ms = time.Millisecond

// habit changes a stroke of a bar, counted from 0, before it is graded.
type habit func(bar int, v *judge.Verdict)

// groove returns so many bars of a rock beat, with a tom fill in every eighth, played with 10 ms of scatter.
func groove(seed uint64, bars int, habits ...habit) *take.Take {
	r := rand.New(rand.NewPCG(seed, 0))
	t := &take.Take{Header: take.Header{
		Started: time.Date(2026, 3, 4, 20, 0, 0, 0, time.FixedZone("", 3600)), Song: "song", Title: "Groove",
		Speed: 1, To: time.Duration(bars) * 2 * time.Second, Passes: 1, Finished: true, Played: time.Minute,
	}}
	for bar := range bars {
		t.Bars = append(t.Bars, time.Duration(bar)*2*time.Second)
		for eighth := range 8 {
			lanes := [][]chart.Lane{{chart.HiHat, chart.Kick}, {chart.HiHat}, {chart.HiHat, chart.Snare}, {chart.HiHat}}[eighth%4]
			if bar%8 == 7 {
				lanes = []chart.Lane{chart.Tom1 + chart.Lane(eighth/3)}
			}
			for _, lane := range lanes {
				written := uint8(110 - 40*(eighth%2))
				v := judge.Verdict{
					Time: t.Bars[bar] + time.Duration(eighth)*250*ms, Lane: lane,
					Offset: time.Duration(r.NormFloat64() * 1e7), Written: written, Played: written - 5 + uint8(r.IntN(11)),
				}
				for _, h := range habits {
					h(bar, &v)
				}
				v.Grade = judge.Standard.Windows().Grade(v.Offset)
				if v.Grade == judge.Miss {
					v.Offset, v.Played = 0, 0
				}
				t.Verdicts = append(t.Verdicts, v)
				t.Tally.Add(v.Grade)
			}
		}
	}
	t.Bars = append(t.Bars, t.To)
	return t
}

func always(by time.Duration) habit { return func(_ int, v *judge.Verdict) { v.Offset += by } }

func onLane(lane chart.Lane, by time.Duration) habit {
	return func(_ int, v *judge.Verdict) {
		if v.Lane == lane {
			v.Offset += by
		}
	}
}

func inBars(first, last int, by time.Duration) habit {
	return func(bar int, v *judge.Verdict) {
		if bar >= first && bar <= last {
			v.Offset += by
		}
	}
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestTimingAgreesWithGonum(t *testing.T) {
	played := groove(1, 32, always(-7*ms), inBars(3, 3, time.Second))
	var offsets []float64
	for _, v := range played.Verdicts {
		if v.Grade != judge.Miss {
			offsets = append(offsets, float64(v.Offset))
		}
	}
	got, _ := stats.Timing(played.Verdicts)
	mean, sd := stat.MeanStdDev(offsets, nil)
	check.Same(t, got.Count, len(offsets))
	near(t, "mean", float64(got.Mean), mean, 1)
	near(t, "SD", float64(got.SD), sd, 1)

	// Lane by lane and merged again, the figures are the same.
	total, _ := stats.Total([]take.Summary{played.Summary()}, stats.Filter{Lanes: chart.AllLanes}).Timing()
	near(t, "merged mean", float64(total.Mean), mean, 1)
	near(t, "merged SD", float64(total.SD), sd, 1)
}

func TestNoHitsGiveNoValue(t *testing.T) {
	for _, played := range []*take.Take{{}, groove(1, 8, always(time.Second))} {
		_, timing := stats.Timing(played.Verdicts)
		_, dynamics := stats.Dynamics(played.Verdicts)
		_, offset := stats.SteadyOffset(played)
		_, weakest := stats.Weakest(played)
		check.Same(t, []bool{timing, dynamics, offset, weakest}, make([]bool, 4))
		check.Same(t, stats.Advise(played), nil)
	}
}

func TestAdviceNamesTheHabit(t *testing.T) {
	fills := func(bar int, v *judge.Verdict) { v.Offset -= time.Duration(bar%8/7) * 25 * ms }
	for brief, h := range map[string]habit{
		"you tend to drag":         always(15 * ms),
		"you rush in fills":        fills,
		"you rush on the kick":     onLane(chart.Kick, -20*ms),
		"you push ahead as you go": inBars(32, 63, -14*ms),
		"watch the snare":          onLane(chart.Snare, time.Second),
		"bring out the accents":    func(_ int, v *judge.Verdict) { v.Played = 100 },
	} {
		if advice := stats.Advise(groove(1, 64, h)); len(advice) == 0 || advice[0].Brief != brief {
			t.Errorf("want %q first, got %v", brief, advice)
		}
		if advice := stats.Advise(groove(1, 1, h)); len(advice) > 0 {
			t.Errorf("one bar supports %v", advice)
		}
	}
}

func TestAnEvenPlayerIsToldNothing(t *testing.T) {
	for seed := range uint64(100) {
		played := groove(seed, 8+int(seed))
		check.Same(t, stats.Advise(played), nil)
		if s, ok := stats.Weakest(played); ok {
			t.Errorf("seed %d: %s", seed, s.Headline())
		}
	}
}

func TestWeakest(t *testing.T) {
	s, _ := stats.Weakest(groove(1, 64, inBars(20, 22, -45*ms), inBars(23, 23, time.Second), inBars(50, 50, 45*ms)))
	check.Same(t, s.Headline(), "Bars 21–24 cost you the most")
	check.Same(t, s.Detail(), "There you played 45 ms early and missed 8 notes.")
	check.Same(t, []time.Duration{s.From, s.To}, []time.Duration{40 * time.Second, 48 * time.Second})

	loop := groove(1, 16, inBars(14, 14, time.Second)) // four passes of four bars
	loop.To, loop.Passes = 8*time.Second, 4
	s, _ = stats.Weakest(loop)
	check.Same(t, s.Label(), "bar 3")
}

func TestSteadyOffset(t *testing.T) {
	offset, _ := stats.SteadyOffset(groove(1, 16, always(40*ms)))
	near(t, "offset", stats.Milliseconds(offset), 40, 2)
	for name, played := range map[string]*take.Take{
		"small": groove(1, 16, always(10*ms)), "short": groove(1, 2, always(40*ms)), "drifting": groove(1, 16, inBars(6, 15, 60*ms)),
	} {
		if offset, ok := stats.SteadyOffset(played); ok {
			t.Errorf("%s: offered %v", name, offset)
		}
	}
}

func TestDynamics(t *testing.T) {
	followed, _ := stats.Dynamics(groove(1, 16, func(_ int, v *judge.Verdict) { v.Played = v.Written/2 + 8*uint8(v.Lane) }).Verdicts)
	near(t, "with pads of different loudness", followed, 1, 1e-9)
	_, keys := stats.Dynamics(groove(1, 16, func(_ int, v *judge.Verdict) { v.Played = 0 }).Verdicts)
	_, flat := stats.Dynamics(groove(1, 16, func(_ int, v *judge.Verdict) { v.Written = 96 }).Verdicts)
	check.Same(t, keys || flat, false)
}

func TestByDrum(t *testing.T) {
	var got []string
	for _, d := range stats.ByDrum(groove(1, 8, func(_ int, v *judge.Verdict) { v.Offset = time.Duration(v.Lane) * -100 * ms })) {
		got = append(got, d.Label)
		want := map[string]int{"Kick": stats.Bins / 2, "Snare": 0}
		if bin, hit := want[d.Label]; hit {
			check.Same(t, d.Histogram.Counts[bin], 14)
		} else {
			check.Same(t, d.Timing, stats.Spread{})
		}
	}
	check.Same(t, got, []string{"Hi-hat", "Snare", "Kick", "Toms"})
}

func TestWeekly(t *testing.T) {
	zone := time.FixedZone("", -8*3600)
	var history []take.Summary
	add := func(day, hour int, mode take.Mode, h habit) {
		played := groove(uint64(day), 64, h)
		played.ID, played.Mode, played.Started = string(rune('a'+len(history))), mode, time.Date(2026, 3, day, hour, 0, 0, 0, zone)
		history = append(history, played.Summary())
	}
	add(2, 0, take.Play, always(40*ms))       // a Monday
	add(8, 23, take.Practice, always(-40*ms)) // its Sunday night, though Monday in UTC
	add(10, 9, take.Autoplay, always(0))
	add(16, 9, take.Jam, always(0))
	add(23, 9, take.Play, always(0))

	weeks := stats.Weekly(history, stats.Filter{}, time.Date(2026, 3, 25, 0, 0, 0, 0, zone), 12)
	var minutes []time.Duration
	for _, w := range weeks {
		minutes = append(minutes, w.Played/time.Minute)
	}
	check.Same(t, minutes, []time.Duration{2, 0, 1, 1})
	check.Same(t, weeks[0].Start, time.Date(2026, 3, 2, 0, 0, 0, 0, zone))
	spread, _ := weeks[0].Timing()
	near(t, "steadiness within takes", stats.Milliseconds(spread.SD), 10, 0.5)
	_, jamCounts := weeks[2].Accuracy()
	check.Same(t, jamCounts, false)
	check.Same(t, stats.Total(history, stats.Filter{Lanes: 1 << chart.Ride}).Takes, 0)
	check.Same(t, stats.Songs(history), []stats.PlayedSong{{Song: "song", Title: "Groove", Takes: 4}})

	standing := stats.Compare(history, history[4].Header)
	check.Same(t, standing.NewBest, true)
	check.Same(t, standing.Best.ID, "a")
	check.Same(t, stats.Compare(slices.Clone(history), history[1].Header).NewBest, false)
}
