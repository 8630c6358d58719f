package play

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/practice"
	"drumhero/game/round"
	"drumhero/game/take"
	"drumhero/scenes/highway"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

// Backdrop paints the stage behind the highway.
func (p *Screen) Backdrop(a *shell.App, dst *ebiten.Image) (covered bool) { return a.PaintStage(dst) }

func (p *Screen) draw(a *shell.App) {
	u, v := a.UI, &p.seats[0].view
	area := u.Bounds()
	u.Wave(ui.Rect{W: area.W, H: 30}, p.wave, 0, float32(v.Place)/float32(p.setup.Song.Seq.Duration()))
	wording.DrawSections(u, ui.Rect{Y: 31, W: area.W, H: 18}, p.grid.Sections, p.bars, 0, p.setup.Song.Seq.Duration())
	var pads ui.Rect
	touched := max(slices.IndexFunc(p.setup.Seats, func(s round.Seat) bool { return s.Device == kit.Touch.String() }), 0)
	if u.Touching() && p.session.Live() && !p.seats[touched].view.Chart.Keyed {
		pads = area.CutBottom(min(area.H*0.3, 380))
	}
	head := u.Page()
	head.Y, head.H = 52, area.H-52
	for i := range p.seats {
		p.drawSeat(a, &p.seats[i], p.seatArea(area, i))
	}
	if pads.H > 0 {
		lanes, kick := p.seats[touched].highway.Lanes()
		a.TouchPads(pads.Inset(4, 2), lanes, kick)
	}

	for i := range p.seats {
		place := p.seatArea(area, i)
		place.CutTop(52)
		place = place.Inset(ui.Gap, 0).Intersect(head)
		if !v.Free && !v.Blind {
			highway.Score(&u.Canvas, place, &p.seats[i].view)
		}
		if len(p.seats) > 1 {
			place.CutTop(102)
			facts := u.Facts(p.setup.Seats[i].Player, p.seats[i].part, p.seats[i].view.Chart.Level.Label())
			u.Text(place.CutTop(20), facts, ui.Caption.In(ui.PlayerColor(i)).Right())
		}
	}
	head = head.CutLeft(min(p.seatArea(area, 0).Right()-head.X-200, max(head.W/2-160, 380)))
	p.drawTitle(a, &head)
	if p.trainer != nil {
		p.drawPasses(u, head.CutLeft(210))
	}
}

// seatArea shares the screen between players: side by side, or one above the other if it is upright.
func (p *Screen) seatArea(area ui.Rect, seat int) ui.Rect {
	if area.H > area.W {
		return area.Row(seat, len(p.seats), 0)
	}
	return area.Column(seat, len(p.seats), 0)
}

// drawSeat draws one player's chart and feedback.
func (p *Screen) drawSeat(a *shell.App, s *seatView, area ui.Rect) {
	u := a.UI
	if u.Narrow() || len(p.seats) > 1 {
		area.CutTop(min(area.H*0.1, 110)) // the road's far end would run under the title
	}
	if s.staff == nil {
		s.highway.Draw(&u.Canvas, area, &s.view)
	} else {
		const belowScore, aboveTargets = 164, 255
		page := area.Inset(ui.Gap, 0)
		page.CutTop(max(belowScore-page.Y, 0))
		s.staff.Draw(&u.Canvas, page.CutTop(max(page.H-aboveTargets, page.H/2)), &s.view)
		s.highway.DrawTargets(&u.Canvas, area, &s.view)
	}
	s.highway.Feedback()
	how := "Enter skips"
	switch {
	case u.Touching():
		how = "Tap here to skip"
	case a.Rig.Active() == kit.Controller.String():
		how = "Select skips"
	case u.Pads != ui.PadMap{}:
		how = "Skip by Enter, or from the pause menu"
	}
	if u.Clicked(s.highway.Rest(how)) {
		p.round.SkipRest(a.Now())
	}
}

func (p *Screen) drawTitle(a *shell.App, area *ui.Rect) {
	u, v := a.UI, &p.seats[0].view
	if u.Touching() {
		p.drawPauseButton(a, area.CutLeft(70).Centered(56, area.H))
	}
	area.CutTop(6)
	u.Text(area.CutTop(34), p.setup.Song.Title, ui.Title.Sized(25))
	bar := u.Join("bar ", u.Int(v.Bar+1), " of ", u.Int(len(p.grid.Bars)))
	facts := ui.Small
	var part, level string
	if len(p.seats) == 1 && v.Chart.Part != chart.Drums {
		part = p.seats[0].part
	}
	if len(p.seats) == 1 && !v.Free && !practice.IsLesson(p.setup.Song.Track) {
		level = v.Chart.Level.Label()
	}
	u.Text(area.CutTop(22), u.Facts(part, level, u.BPM(p.grid.BPM*v.Speed), bar), facts)
	if remarks := p.remarks(u, v); remarks != "" {
		u.Text(area.CutTop(22), remarks, facts.In(ui.Accent))
	}
	if a.Rig.Output().Status().Err != nil {
		u.Text(area.CutTop(22), "No sound: see Settings", facts.In(ui.Red))
	}
	if v.State == round.Counting && v.Pass == 0 && p.session.Live() && !u.Touching() {
		how := "Esc pauses"
		if u.Pads != (ui.PadMap{}) {
			how = u.Join("To pause from the kit: ", kit.PauseHint)
		}
		area.CutTop(ui.RowGap)
		column := *area
		area.CutTop(u.Paragraph(column.CutLeft(320), how, ui.Small))
	}
	area.CutTop(ui.RowGap)
	p.drawTeaching(u, area)
}

// remarks says how this round differs from simply playing the song.
func (p *Screen) remarks(u *ui.UI, v *round.View) string {
	var mode, speed, pass string
	switch seat := p.setup.Seats[0]; {
	case p.setup.phase != practice.AtTempo:
		mode = phaseWords[p.setup.phase].name
	case seat.Script != nil:
		mode = "Replay"
	case seat.Autoplay:
		mode = "Autoplay"
	case p.setup.Mode == take.Practice:
		mode = "Practice"
	}
	if v.Speed != 1 {
		speed = u.Join(u.Percent(v.Speed, 0), " speed")
	}
	if passes := p.setup.Span.Passes; passes > 1 && !v.Free {
		pass = u.Join("pass ", u.Int(min(v.Pass+1, passes)), " of ", u.Int(passes))
	}
	return u.Facts(mode, speed, pass)
}

func (p *Screen) drawPauseButton(a *shell.App, column ui.Rect) {
	u, r := a.UI, column.CutTop(column.W).Moved(-8, 6)
	u.Pill(r, ui.Selected)
	for _, x := range [...]float32{0.4, 0.6} {
		u.Pill(ui.Around(r.At(x, 0.5), 6, 22), ui.White)
	}
	u.CommandButton(r.Inset(-12, -12), ui.Back, "pause")
}
