package play

import (
	"time"

	"drumhero/game/chart"
	"drumhero/game/practice"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/stats"
	"drumhero/game/store"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// practiceScreen chooses some bars of a song, and how to work on them.
type practiceScreen struct {
	song *song.Song
	seat round.Seat
	wave [][]float32
	grid chart.Grid
	// bars holds the time of each, and then the song's end.
	bars   []time.Duration
	charts [chart.NumLevels]*chart.Chart

	plans *store.Doc[practice.Plans]
	id    string // the song's
	spot  practice.Spot
	aids  practice.Aids

	scroll ui.Scroll
}

// OpenPractice opens Practice for a seat's part, with the choices that were last made.
func OpenPractice(a *shell.App, s *song.Song, seat round.Seat) {
	preparePractice(a, s, seat, func(p *practiceScreen) { a.Push(p) })
}

// practiceStretch leaves the results, and loops some bars at once with Practice behind them.
func practiceStretch(a *shell.App, s *song.Song, seat round.Seat, stretch stats.Stretch) {
	preparePractice(a, s, seat, func(p *practiceScreen) {
		a.Pop()
		if behind, again := a.Top().(*practiceScreen); again {
			p.spot, p.aids = behind.spot, behind.aids
			a.Pop()
		}
		p.spot.First, p.spot.Last, p.spot.Resting = p.grid.BarAt(stretch.From)+1, p.grid.BarAt(stretch.To-1)+1, seat.Options.Resting
		p.spot, p.aids.Loop = p.spot.Within(len(p.bars)-1), true
		a.Push(p)
		p.start(a)
	})
}

func preparePractice(a *shell.App, s *song.Song, seat round.Seat, open func(*practiceScreen)) {
	shell.Work(a, "Finding the bars", func(*shell.Job) (*practiceScreen, error) {
		p := &practiceScreen{song: s, seat: seat, wave: s.Wave(ui.WaveColumns), grid: s.Grid(), plans: practice.Open(a.Store)}
		for bar := range max(len(p.grid.Bars), 1) + 1 {
			p.bars = append(p.bars, min(p.grid.BarTime(bar), s.Seq.Duration()))
		}
		for level := range chart.NumLevels {
			options := seat.Options
			options.Level, options.Resting = level, 0
			p.charts[level] = s.Chart(options)
		}
		saved := p.plans.Get()
		p.id = s.ID()
		p.aids, p.spot = saved.Aids, saved.Spot(p.id, p.chart(), p.grid)
		return p, nil
	}, open)
}

func (p *practiceScreen) chart() *chart.Chart { return p.charts[p.seat.Options.Level] }

func (p *practiceScreen) Leave(a *shell.App) { p.save(a) }

func (p *practiceScreen) save(a *shell.App) {
	part, spot, aids := p.seat.Options.Part, p.spot, p.aids
	a.Save(func() error {
		return p.plans.Update(func(saved *practice.Plans) { saved.Remember(p.id, part, spot, aids) })
	})
}

func (p *practiceScreen) Frame(a *shell.App, area ui.Rect) {
	u := a.UI
	u.Header(&area, "Practice", u.Facts(p.song.Title, "never counts as a best score"))
	foot := area.CutBottom(56)
	area.CutBottom(ui.Gap)
	const row, rows = 50, 4
	waveHeight := ui.Clamp(area.H-rows*(row+ui.RowGap)-ui.RowGap, 110, 240)
	if u.Narrow() {
		waveHeight = 170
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
func (p *practiceScreen) notes() (count int) {
	for _, n := range p.chart().Notes {
		if n.Time >= p.bars[p.spot.First-1] && n.Time < p.bars[p.spot.Last] && !p.spot.Resting.Has(n.Lane) {
			count++
		}
	}
	return count
}

func (p *practiceScreen) barsText(u *ui.UI) string {
	if p.spot.First == p.spot.Last {
		return u.Join("Bar ", u.Int(p.spot.First))
	}
	return u.Join("Bars ", u.Int(p.spot.First), "–", u.Int(p.spot.Last))
}

// drawWave lets the pointer drag out bars, and the arrows move them on by their own length.
func (p *practiceScreen) drawWave(u *ui.UI, card ui.Rect) {
	bars, length := len(p.bars)-1, max(p.song.Seq.Duration(), 1)
	state, area := u.Widget(card, "Bars"), u.Card(card, "")
	if state.Focused {
		u.Outline(card, ui.Radius+2, 2, ui.Accent)
		u.Hint(ui.Left, "earlier")
		u.Hint(ui.Right, "later")
		u.Hint(ui.Choose, "later")
		switch onward := state.Chosen && !u.Pointing(); {
		case u.Pressed(ui.Left):
			p.spot = p.spot.Moved(-1, bars)
		case onward && p.spot.Last == bars:
			p.spot = p.spot.Moved(-bars, bars)
		case onward, u.Pressed(ui.Right):
			p.spot = p.spot.Moved(1, bars)
		}
	}
	from, to := p.bars[p.spot.First-1], p.bars[p.spot.Last]
	top := area.NextRow(20)
	top.CutLeft(u.Text(top, p.barsText(u), ui.Heading) + ui.Gap)
	top.CutLeft(u.Text(top, u.Facts(u.Counted(p.notes(), "note"), u.Clock(time.Duration(float64(to-from)/p.spot.Speed))), ui.Small.Sized(15)))
	u.Text(top, "Drag across the song to choose", ui.Small.Right())
	drawBarNumbers(u, area.CutBottom(12).Moved(0, 5), p.bars, 0, length)
	if left, right, dragged := u.WavePicker(area, p.wave, float32(from)/float32(length), float32(to)/float32(length)); dragged {
		barAt := func(share float32) int { return p.grid.BarAt(time.Duration(float64(share)*float64(length))) + 1 }
		p.spot.First, p.spot.Last = barAt(left), barAt(right)
		p.spot = p.spot.Within(bars)
	}
}
