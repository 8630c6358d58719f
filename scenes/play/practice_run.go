package play

import (
	"drumhero/game/chart"
	"drumhero/game/practice"
	"drumhero/game/round"
	"drumhero/game/take"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// A practiceRun follows a loop that is being played: it shows how each pass went, and lets the trainer raise the speed.
type practiceRun struct {
	from    *practiceScreen
	trainer round.Trainer
	// screen is the one that passes, the latest accuracies of done in all, were played on.
	screen *Screen
	passes [5]float64
	done   int
}

func (p *practiceScreen) start(a *shell.App) {
	seat := p.seat
	seat.Options.Resting = p.spot.Resting & p.chart().Lanes
	setup := NewSetup(a, p.song, seat)
	setup.Mode, setup.Speed, setup.Click, setup.Guide = take.Practice, p.spot.Speed, p.aids.Click(), float32(p.aids.Guide)
	setup.Span = chart.Span{From: p.bars[p.spot.First-1], To: p.bars[p.spot.Last], Passes: 1}
	setup.Menu = func(a *shell.App, play *Screen, area *ui.Rect) {
		if a.UI.Button(area.NextRow(48), "Change the bars or the speed") {
			play.end(a, func([]*take.Take) { a.Pop() })
		}
	}
	if p.aids.Loop {
		run := &practiceRun{from: p, trainer: p.aids.Trainer()}
		setup.Span.Passes, setup.Overlay = chart.Endless, run.frame
	}
	Start(a, setup)
}

func (r *practiceRun) frame(a *shell.App, play *Screen, area ui.Rect) {
	v := &play.seats[0].view
	if r.screen != play {
		r.screen, r.done = play, 0
	}
	if v.PassesDone > r.done {
		copy(r.passes[1:], r.passes[:])
		r.passes[0], r.done = v.LastPass, v.PassesDone
	}
	next, earned := r.trainer.Next(v)
	r.draw(a.UI, area.CutLeft(190), v, next, play.seats[0].staff != nil || a.UI.Narrow())
	if earned && !play.ended && !play.paused {
		r.from.spot.Speed = next
		r.from.save(a)
		faster := play.setup
		faster.Speed = next
		play.Restart(a, faster)
		a.UI.Toast(a.UI.Join("Clean! Now at ", a.UI.Percent(next, 0)), ui.Green)
	}
}

// draw lists the latest passes, or with little room only the last.
func (r *practiceRun) draw(u *ui.UI, area ui.Rect, v *round.View, next float64, brief bool) {
	shown := min(r.done, len(r.passes))
	if brief {
		shown = min(shown, 1)
	}
	for i, accuracy := range r.passes[:shown] {
		row, col, opacity := area.CutTop(38), ui.Accent, 1-0.16*float32(i)
		if accuracy >= round.CleanAccuracy {
			col = ui.Green
		}
		u.Progress(row.CutBottom(12).Inset(0, 4), float32(accuracy), col.Fade(opacity))
		u.Text(row, u.Join("Pass ", u.Int(r.done-i)), ui.Small.Sized(15).In(ui.Muted.Fade(opacity)))
		u.Text(row, u.Accuracy(accuracy, 0), ui.Heading.In(col.Fade(opacity)).Right())
	}
	if next > v.Speed && !brief {
		row := area.CutTop(32)
		for pass := range practice.CleanPasses {
			col := ui.Edge
			if pass < v.CleanPasses {
				col = ui.Green
			}
			u.Circle(row.CutLeft(18).At(0.33, 0.5), 6, col)
		}
		u.Text(row, u.Join("clean passes to ", u.Percent(next, 0)), ui.Small)
	}
}
