package stats

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/game/take"
)

// Advice is one thing that a take shows, and what to do about it.
type Advice struct {
	// Brief fits under a figure: "you rush in fills". Detail is a sentence or two.
	Brief, Detail string
	// Timing reports that it is about rushing or dragging.
	Timing bool
	// weight is roughly the error that it stands for, in milliseconds.
	weight float64
}

// audibleGap is the smallest difference between two groups of strokes that is worth a word.
const audibleGap = 8 * time.Millisecond

// Advise returns what the take has enough strokes to show, the weightiest first. It may be nothing.
func Advise(t *take.Take) []Advice {
	if t.Mode == take.Autoplay {
		return nil
	}
	rules := []func(*take.Take) (Advice, bool){overallBias, drift, flatDynamics, tooManyStrays}
	if t.Part == chart.Drums {
		rules = append(rules, fills, biasedDrum, missedDrum, looseGhostNotes)
	}
	var advice []Advice
	for _, rule := range rules {
		if a, ok := rule(t); ok {
			advice = append(advice, a)
		}
	}
	slices.SortStableFunc(advice, func(a, b Advice) int { return cmp.Compare(b.weight, a.weight) })
	return advice
}

// gap returns how much later some hits are than the rest, if both are many and the difference is beyond chance.
func gap(verdicts []judge.Verdict, some func(judge.Verdict) bool) (time.Duration, bool) {
	these, _ := TimingOf(sum(verdicts, some))
	rest, _ := TimingOf(sum(verdicts, func(v judge.Verdict) bool { return !some(v) }))
	if min(these.Count, rest.Count) < enoughHits {
		return 0, false
	}
	by := these.Mean - rest.Mean
	return by, by.Abs() >= audibleGap && float64(by.Abs()) >= sure*math.Hypot(these.uncertainty(), rest.uncertainty())
}

func timingAdvice(by time.Duration, brief, detail string) Advice {
	return Advice{Brief: brief, Detail: detail, Timing: true, weight: Milliseconds(by.Abs())}
}

func overallBias(t *take.Take) (Advice, bool) {
	s, _ := Timing(t.Verdicts)
	feel, _ := s.Feel()
	return timingAdvice(s.Mean, either(s.Mean, "you tend to rush", "you tend to drag"),
		fmt.Sprintf("Your strokes land %s on average. Try it with the click, and bury the click under your stroke.",
			earlyOrLate(s.Mean))), feel != OnTheBeat
}

func drift(t *take.Take) (Advice, bool) {
	if len(t.Verdicts) == 0 {
		return Advice{}, false
	}
	half := t.Verdicts[len(t.Verdicts)/2].Time
	by, ok := gap(t.Verdicts, func(v judge.Verdict) bool { return v.Time >= half })
	return timingAdvice(by, either(by, "you push ahead as you go", "you fall back as you go"),
		fmt.Sprintf("Your second half was %.0f ms %s than your first. Stay loose, and keep counting.",
			Milliseconds(by.Abs()), either(by, "earlier", "later"))), ok
}

// fills compares the bars that have toms in them with the rest, where those are the exception.
func fills(t *take.Take) (Advice, bool) {
	filled := make([]bool, len(t.Bars))
	for _, v := range t.Verdicts {
		if bar, ok := BarOf(t, v); ok && v.Lane.Tom() && v.Written > 0 {
			filled[bar] = true
		}
	}
	inFill := func(v judge.Verdict) bool {
		bar, ok := BarOf(t, v)
		return ok && filled[bar]
	}
	by, ok := gap(t.Verdicts, inFill)
	rare := 2*sum(t.Verdicts, inFill).Tally().Notes() < sum(t.Verdicts, nil).Tally().Notes()
	return timingAdvice(by, either(by, "you rush in fills", "you drag in fills"),
		fmt.Sprintf("Bars with a fill were %.0f ms %s than your groove. Loop one slowly, and count through it.",
			Milliseconds(by.Abs()), either(by, "earlier", "later"))), ok && rare
}

// biasedDrum finds the drum that is furthest from the others, of those that are also further from the beat.
func biasedDrum(t *take.Take) (worst Advice, found bool) {
	for _, drum := range Drums {
		own, _ := TimingOf(sum(t.Verdicts, drum.played))
		by, ok := gap(t.Verdicts, drum.played)
		name := strings.ToLower(drum.Label)
		a := timingAdvice(by, fmt.Sprintf("you %s on the %s", either(by, "rush", "drag"), name),
			fmt.Sprintf("You play the %s %.0f ms %s the rest of the kit. Slow down until they land together.",
				name, Milliseconds(by.Abs()), either(by, "ahead of", "behind")))
		if ok && own.Mean.Abs() > (own.Mean-by).Abs() && a.weight > worst.weight {
			worst, found = a, true
		}
	}
	return worst, found
}

// missedDrum finds a drum that was missed a quarter of the time, and three times as often as the others.
func missedDrum(t *take.Take) (worst Advice, found bool) {
	all := sum(t.Verdicts, nil).Tally()
	for _, drum := range Drums {
		own := sum(t.Verdicts, drum.played).Tally()
		if min(own.Notes(), all.Notes()-own.Notes()) < enoughHits {
			continue
		}
		share := float64(own.Missed) / float64(own.Notes())
		others := float64(all.Missed-own.Missed) / float64(all.Notes()-own.Notes())
		if name := strings.ToLower(drum.Label); share >= 0.25 && share >= 3*others && 100*share > worst.weight {
			found, worst = true, Advice{
				Brief: "watch the " + name,
				Detail: fmt.Sprintf("You missed %d of %d notes on the %s. In Practice, rest the other lanes and play it alone.",
					own.Missed, own.Notes(), name),
				weight: 100 * share,
			}
		}
	}
	return worst, found
}

func tooManyStrays(t *take.Take) (Advice, bool) {
	all := sum(t.Verdicts, nil).Tally()
	share := float64(all.Strays) / float64(max(all.Notes(), 1))
	wayOut := "Try it slower in Practice."
	switch {
	case t.Part == chart.Drums && loudGhostNotes(t):
		wayOut = "Ghost notes? Play them softer still, and they are free."
	case all.Neutral == 1:
		wayOut = "One more fitted the music, and was free."
	case all.Neutral > 1:
		wayOut = fmt.Sprintf("Another %d fitted the music, and were free.", all.Neutral)
	case t.Source == kit.MIDI:
		wayOut = "Not yours? Test the pads in Settings."
	}
	return Advice{
		Brief:  "too many extra strokes",
		Detail: fmt.Sprintf("%d strokes had no note, and each costs as much as a miss. %s", all.Strays, wayOut),
		weight: 100 * share,
	}, all.Notes() >= enoughHits && all.Strays >= enoughHits && share >= 0.15
}

func flatDynamics(t *take.Take) (Advice, bool) {
	followed, ok := Dynamics(t.Verdicts)
	return Advice{
		Brief: "bring out the accents",
		Detail: "This part has loud and soft notes, and your strokes did not follow them. " +
			"Keep the stick low for the small ones.",
		weight: Milliseconds(audibleBias),
	}, ok && followed < 0.3
}
