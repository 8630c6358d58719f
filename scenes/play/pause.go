package play

import (
	"drumhero/game/practice"
	"drumhero/game/session"
	"drumhero/game/take"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

const menuRowHeight = 48

// pause holds the round and opens the menu, with a reason if the player did not ask for it.
func (p *Screen) pause(a *shell.App, why string) {
	p.session.Pause(a.Now())
	if !p.paused {
		p.menu = ui.Scroll{}
	}
	p.paused, p.why = true, why
}

func (p *Screen) resume(a *shell.App) {
	p.paused = false
	p.session.Resume(a.Now())
}

func (p *Screen) drawMenu(a *shell.App) {
	u := a.UI
	body := u.Dialog("Paused", p.why, 460, min(p.menuHeight, u.Bounds().H-200))
	u.Scrolled(&p.menu, body.Inset(0, -4), func(area *ui.Rect) {
		top := area.CutTop(4).Bottom()
		p.menuRows(a, area)
		p.menuHeight = area.Y - top
		area.CutTop(4)
	})
	u.Hint(ui.Back, "resume")
	if u.Pressed(ui.Back) {
		p.resume(a)
	}
}

func (p *Screen) menuRows(a *shell.App, area *ui.Rect) {
	u, v := a.UI, &p.seats[0].view
	if u.Primary(area.NextRow(ui.RowHeight), "Resume") {
		p.resume(a)
	}
	area.CutTop(2)
	if v.Skippable && u.Button(area.NextRow(menuRowHeight), u.Join("Skip ahead ", u.Clock(v.Rest))) {
		p.round.SkipRest(a.Now())
		p.resume(a)
	}
	if p.setup.phase != practice.AtTempo && u.Button(area.NextRow(menuRowHeight), phaseWords[p.setup.phase].skip) {
		p.nextPhase(a)
	}
	if u.Button(area.NextRow(menuRowHeight), "Restart") {
		p.Restart(a, p.setup)
	}
	p.repeatRow(a, area)
	if p.setup.Seats[0].Script == nil && u.Button(area.NextRow(menuRowHeight), "Effects") {
		openEffects(a, p)
	}
	p.fixRow(a, area)
	if u.Button(area.NextRow(menuRowHeight), "Quit") {
		p.finish(a)
	}
	area.CutTop(ui.RowGap)
	if p.setup.practice != nil && u.Button(area.NextRow(menuRowHeight), "Change the bars or the speed") {
		p.end(a, func([]*take.Take) { a.Pop() })
	}
	shell.ScrollSpeedRow(a, area.NextRow(40), "Scroll speed")
	shell.VolumeRows(a, area, 40)
}

// repeatRow offers to play a short song several times over, or once again.
func (p *Screen) repeatRow(a *shell.App, area *ui.Rect) {
	u, passes := a.UI, session.Repeats(p.setup.Config)
	if passes == 0 || p.setup.phase != practice.AtTempo {
		return
	}
	label, cost := u.Join("Restart and play it ", u.Int(passes), " times over"), "That does not count as a best score"
	if practice.IsLesson(p.setup.Song.Track) {
		cost = "That does not pass the lesson"
	}
	if p.setup.Span.Passes > 1 {
		passes, label = 1, "Restart and play it once"
	}
	if u.Button(area.NextRow(menuRowHeight), label) {
		again := p.setup
		again.Span.Passes = passes
		p.Restart(a, again)
	}
	if passes > 1 {
		u.Text(area.NextRow(16).Moved(0, -3), cost, ui.Small.Centered())
	}
}
