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
	marks   []notation.Mark
	prompts []notation.Prompt
	// barLines are where the bars end, the last of them at the pattern's width.
	barLines []float32
	// top is the highest ink and promptsTop is under the lowest, in spaces from the top line.
	top, promptsTop float32
	// rows is the number of rows of sticking.
	rows  int
	heads []head
	lanes chart.Lanes
}

// head is where a note is drawn. A featured one stands out.
type head struct {
	*chart.Note
	at       notation.Point
	featured bool
}

// NewPattern engraves some bars of a chart, which count from 1. The notes that featured accepts stand out.
func NewPattern(c *chart.Chart, grid chart.Grid, bars []int, featured func(*chart.Note) bool) *Pattern {
	const (
		meterAt, firstLine = 3.8, 4.8
		lead               = 2.2
		// leastWidth spreads out a pattern of few notes.
		leastWidth = 40
	)
	sheet := notation.Transcribe("", c, grid)
	p := &Pattern{marks: notation.Clef()}
	var room float32
	for _, number := range bars {
		room += slices.Max(sheet.Bars[number-1].Places(0, 1))
	}
	p.marks = append(p.marks, sheet.Bars[bars[0]-1].Meter(meterAt)...)
	line := float32(firstLine)
	for _, number := range bars {
		bar := sheet.Bars[number-1]
		x := bar.Places(line+lead+bar.GraceRoom(), max(leastWidth/room, 1))
		line = slices.Max(x)
		p.marks = append(p.marks, bar.Engrave(x)...)
		p.addHeads(bar, x, featured)
		p.prompts = append(p.prompts, bar.Prompts(x)...)
		p.barLines = append(p.barLines, line)
		p.promptsTop = max(p.promptsTop, notation.PromptsTop(bar))
		p.rows = max(p.rows, notation.StickingRows(bar))
	}
	for _, m := range p.marks {
		for _, point := range m.Points {
			p.top = min(p.top, point.Y-m.Size/2)
		}
	}
	return p
}

func (p *Pattern) addHeads(bar notation.Bar, x []float32, featured func(*chart.Note) bool) {
	for i, beat := range bar.Beats {
		for slot, chord := range beat.Slots {
			across := ui.Lerp(x[i], x[i+1], float32(slot)/float32(len(beat.Slots)))
			for _, n := range chord {
				p.heads = append(p.heads, head{n, notation.Point{X: across, Y: notation.HeightOf(n.Lane)}, featured(n)})
				p.lanes = p.lanes.With(n.Lane)
			}
		}
	}
}

// Draw fills area with the pattern, as large as fits. Notes that were heard just before a time in the song glow.
func (p *Pattern) Draw(c *ui.Canvas, area ui.Rect, heard time.Duration) {
	const largest, roomForKey = 14, 210
	if area.H >= roomForKey {
		p.drawKey(c, area.CutTop(letterRow+4))
	}
	width, height := slices.Max(p.barLines), p.promptsTop-p.top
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
	for _, h := range p.heads {
		p.drawBehind(h, origin, heard)
	}
	for i := range p.marks {
		m, color := &p.marks[i], ui.White
		if m.Note != nil {
			color = ui.LaneColor(m.Note.Lane)
		}
		p.drawMark(m, origin, color)
	}
	p.drawSticking(p.prompts, origin, p.promptsTop)
	for _, prompt := range p.prompts {
		style := ui.Small.Centered()
		if prompt.Struck {
			style = style.In(ui.White)
		}
		c.Label(ui.Pt(origin.X+prompt.X*space, area.Bottom()-letterRow/2), prompt.Count, style)
	}
}

// drawKey names the drums in their colors, which are the highway's, for a pupil who cannot read a staff yet.
func (p *Pattern) drawKey(c *ui.Canvas, row ui.Rect) {
	const gap = 18
	for lane := range p.lanes.All() {
		style := ui.Caption.In(ui.LaneColor(lane)).Right()
		c.Text(row.CutRight(c.Width(lane.Label(), style)+gap), lane.Label(), style)
	}
}

// drawBehind puts a disk behind a featured head, and a glow behind one that has just been heard.
func (p *Pattern) drawBehind(h head, origin ui.Point, heard time.Duration) {
	const lasts = 250 * time.Millisecond
	at := ui.Pt(origin.X+h.at.X*p.space, origin.Y+h.at.Y*p.space)
	if h.featured {
		p.c.Circle(at, 1.05*p.space, ui.Accent.Fade(0.22))
	}
	if age := heard - h.Time; age >= 0 && age < lasts {
		life := 1 - float32(age)/float32(lasts)
		p.c.Glow(ui.Around(at, 0, 0), 0, 2.2*p.space, ui.LaneColor(h.Lane).Fade(life))
	}
}
