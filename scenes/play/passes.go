package play

import (
	"drumhero/game/practice"
	"drumhero/game/round"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// speedUp starts a loop again at the speed that its clean passes have earned.
func (p *Screen) speedUp(a *shell.App) {
	faster := p.setup
	faster.Speed = p.trainer.Next(faster.Speed)
	faster.practice.plan.Speed = faster.Speed
	faster.practice.save(a)
	p.passesKept, _ = p.trainer.Passes()
	p.Restart(a, faster)
	a.UI.Toast(a.UI.Join("Clean! Now at ", a.UI.Percent(faster.Speed, 0)), ui.Green)
}

// drawPasses lists a loop's latest passes, or with little room only the last.
func (p *Screen) drawPasses(u *ui.UI, area ui.Rect) {
	v := &p.seats[0].view
	brief := p.seats[0].staff != nil || u.Narrow()
	done, latest := p.trainer.Passes()
	if brief {
		latest = latest[:min(len(latest), 1)]
	}
	for i, accuracy := range latest {
		row, col, opacity := area.CutTop(38), ui.Accent, 1-0.16*float32(i)
		if accuracy >= round.CleanAccuracy {
			col = ui.Green
		}
		u.Progress(row.CutBottom(12).Inset(0, 4), float32(accuracy), col.Fade(opacity))
		u.Text(row, u.Join("Pass ", u.Int(done-i)), ui.Small.In(ui.Muted.Fade(opacity)))
		u.Text(row, u.Accuracy(accuracy, 0), ui.Heading.In(col.Fade(opacity)).Right())
	}
	next := p.trainer.Next(v.Speed)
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
