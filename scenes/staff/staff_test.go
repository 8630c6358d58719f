package staff

import (
	"math"
	"slices"
	"strings"
	"testing"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/library"
	"drumhero/game/round"
	"drumhero/internal/check"
	"drumhero/scenes/ui"
)

func lesson(t *testing.T, name string) (*chart.Chart, chart.Grid) {
	s, err := library.OpenUncorrected(nil, name, nil)
	check.OK(t, err)
	return s.Chart(chart.Options{Level: chart.Expert}), s.Grid()
}

func newCanvas() *ui.Canvas {
	c := &ui.Canvas{Transcript: new(ui.Transcript)}
	c.Reset(1280, 720, 1)
	return c
}

func TestAPatternShowsItsStickingAndCounting(t *testing.T) {
	notes, grid := lesson(t, "paradiddles")
	c := newCanvas()
	NewPattern(notes, grid, []int{14}, func(*chart.Note) bool { return false }).Draw(c, c.Bounds(), -1)
	var sticking, counting strings.Builder
	for _, text := range c.Transcript.Texts {
		switch {
		case text.Text == "R" || text.Text == "L":
			sticking.WriteString(text.Text)
		case len(text.Text) == 1:
			counting.WriteString(text.Text)
		}
	}
	check.Same(t, sticking.String(), "RLRRLRLLRLRRLRLL")
	if !strings.HasSuffix(counting.String(), "1e&a2e&a3e&a4e&a") {
		t.Errorf("the counting is %q", counting.String())
	}
}

func TestEachDownbeatMeetsTheLineOnEveryPassOfALoop(t *testing.T) {
	notes, grid := lesson(t, "backbeat")
	s := New(notes, grid, chart.Span{From: grid.BarTime(4), To: grid.BarTime(6), Passes: chart.Endless})
	for pass := range 3 {
		for bar, number := range map[int]string{4: "5", 5: "6"} {
			c := newCanvas()
			s.Draw(c, c.Bounds(), &round.View{Pass: pass, Beat: float64(grid.Bars[bar].First)})
			atLine := func(text ui.DrawnText) bool {
				return text.Text == number && math.Abs(float64(text.Box.Center().X+barLead*s.space-s.origin.X)) < 1
			}
			if !slices.ContainsFunc(c.Transcript.Texts, atLine) {
				t.Errorf("on pass %d, bar %s is not at the line", pass, number)
			}
		}
	}
}

func TestAHeadTakesItsGradesColorOnItsOwnPassAlone(t *testing.T) {
	note := &chart.Note{Lane: chart.Snare}
	s := Staff{v: &round.View{Notes: []round.Note{{Note: note, Grade: judge.Miss}}}}
	check.Same(t, s.colorOf(note, 0), ui.GradeColor(judge.Miss))
	check.Same(t, s.colorOf(note, 1), ui.White)
}
