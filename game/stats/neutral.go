package stats

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/take"
)

// Counts sums up a take's verdicts in a sentence, with the neutral strokes apart from the strays.
func Counts(n judge.Tally) string {
	counts := fmt.Sprintf("%d perfect, %d good, %d OK, %d missed and %d extra.",
		n.Perfect, n.Good, n.OK, n.Missed, n.Strays)
	if n.Neutral > 0 {
		counts += fmt.Sprintf(" %d more cost nothing.", n.Neutral)
	}
	return counts
}

// excuseThings names one stroke of each kind of neutral stroke.
var excuseThings = [judge.NumExcuses]string{
	judge.NoExcuse: "stroke", judge.SongsOwn: "harder note", judge.KeepingTime: "time stroke",
	judge.GraceNote: "flam", judge.GhostNote: "ghost note", judge.SecondCymbal: "second cymbal",
	judge.FreeFill: "fill stroke", judge.LastDownbeat: "closing stroke",
}

// Additions says what a player added to a take that had no fault: its two commonest kinds of neutral stroke.
func Additions(t *take.Take) string {
	type kind struct {
		thing string
		count int
	}
	kinds := make([]kind, judge.NumExcuses)
	for _, v := range t.Verdicts {
		if v.Grade == judge.Neutral {
			kinds[v.Excuse] = kind{excuseThings[v.Excuse], kinds[v.Excuse].count + 1}
		}
	}
	slices.SortStableFunc(kinds, func(a, b kind) int { return cmp.Compare(b.count, a.count) })
	var named []string
	for _, k := range kinds[:2] {
		if k.count > 0 {
			named = append(named, count(k.count, k.thing))
		}
	}
	if len(named) == 0 {
		return "Nothing missed, and nothing added."
	}
	return "Nothing missed, and your " + strings.Join(named, " and ") + " cost nothing."
}

// looseGhostNotes compares the timing of the ghost notes that a player added with that of the notes that were hit.
func looseGhostNotes(t *take.Take) (Advice, bool) {
	const isGhost = judge.GhostNote
	timed := slices.DeleteFunc(slices.Clone(t.Verdicts), func(v judge.Verdict) bool {
		return !v.Grade.Hit() && v.Excuse != isGhost
	})
	for i := range timed {
		timed[i].Grade = judge.Perfect // Only hits are timed by gap.
	}
	by, ok := gap(timed, func(v judge.Verdict) bool { return v.Excuse == isGhost })
	advice := timingAdvice(by, either(by, "your ghost notes rush", "your ghost notes drag"),
		fmt.Sprintf("They cost no points, but sit %.0f ms %s your other strokes. Count the sixteenths aloud.",
			Milliseconds(by.Abs()), either(by, "ahead of", "behind")))
	// They are no fault, so they are no reason for the feel, and any real fault comes first.
	advice.Timing, advice.weight = false, min(advice.weight, Milliseconds(audibleBias-time.Millisecond))
	return advice, ok
}

// loudGhostNotes reports whether most strays were softer than the hits on their drums, but not by enough to be neutral.
func loudGhostNotes(t *take.Take) bool {
	const softer = 0.85
	var hits [chart.NumLanes + 1]struct{ sum, count float64 }
	for _, v := range t.Verdicts {
		if v.Grade.Hit() {
			hits[v.Lane].sum += float64(v.Played)
			hits[v.Lane].count++
		}
	}
	soft := 0
	for _, v := range t.Verdicts {
		usual := hits[v.Lane].sum / max(hits[v.Lane].count, 1)
		if v.Grade == judge.Stray && v.Played > 0 && float64(v.Played) < softer*usual {
			soft++
		}
	}
	return 3*soft >= 2*t.Tally.Strays && soft > 0
}
