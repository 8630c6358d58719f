package main

import (
	"fmt"
	"io"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/practice"
	"drumhero/game/skill"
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
	// Passed and Skills are given only for a lesson.
	Passed *bool         `json:"passed,omitempty"`
	Skills []skillReport `json:"skills,omitempty"`
}

type skillReport struct {
	Name string `json:"name"`
	// Score is null where the take cannot show the skill.
	Score *float64 `json:"score"`
	Mark  float64  `json:"mark"`
}

func skillsOf(attempt practice.Attempt) (reports []skillReport) {
	if attempt.Lesson == nil {
		return nil
	}
	for i, tested := range attempt.Lesson.Skills {
		report := skillReport{Name: tested.Name, Mark: tested.Mark}
		if attempt.Scores[i].Tested {
			report.Score = new(rounded(attempt.Scores[i].Value, 6))
		}
		reports = append(reports, report)
	}
	return reports
}

func (c scoreCmd) Run(who playerFlag) error {
	s, t, _, err := c.open(who)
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
		attempt, _ := practice.AttemptOf(t)
		r.Passed, r.Skills = new(attempt.Standing >= skill.PassedEarlier), skillsOf(attempt)
	}
	return r
}

func (r scoreReport) text(w io.Writer) {
	fmt.Fprintf(w, "Accuracy\t%.1f%%\n", 100*judge.RoundDown(r.Accuracy, 1))
	fmt.Fprintf(w, "Notes\t%d\nHit\t%d\nMissed\t%d\nStray\t%d\nNeutral\t%d\n", r.Notes, r.Hit, r.Missed, r.Stray, r.Neutral)
	if r.Mean != nil {
		fmt.Fprintf(w, "Mean offset\t%+.1f ms (early is negative)\nSpread\t%.1f ms\n", *r.Mean, *r.SD)
	}
	for _, s := range r.Skills {
		score := "not shown"
		if s.Score != nil {
			score = fmt.Sprintf("%.0f%%", 100*judge.RoundDown(*s.Score, 0))
		}
		fmt.Fprintf(w, "%s\t%s (the mark is %.0f%%)\n", s.Name, score, 100*s.Mark)
	}
	if r.Passed != nil {
		fmt.Fprintf(w, "Passed\t%t\n", *r.Passed)
	}
}
