package bareditor

import (
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/editor"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// rows are the lanes as they lie on a staff.
var rows = [...]chart.Lane{
	chart.Crash, chart.Ride, chart.HiHat, chart.Tom1, chart.Tom2, chart.Snare, chart.Tom3, chart.Kick, chart.Pedal,
}

// grid is where the bar's cells lie on the screen. Each row is one stop for the focus, and all share one cursor.
type grid struct {
	// columns holds every step of the bar, and those from first to end are in sight.
	columns            []column
	cursor, first, end int
	// entered reports that a kit with no pads for left and right is going along a row, by up and down.
	entered bool
}

type column struct {
	beat, step int
	time       time.Duration
	// page counts the screenfuls before it.
	page        int
	left, width float32
}

const (
	namesWidth = 96
	beatGap    = 8
	// leastCell is the width that a finger needs.
	leastCell = 38
)

// layOut deals the beats out to pages, and places the columns of one step's page across r.
// With no such step, that is the cursor's.
func (g *grid) layOut(bar editor.Bar, r ui.Rect, wanted int) {
	// A beat of few steps is widened, to have room for its heading.
	const leastUnits = 4
	g.columns = g.columns[:0]
	page, used := 0, 0
	for i, beat := range bar.Beats {
		units := max(len(beat.Steps), leastUnits)
		if used > 0 && float32(used+units)*leastCell > r.W {
			page, used = page+1, 0
		}
		used += units
		for j, step := range beat.Steps {
			width := float32(units) / float32(len(beat.Steps))
			g.columns = append(g.columns, column{beat: i, step: j, time: step.Time, page: page, width: width})
		}
	}
	g.cursor = min(g.cursor, len(g.columns)-1)
	if wanted < 0 || wanted >= len(g.columns) {
		wanted = g.cursor
	}
	page = g.columns[wanted].page
	g.first = slices.IndexFunc(g.columns, func(c column) bool { return c.page == page })
	var units float32
	for g.end = g.first; g.end < len(g.columns) && g.columns[g.end].page == page; g.end++ {
		units += g.columns[g.end].width
	}
	shown := g.columns[g.first:g.end]
	unit := (r.W - beatGap*float32(shown[len(shown)-1].beat-shown[0].beat)) / units
	for i := range shown {
		if i > 0 && shown[i].step == 0 {
			r.CutLeft(beatGap)
		}
		place := r.CutLeft(unit * shown[i].width)
		shown[i].left, shown[i].width = place.X, place.W
	}
}

func (c column) in(row ui.Rect) ui.Rect { return ui.Rect{X: c.left, Y: row.Y, W: c.width, H: row.H} }

// sounding returns the column that is being heard, or -1.
func (s *screen) sounding(now time.Time) (index int) {
	index = -1
	if s.playing == nil {
		return index
	}
	at := s.playing.Place(now)
	for i, c := range s.grid.columns {
		if c.time <= at && at < s.playing.To {
			index = i
		}
	}
	return index
}

func (s *screen) drawGrid(a *shell.App, area ui.Rect) {
	const tallestRow, padding = 76, 6
	u, g := a.UI, &s.grid
	area = area.CutTop(tallestRow*float32(len(rows)+1) + 2*padding)
	u.Box(area, ui.Radius, ui.Panel)
	area = area.Inset(padding, padding)
	heard := s.sounding(u.Now)
	cells := area
	cells.CutLeft(namesWidth)
	bar := s.editor.Bar()
	g.layOut(bar, cells, heard)
	if heard >= g.first && heard < g.end {
		u.Box(g.columns[heard].in(area), 4, ui.White.Fade(0.18))
	}
	s.drawHeadings(u, area.Row(0, len(rows)+1, 0), bar)
	focused := false
	for i, lane := range rows {
		focused = s.drawRow(a, area.Row(i+1, len(rows)+1, 0), bar, lane) || focused
	}
	g.entered = g.entered && focused
}

// drawHeadings numbers the beats, each on a button that cuts it another way, and turns the page of a long bar.
func (s *screen) drawHeadings(u *ui.UI, row ui.Rect, bar editor.Bar) {
	g := &s.grid
	if g.end-g.first < len(g.columns) {
		corner := ui.Rect{X: row.X, Y: row.Y, W: namesWidth - beatGap, H: row.H}
		state := u.Widget(corner, "More beats")
		u.Tile(corner, state, true)
		u.Text(corner, "More →", ui.Small.In(ui.Accent).Centered())
		if state.Chosen {
			g.cursor = g.end % len(g.columns)
		}
	}
	for i := g.first; i < g.end; i += len(bar.Beats[g.columns[i].beat].Steps) {
		index := g.columns[i].beat
		beat, place := bar.Beats[index], g.columns[i].in(row)
		place.W = g.columns[i+len(beat.Steps)-1].in(row).Right() - place.X
		state := u.Widget(place, u.Join("Beat ", u.Int(index+1)))
		if state.Focused || state.Hovered {
			u.Tile(place, state, false)
		}
		if state.Focused {
			u.Hint(ui.Choose, "divide")
		}
		u.Text(g.columns[i].in(row), u.Int(index+1), ui.Heading.Centered())
		u.Text(place.Inset(ui.RowGap, 0), beat.Division.Label(), ui.Small.Right())
		if state.Chosen {
			g.cursor = i
			s.editor.Redivide(index)
		}
	}
}

// drawRow reports whether the row has the focus.
func (s *screen) drawRow(a *shell.App, row ui.Rect, bar editor.Bar, lane chart.Lane) bool {
	u, g := a.UI, &s.grid
	state := u.Widget(row, lane.Label())
	if lane == chart.Snare {
		u.Prefer()
	}
	color, name := ui.LaneColor(lane), ui.Small.In(ui.White)
	if state.Focused {
		u.Box(row, 6, ui.Selected)
		name = name.In(ui.Accent)
	}
	if !editor.Tool(s.tool).Suits(lane) {
		color, name = color.Fade(0.3), name.In(name.Color.Fade(0.4))
	}
	u.Text(ui.Rect{X: row.X + ui.RowGap, Y: row.Y, W: namesWidth - ui.RowGap, H: row.H}, lane.Label(), name)
	pointed := -1
	for i := g.first; i < g.end; i++ {
		c := g.columns[i]
		place := c.in(row)
		hovered := state.Hovered && place.Contains(state.Pointer)
		if hovered {
			pointed = i
		}
		drawCell(u, place.Inset(1.5, 1.5), bar.Beats[c.beat].Steps[c.step].Cells[lane], color, c.step == 0 || hovered)
		if state.Focused && i == g.cursor && !u.FingersOnly() && (g.entered || !u.InLine()) {
			u.Outline(place, 6, 2.5, ui.White)
		}
	}
	switch {
	case state.Chosen && u.Pointing():
		if pointed >= 0 {
			g.cursor = pointed
			s.use(a, lane)
		}
	case state.Focused:
		s.steer(a, state, lane)
	}
	return state.Focused
}

// steer moves the cursor along the row that has the focus, and uses the tool there.
func (s *screen) steer(a *shell.App, state ui.State, lane chart.Lane) {
	u, g := a.UI, &s.grid
	back, onward := ui.Left, ui.Right
	if u.InLine() && !g.entered {
		u.Hint(ui.Choose, "go along the row")
		g.entered = state.Chosen
		return
	}
	if g.entered {
		back, onward = ui.Up, ui.Down
		u.Hint(ui.Back, "leave the row")
		g.entered = !u.Pressed(ui.Back)
	}
	u.Hint(back, "step")
	u.Hint(onward, "step")
	u.Hint(ui.Choose, "switch")
	switch count := len(g.columns); {
	case u.Pressed(back):
		g.cursor = (g.cursor + count - 1) % count
	case u.Pressed(onward):
		g.cursor = (g.cursor + 1) % count
	case state.Chosen:
		s.use(a, lane)
	}
}

// use uses the tool at the cursor, and sounds the note that it leaves.
func (s *screen) use(a *shell.App, lane chart.Lane) {
	s.stop()
	c := s.grid.columns[s.grid.cursor]
	cell := s.editor.Use(editor.Tool(s.tool), c.beat, c.step, lane)
	if cell.On {
		s.sound.Strike(a.Rig.Output(), lane, cell.Marks)
	}
}

// drawCell shows a ghost note in outline, an accent by its sign, grace notes as dots before the note,
// and an open hi-hat by a ring.
func drawCell(u *ui.UI, r ui.Rect, cell editor.Cell, color ui.Color, bright bool) {
	const radius = 5
	well := ui.Night
	if bright {
		well = well.Mix(ui.Edge, 0.7)
	}
	u.Box(r, radius, well)
	if !cell.On {
		return
	}
	ink := ui.Night
	if cell.Dynamic == chart.Ghost {
		ink = ui.White
		u.Box(r.Inset(3, 3), radius, color.Fade(0.18))
		u.Outline(r.Inset(3, 3), radius, 1.5, color)
	} else {
		u.Box(r, radius, color)
	}
	const markWidth, graceWidth = 12, 6
	accent := cell.Dynamic == chart.Accent
	width := graceWidth * float32(cell.Grace)
	for _, marked := range [...]bool{accent, cell.Open, cell.Hand != chart.EitherHand} {
		if marked {
			width += markWidth
		}
	}
	marks := ui.Around(r.Center(), width, r.H)
	for range cell.Grace {
		u.Circle(marks.CutLeft(graceWidth).Center(), 2.2, ink)
	}
	if accent {
		sign := marks.CutLeft(markWidth).Centered(9, 10)
		u.Line(sign.At(0, 0), sign.At(1, 0.5), 2.2, ink)
		u.Line(sign.At(0, 1), sign.At(1, 0.5), 2.2, ink)
	}
	if cell.Open {
		u.Ring(marks.CutLeft(markWidth).Center(), 5, 2, ink)
	}
	if cell.Hand != chart.EitherHand {
		u.Text(marks.Inset(-4, 0), cell.Hand.String(), ui.Heading.Sized(16).In(ink).Centered())
	}
}
