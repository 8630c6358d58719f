package play

import (
	"cmp"
	"time"

	"drumhero/game/chart"
	"drumhero/game/practice"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

// practiceScreen chooses some bars of a song, and how to work on them.
type practiceScreen struct {
	song   *song.Song
	seat   round.Seat
	wave   [][]float32
	grid   chart.Grid
	bars   practice.Bars
	charts [chart.NumLevels]*chart.Chart

	player string
	songID string
	plan   practice.Plan

	scroll ui.Scroll
}

// OpenPractice opens Practice for a seat's part, with the choices that were last made.
func OpenPractice(a *shell.App, s *song.Song, seat round.Seat) {
	preparePractice(a, s, seat, func(p *practiceScreen) { a.Push(p) })
}

// practiceAtOnce leaves the results and plays a plan, made from the latest, with Practice behind it.
func practiceAtOnce(a *shell.App, s *song.Song, seat round.Seat, plan func(practice.Plan, practice.Bars) practice.Plan) {
	preparePractice(a, s, seat, func(p *practiceScreen) {
		a.Pop()
		if behind, again := a.Top().(*practiceScreen); again {
			p.plan = behind.plan
			a.Pop()
		}
		p.plan = plan(p.plan, p.bars)
		a.Push(p)
		p.start(a)
	})
}

func preparePractice(a *shell.App, s *song.Song, seat round.Seat, open func(*practiceScreen)) {
	shell.Work(a, "Finding the bars", func(*shell.Job) (*practiceScreen, error) {
		p := &practiceScreen{
			song:   s,
			seat:   seat,
			wave:   s.Wave(ui.WaveColumns),
			grid:   s.Grid(),
			bars:   practice.BarsOf(s),
			player: cmp.Or(seat.Player, a.PlayerName()),
			songID: s.ID(),
		}
		for level := range chart.NumLevels {
			options := seat.Options
			options.Level, options.Resting = level, 0
			p.charts[level] = s.Chart(options)
		}
		saved := a.Players.Plans(p.player)
		p.plan = practice.Plan{Spot: saved.Spot(p.songID, p.chart(), p.grid), Aids: saved.Aids}
		return p, nil
	}, open)
}

func (p *practiceScreen) start(a *shell.App) {
	config := p.plan.Config(a.Settings.Config(p.song, p.seat), p.bars)
	Start(a, Setup{Config: config, practice: p})
}

func (p *practiceScreen) chart() *chart.Chart { return p.charts[p.seat.Options.Level] }

func (p *practiceScreen) Leave(a *shell.App) { p.save(a) }

func (p *practiceScreen) save(a *shell.App) {
	part, plan := p.seat.Options.Part, p.plan
	a.Save(func() error {
		return a.Players.ChangePlans(p.player, func(saved *practice.Plans) { saved.Remember(p.songID, part, plan) })
	})
}

func (p *practiceScreen) Frame(a *shell.App, area ui.Rect) {
	u := a.UI
	fix := ui.Rect{X: area.Right() - 140, Y: area.Y, W: 140, H: 44}
	u.Header(&area, "Practice", u.Facts(p.song.Title, "never counts as a best score"))
	foot := area.CutBottom(56)
	area.CutBottom(ui.Gap)
	const row, rows = 50, 5
	waveHeight := ui.Clamp(area.H-rows*(row+ui.RowGap)-ui.RowGap, 130, 240)
	if u.Narrow() {
		waveHeight = 190
	}
	var lanes ui.Rect
	u.Scrolled(&p.scroll, area, func(area *ui.Rect) {
		p.drawWave(u, area.CutTop(waveHeight))
		area.CutTop(ui.Gap)
		if u.Narrow() {
			p.drawSpot(u, area, row)
			p.drawAids(u, area, row)
			p.drawLanes(u, area.CutTop(120), 2)
			return
		}
		columns := area.CutTop(rows*(row+ui.RowGap) - ui.RowGap)
		left, right := columns.Column(0, 2, ui.Gap), columns.Column(1, 2, ui.Gap)
		p.drawSpot(u, &left, row)
		p.drawAids(u, &right, row)
		lanes = foot.CutLeft(foot.W - 270)
		foot.CutLeft(ui.Gap)
	})
	if !u.Narrow() {
		p.drawLanes(u, lanes, 1)
	}
	p.drawFix(a, fix)
	label := "Start"
	if p.notes() == 0 {
		label = "No notes to play here"
		u.Disable(true)
	}
	if u.Primary(foot, label) {
		p.start(a)
	}
	u.Disable(false)
}

// notes counts those that a pass asks for.
func (p *practiceScreen) notes() int { return p.bars.Notes(p.plan.Spot, p.chart()) }

func (p *practiceScreen) barsText(u *ui.UI) string {
	if p.plan.First == p.plan.Last {
		return u.Join("Bar ", u.Int(p.plan.First))
	}
	return u.Join("Bars ", u.Int(p.plan.First), "–", u.Int(p.plan.Last))
}

// drawWave lets the pointer drag out bars, and the arrows move them on by their own length.
func (p *practiceScreen) drawWave(u *ui.UI, card ui.Rect) {
	bars, length := p.bars.Count(), max(p.song.Seq.Duration(), 1)
	state, area := u.Widget(card, "Bars"), u.Card(card, "")
	if state.Focused {
		u.Outline(card, ui.Radius+2, 2, ui.Accent)
		u.Hint(ui.Left, "earlier")
		u.Hint(ui.Right, "later")
		u.Hint(ui.Choose, "later")
		switch onward := state.Chosen && !u.Pointing(); {
		case u.Pressed(ui.Left):
			p.plan.Spot = p.plan.Moved(-1, bars)
		case onward && p.plan.Last == bars:
			p.plan.Spot = p.plan.Moved(-bars, bars)
		case onward, u.Pressed(ui.Right):
			p.plan.Spot = p.plan.Moved(1, bars)
		}
	}
	from, to := p.bars.Times(p.plan.Spot)
	top := area.NextRow(20)
	top.CutLeft(u.Text(top, p.barsText(u), ui.Heading) + ui.Gap)
	lasts := time.Duration(float64(to-from) / p.plan.Speed)
	top.CutLeft(u.Text(top, u.Facts(u.Counted(p.notes(), "note"), u.Clock(lasts)), ui.Small))
	u.Text(top, "Drag across the song to choose", ui.Small.Right())
	drawBarNumbers(u, area.CutBottom(12).Moved(0, 5), p.bars, 0, length)
	wording.DrawSections(u, area.CutTop(18), p.grid.Sections, p.bars, 0, length)
	left, right, dragged := u.WavePicker(area, p.wave, float32(from)/float32(length), float32(to)/float32(length))
	if dragged {
		barAt := func(share float32) int { return p.bars.At(time.Duration(float64(share) * float64(length))) }
		p.plan.First, p.plan.Last = barAt(left), barAt(right)
		p.plan.Spot = p.plan.Within(bars)
	}
}
