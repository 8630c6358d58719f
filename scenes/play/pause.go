package play

import (
	"time"

	"drumhero/game/take"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

const (
	// A song shorter than shortSong can be repeated, to fill about repeatedSong.
	shortSong    = 75 * time.Second
	repeatedSong = 150 * time.Second
	mostRepeats  = 16
)

// pause holds the round and opens the menu, with a reason if the player did not ask for it.
func (p *Screen) pause(a *shell.App, why string) {
	p.round.Pause(a.Now())
	if !p.paused {
		p.menu = ui.Scroll{}
	}
	p.paused, p.why = true, why
}

func (p *Screen) resume(a *shell.App) {
	p.paused = false
	p.round.Resume(a.Now(), a.Rig.Output())
}

// repeats is how many times over a short song would be played, or 0 if this round is not of one.
func (p *Screen) repeats() int {
	length := p.setup.Song.Seq.Duration()
	if length >= shortSong || p.setup.Mode != take.Play || p.setup.Seats[0].Script != nil {
		return 0
	}
	return min(int(repeatedSong/max(length, time.Second)), mostRepeats)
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
	const height = 48
	u, v := a.UI, &p.seats[0].view
	if u.Primary(area.NextRow(ui.RowHeight), "Resume") {
		p.resume(a)
	}
	area.CutTop(2)
	if v.Skippable && u.Button(area.NextRow(height), u.Join("Skip ahead ", u.Clock(v.Rest))) {
		p.round.SkipRest(a.Now())
		p.resume(a)
	}
	if u.Button(area.NextRow(height), "Restart") {
		p.Restart(a, p.setup)
	}
	if passes := p.repeats(); passes > 0 {
		label := u.Join("Restart and play it ", u.Int(passes), " times over")
		if p.setup.Span.Passes > 1 {
			passes, label = 1, "Restart and play it once"
		}
		if u.Button(area.NextRow(height), label) {
			again := p.setup
			again.Span.Passes = passes
			p.Restart(a, again)
		}
	}
	if p.setup.Seats[0].Script == nil && u.Button(area.NextRow(height), "Effects") {
		openEffects(a, p)
	}
	if u.Button(area.NextRow(height), "Quit") {
		p.finish(a)
	}
	area.CutTop(ui.RowGap)
	if p.setup.practice != nil && u.Button(area.NextRow(height), "Change the bars or the speed") {
		p.end(a, func([]*take.Take) { a.Pop() })
	}
	shell.ScrollSpeedRow(a, area.NextRow(40), "Scroll speed")
	shell.VolumeRows(a, area, 40)
}
