package stats_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/stats"
	"drumhero/game/take"
	"drumhero/internal/check"
)

// adding returns a take with so many more strokes on the snare, one a second.
func adding(t *take.Take, count int, v judge.Verdict) *take.Take {
	for i := range count {
		v.Time, v.Lane = time.Duration(i)*time.Second+125*ms, chart.Snare
		t.Verdicts = append(t.Verdicts, v)
		t.Tally.Add(v.Grade)
	}
	return t
}

func TestAdviceKnowsNeutralStrokesFromStrays(t *testing.T) {
	ghost := judge.Verdict{Grade: judge.Neutral, Excuse: judge.GhostNote, Played: 30}
	rushed := ghost
	rushed.Offset = -25 * ms
	for want, played := range map[string]*take.Take{
		"":                     adding(groove(1, 32), 64, ghost),
		"sit 25 ms ahead":      adding(groove(1, 32), 64, rushed),
		"Play them softer":     adding(groove(1, 32), 64, judge.Verdict{Grade: judge.Stray, Played: 80}),
		"Another 9 fitted the": adding(adding(groove(1, 32), 9, ghost), 64, judge.Verdict{Grade: judge.Stray, Played: 120}),
	} {
		advice := stats.Advise(played)
		if len(advice) != min(len(want), 1) || want != "" && !strings.Contains(advice[0].Detail, want) {
			t.Errorf("the advice is %+v, want %q", advice, want)
		}
	}
}

func TestNeutralStrokesAreCountedApartAndMoveNoFigure(t *testing.T) {
	plain := groove(2, 8)
	played := adding(groove(2, 8), 5, judge.Verdict{Grade: judge.Neutral, Excuse: judge.GraceNote, Offset: -30 * ms})
	played = adding(played, 9, judge.Verdict{Grade: judge.Neutral, Excuse: judge.GhostNote, Offset: 40 * ms})
	want, _ := stats.Timing(plain.Verdicts)
	got, _ := stats.Timing(played.Verdicts)
	check.Same(t, got, want)
	check.Same(t, stats.Additions(played), "Nothing missed, and your 9 ghost notes and 5 flams cost nothing.")
	check.Same(t, stats.Counts(judge.Tally{Perfect: 7, Missed: 89, Neutral: 14}),
		"7 perfect, 0 good, 0 OK, 89 missed and 0 extra. 14 more cost nothing.")
}

func TestBestMeansTheSameOnTheResultsAndInAnExport(t *testing.T) {
	var history []take.Summary
	for i, n := range []judge.Tally{{Perfect: 70, Missed: 30, Score: 22000}, {Perfect: 90, Missed: 10, Score: 9000}, {Perfect: 78, Missed: 22, Score: 25200}} {
		played := groove(3, 1).Summary()
		played.ID, played.Chart, played.Tally = string(rune('a'+i)), 1, n
		played.Started = played.Started.Add(time.Duration(i) * time.Hour)
		history = append(history, played)
	}
	guest := history[2]
	guest.ID, guest.Guest, guest.Tally = "d", true, judge.Tally{Perfect: 100}
	history = append(history, guest)

	var newBests []bool
	for _, s := range history {
		newBests = append(newBests, stats.Compare(history, s.Header).NewBest)
	}
	check.Same(t, newBests, []bool{true, true, false, false})
	check.Same(t, stats.Total(history, stats.Filter{}).Played, 3*time.Minute)

	var csv strings.Builder
	check.OK(t, stats.WriteTakes(&csv, stats.CSV, history))
	rows := strings.Split(csv.String(), "\n")
	best := slices.DeleteFunc(rows, func(row string) bool { return !strings.HasSuffix(row, ",true,") })
	if len(best) != 1 || !strings.HasPrefix(best[0], "b,") {
		t.Errorf("the export's best takes are %q", best)
	}
}
