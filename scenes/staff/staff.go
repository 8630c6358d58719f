// Package staff draws a drummer's view of a round as sheet music that scrolls past a line:
// the engraving of the printed sheet, in place of the highway.
package staff

import (
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/notation"
	"drumhero/game/round"
	"drumhero/internal/turn"
	"drumhero/scenes/ui"
)

// Staff is one chart, engraved for the screen.
type Staff struct {
	grid chart.Grid
	span chart.Span
	// beatWidth is the same for every quarter note, so that the music moves steadily.
	beatWidth float32
	quarters  []float64
	bars      [][]notation.Mark
	clef      []notation.Mark
	// prompts are by bar. Their sticking starts at promptsTop, in spaces, and adds the height letters.
	prompts             [][]notation.Prompt
	promptsTop, letters float32

	pen
	v *round.View
	// origin is where the staff's top line meets the strike line.
	origin ui.Point
}

// barLead is how far, in spaces, a bar line comes before its downbeat.
const barLead = 1.25

// New engraves a drum chart for a round over a span. Call it off the frame.
func New(c *chart.Chart, grid chart.Grid, span chart.Span) *Staff {
	sheet := notation.Transcribe("", c, grid)
	s := &Staff{
		grid: grid, span: span, beatWidth: 8, quarters: grid.QuarterMarks(),
		clef: notation.Clef(), pen: pen{points: make([]ui.Point, 0, 32)},
		letters: letterRow * float32(notation.StickingRows(sheet.Bars...)),
	}
	if s.letters > 0 {
		s.promptsTop = notation.PromptsTop(sheet.Bars...)
	}
	var rooms []float32
	for _, bar := range sheet.Bars {
		turn.Give()
		for _, beat := range bar.Beats {
			rooms = append(rooms, beat.Room()/bar.Quarters(beat))
		}
	}
	// The busiest few beats are allowed to be tight, rather than make the whole song race.
	slices.Sort(rooms)
	if len(rooms) > 0 {
		s.beatWidth = ui.Clamp(rooms[len(rooms)*97/100], s.beatWidth, 20)
	}
	for _, bar := range sheet.Bars {
		x := make([]float32, len(bar.Beats)+1)
		for i, beat := range bar.Beats {
			x[i+1] = x[i] + bar.Quarters(beat)*s.beatWidth
		}
		s.bars = append(s.bars, bar.Engrave(x))
		s.prompts = append(s.prompts, bar.Prompts(x))
	}
	return s
}

// across returns how far a beat of the grid is drawn from the first.
func (s *Staff) across(beat float64) float64 {
	if len(s.quarters) > 1 {
		i := min(max(int(beat), 0), len(s.quarters)-2)
		beat = s.quarters[i] + (beat-float64(i))*(s.quarters[i+1]-s.quarters[i])
	}
	return beat * float64(s.beatWidth*s.space)
}

// Draw draws the staff in area, with the view's present moment on a line near its left.
func (s *Staff) Draw(c *ui.Canvas, area ui.Rect, v *round.View) {
	const beatsInSight, spacesHigh = 7, notation.Above + notation.StaffHeight + notation.Below + 2
	s.c, s.v, s.space = c, v, min(ui.Clamp(area.W/(beatsInSight*s.beatWidth), 9, 17), (area.H-s.letters)/spacesHigh)
	area = area.Centered(area.W, s.space*spacesHigh+s.letters)
	s.origin = ui.Pt(area.X+max(area.W*0.22, 9*s.space), area.Y+(notation.Above+1.5)*s.space)
	c.Box(area, ui.Radius, ui.Panel.Fade(0.94))
	inside := area.Inset(ui.Padding, 0)
	s.drawLines(inside, s.origin.Y)
	s.drawMarks(s.clef, inside.CutLeft(3*s.space).X, 0)
	c.Pill(ui.Rect{X: s.origin.X - 1.5, Y: area.Y + s.space, W: 3, H: area.H - 2*s.space}, ui.Accent.Fade(0.75))

	defer c.Unclip(c.Clip(inside))
	passWidth := s.across(s.grid.BeatAt(s.span.To)) - s.across(s.grid.BeatAt(s.span.From))
	for pass := max(v.Pass-1, 0); s.span.HasPass(pass); pass++ {
		// zero is where the song's first beat is, or would be, on this pass.
		zero := s.origin.X + float32(float64(pass-v.Pass)*passWidth-s.across(v.Beat))
		if !s.drawPass(inside, zero, time.Duration(pass)*s.span.Period()) {
			break
		}
	}
	s.drawStrokes()
}

// drawPass draws the bars of one pass that are in sight, and reports whether there is room for more.
func (s *Staff) drawPass(area ui.Rect, zero float32, shift time.Duration) bool {
	first := max(s.grid.BarAt(s.span.From), 0)
	last := min(s.grid.BarAt(s.span.To-1), len(s.bars)-1)
	for i := first; i <= last; i++ {
		bar := s.grid.Bars[i]
		left := zero + float32(s.across(float64(bar.First)))
		line := left - barLead*s.space
		if line > area.Right() {
			return false
		}
		if zero+float32(s.across(float64(bar.First+bar.Beats))) >= area.X {
			s.c.Line(ui.Pt(line, s.origin.Y), ui.Pt(line, s.origin.Y+notation.StaffHeight*s.space), 2, ui.Muted)
			s.label(ui.Pt(line, s.origin.Y-(notation.Above+0.2)*s.space), s.c.Int(i+1), ui.Small.Centered())
			if name, style := s.grid.NameAt(i), ui.Small.In(ui.Accent).Centered(); name != "" {
				s.label(ui.Pt(line+24+s.c.Width(name, style)/2, s.origin.Y-(notation.Above+0.2)*s.space), name, style)
			}
			s.drawMarks(s.bars[i], left, shift)
			s.drawSticking(s.prompts[i], ui.Pt(left, s.origin.Y), s.promptsTop)
		}
	}
	return first <= last
}

func (s *Staff) drawMarks(marks []notation.Mark, left float32, shift time.Duration) {
	for i := range marks {
		m := &marks[i]
		color := s.colorOf(m.Note, shift)
		if left+m.Points[0].X*s.space < s.origin.X-2*s.space && m.Note == nil {
			color = color.Mix(ui.Panel, 0.45)
		}
		s.drawMark(m, ui.Pt(left, s.origin.Y), color)
	}
}

// colorOf gives a head that has been judged the color of its grade, for as long as the view lists it.
func (s *Staff) colorOf(note *chart.Note, shift time.Duration) ui.Color {
	if note == nil {
		return ui.White
	}
	for _, n := range s.v.Notes {
		if n.Note == note && n.At == note.Time+shift && n.Grade != judge.Pending {
			return ui.GradeColor(n.Grade)
		}
	}
	if note.Time+shift < s.v.Time-time.Second/4 {
		return ui.White.Mix(ui.Panel, 0.45)
	}
	if note.Added {
		return ui.White.Mix(ui.Violet, 0.45)
	}
	return ui.White
}

// drawStrokes shows each stroke as a fading spot on the line, at its drum's height.
func (s *Staff) drawStrokes() {
	const lasts = 250 * time.Millisecond
	for _, stroke := range s.v.Strokes {
		if life := 1 - float32(stroke.Age)/float32(lasts); life > 0 {
			at := ui.Pt(s.origin.X, s.origin.Y+notation.HeightOf(stroke.Lane)*s.space)
			s.c.Glow(ui.Around(at, 0, 0), 0, 2*s.space, ui.LaneColor(stroke.Lane).Fade(life))
		}
	}
}
