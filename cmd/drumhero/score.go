package main

import (
	"fmt"
	"io"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/practice"
	"drumhero/game/stats"
	"drumhero/game/take"
)

type scoreCmd struct {
	takeArgs
	jsonFlag
}

type scoreReport struct {
	Notes    int     `json:"notes"`
	Hit      int     `json:"hit"`
	Missed   int     `json:"missed"`
	Stray    int     `json:"stray"`
	Neutral  int     `json:"neutral"`
	Accuracy float64 `json:"accuracy"`
	// Mean and SD are null when nothing was hit.
	Mean *float64 `json:"mean_ms"`
	SD   *float64 `json:"sd_ms"`
	// Passed is given only for a lesson.
	Passed *bool `json:"passed,omitempty"`
}

func (c scoreCmd) Run() error {
	s, t, _, err := c.open()
	if err != nil {
		return err
	}
	if t.Part == chart.Drums && t.Snapshot != nil && t.Snapshot.Asked == 0 {
		complain(noDrums(s))
	}
	return c.print(scoreOf(t))
}

func scoreOf(t *take.Take) scoreReport {
	tally := t.Tally
	r := scoreReport{
		Notes: tally.Notes(), Hit: tally.Hits(), Missed: tally.Missed, Stray: tally.Strays, Neutral: tally.Neutral,
		Accuracy: rounded(tally.Accuracy(), 6),
	}
	if timing, ok := stats.Timing(t.Verdicts); ok {
		r.Mean, r.SD = new(rounded(stats.Milliseconds(timing.Mean), 3)), new(rounded(stats.Milliseconds(timing.SD), 3))
	}
	if practice.IsLesson(t.Track) {
		attempt, _ := practice.AttemptOf(t.Header)
		r.Passed = &attempt.Passed
	}
	return r
}

func (r scoreReport) text(w io.Writer) {
	fmt.Fprintf(w, "Accuracy\t%.1f%%\n", 100*judge.RoundDown(r.Accuracy, 1))
	fmt.Fprintf(w, "Notes\t%d\nHit\t%d\nMissed\t%d\nStray\t%d\nNeutral\t%d\n", r.Notes, r.Hit, r.Missed, r.Stray, r.Neutral)
	if r.Mean != nil {
		fmt.Fprintf(w, "Mean offset\t%+.1f ms (early is negative)\nSpread\t%.1f ms\n", *r.Mean, *r.SD)
	}
	if r.Passed != nil {
		fmt.Fprintf(w, "Passed\t%t\n", *r.Passed)
	}
}
