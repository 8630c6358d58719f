package play

import (
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/scenes/bareditor"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

const fixLabel = "Fix a bar"

// fixRow offers to fix the bar that was being played. A take belongs to one chart, so a change starts the round again.
func (p *Screen) fixRow(a *shell.App, area *ui.Rect) {
	s, seat := p.setup.Song, p.setup.Seats[0]
	if seat.Script != nil || !s.Editable(seat.Options.Part) || !a.UI.Button(area.NextRow(menuRowHeight), fixLabel) {
		return
	}
	_, place := p.round.Config().Span.Locate(p.seats[0].view.Time)
	bar := p.grid.BarAt(max(place, p.setup.Span.From))
	bareditor.Open(a, s, seat.Options, bar, func(fixed *song.Song) {
		if behind := p.setup.practice; behind != nil {
			p.end(a, func([]*take.Take) {
				a.Pop()
				behind.adopt(a, fixed, func() { behind.start(a) })
			})
			return
		}
		again := p.setup
		again.Song = fixed
		p.Restart(a, again)
	})
}

// drawFix offers to fix the first of the bars that are chosen.
func (p *practiceScreen) drawFix(a *shell.App, r ui.Rect) {
	if p.song.Editable(p.seat.Options.Part) && a.UI.Button(r, fixLabel) {
		bareditor.Open(a, p.song, p.seat.Options, p.plan.First-1, func(fixed *song.Song) { p.adopt(a, fixed, func() {}) })
	}
}

// adopt goes on with the same plan on a song that has been changed, and then calls then.
func (p *practiceScreen) adopt(a *shell.App, changed *song.Song, then func()) {
	preparePractice(a, changed, p.seat, func(fresh *practiceScreen) {
		fresh.plan = p.plan
		fresh.plan.Spot = p.plan.Within(fresh.bars.Count())
		*p = *fresh
		then()
	})
}
