package play

import (
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/song"
	"drumhero/internal/check"
	"drumhero/scenes/shell"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/ui"
)

func editedBars(p *Screen) (bars []int) {
	s := p.Config().Song
	for _, n := range s.Chart(p.Config().Seats[0].Options).Notes {
		if n.Edited && n.Added {
			bars = append(bars, s.Grid().BarAt(n.Time))
		}
	}
	return bars
}

func TestABarThatIsFixedInAPauseIsPlayedAtOnce(t *testing.T) {
	for name, start := range map[string]func(*shell.App, *song.Song, chart.Level){"play": Song, "practice": PracticeSong} {
		t.Run(name, func(t *testing.T) {
			d := shelltest.New(t)
			start(d.App, shelltest.BeatSong(t, "Beat", 0, 4), chart.Expert)
			d.Settle()
			if name == "practice" {
				d.Choose("Start")
			}
			first := shelltest.Top[*Screen](d)
			for first.View(0).Time < 2*time.Second {
				d.Step()
			}
			d.Press(ui.Back)
			d.Choose(fixLabel)
			d.Press(ui.Back)
			check.Same(t, shelltest.Top[*Screen](d) == first && first.Paused(), true)

			d.Choose(fixLabel)
			d.Press(ui.Choose, ui.Back, ui.Choose)
			d.Settle()
			check.Same(t, editedBars(shelltest.Top[*Screen](d)), []int{1})
		})
	}
}

func TestPracticeFixesItsFirstBarAndKeepsItsPlan(t *testing.T) {
	d := shelltest.New(t)
	PracticeSong(d.App, shelltest.BeatSong(t, "Beat", 0, 4), chart.Expert)
	d.Settle()
	d.Choose("First bar")
	d.Choose(fixLabel)
	d.Press(ui.Choose, ui.Back, ui.Choose)
	d.Choose("Start")
	p := shelltest.Top[*Screen](d)
	check.Same(t, []any{editedBars(p), p.Config().Span.From}, []any{[]int{1}, 1920 * time.Millisecond})
}
