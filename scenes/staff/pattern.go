package staff

import (
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/notation"
	"drumhero/scenes/ui"
)

// Pattern is a bar or two that stand still, with their sticking and counting underneath.
type Pattern struct {
	pen
	marks []notation.Mark
	cues  []notation.Cue
	// barLines are where the bars end, the last of them at the pattern's width.
	barLines []float32
	// top is the highest ink and cuesTop is under the lowest, in spaces from the top line.
	top, cuesTop float32
	// rows is the number of rows of sticking.
	rows int
	// featured holds the notes that stand out.
	featured map[*chart.Note]bool
}

// NewPattern engraves some bars of a chart, which count from 1. The notes that featured accepts stand out.
func NewPattern(c *chart.Chart, grid chart.Grid, bars []int, featured func(*chart.Note) bool) *Pattern {
	const (
		meterAt, firstLine = 3.8, 4.8
		lead               = 2.6
		// leastWidth spreads out a pattern of few notes.
		leastWidth = 40
	)
	sheet := notation.Transcribe("", c, grid)
	p := &Pattern{marks: notation.Clef(), featured: map[*chart.Note]bool{}}
	var room float32
	for _, number := range bars {
		room += slices.Max(sheet.Bars[number-1].Places(0, 1))
	}
	p.marks = append(p.marks, sheet.Bars[bars[0]-1].Meter(meterAt)...)
	line := float32(firstLine)
	for _, number := range bars {
		bar := sheet.Bars[number-1]
		x := bar.Places(line+lead, max(leastWidth/room, 1))
		line = slices.Max(x)
		p.marks = append(p.marks, bar.Engrave(x)...)
		p.cues = append(p.cues, bar.Cues(x)...)
		p.barLines = append(p.barLines, line)
		p.cuesTop = max(p.cuesTop, notation.CuesTop(bar))
		p.rows = max(p.rows, notation.StickingRows(bar))
	}
	for _, m := range p.marks {
		if m.Note != nil {
			p.featured[m.Note] = featured(m.Note)
		}
		for _, point := range m.Points {
			p.top = min(p.top, point.Y-m.Size/2)
		}
	}
	return p
}

// Draw fills area with the pattern, as large as fits. Notes that were heard just before a time in the song glow.
func (p *Pattern) Draw(c *ui.Canvas, area ui.Rect, heard time.Duration) {
	const largest = 14
	width, height := slices.Max(p.barLines), p.cuesTop-p.top
	letters := letterRow * float32(p.rows+1)
	space := min(area.W/width, (area.H-letters)/height, largest)
	p.pen = pen{c: c, space: space, points: p.points}
	area = area.Centered(width*space, height*space+letters)
	origin := ui.Pt(area.X, area.Y-p.top*space)
	p.drawLines(area, origin.Y)
	for _, line := range p.barLines {
		x := origin.X + line*space
		c.Line(ui.Pt(x, origin.Y), ui.Pt(x, origin.Y+notation.StaffHeight*space), 2, ui.Muted)
	}
	for i := range p.marks {
		m, color := &p.marks[i], ui.White
		if p.featured[m.Note] {
			color = ui.Accent
		}
		p.drawGlow(m, origin, heard)
		p.drawMark(m, origin, color)
	}
	p.drawSticking(p.cues, origin, p.cuesTop)
	for _, cue := range p.cues {
		style := ui.Small.Centered()
		if cue.Struck {
			style = style.In(ui.White)
		}
		c.Label(ui.Pt(origin.X+cue.X*space, area.Bottom()-letterRow/2), cue.Count, style)
	}
}

func (p *Pattern) drawGlow(m *notation.Mark, origin ui.Point, heard time.Duration) {
	const lasts = 250 * time.Millisecond
	if m.Note == nil || heard < m.Note.Time || heard >= m.Note.Time+lasts {
		return
	}
	first, opposite := m.Points[0], m.Points[len(m.Points)/2]
	at := ui.Pt(origin.X+(first.X+opposite.X)/2*p.space, origin.Y+notation.HeightOf(m.Note.Lane)*p.space)
	life := 1 - float32(heard-m.Note.Time)/float32(lasts)
	p.c.Glow(ui.Around(at, 0, 0), 0, 2*p.space, ui.LaneColor(m.Note.Lane).Fade(0.6*life))
}
