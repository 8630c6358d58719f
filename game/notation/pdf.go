package notation

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/gofont/gobold"

	"drumhero/game/chart"
	"drumhero/internal/work"
)

// The page, in millimeters: A4, with margins that also fit US Letter.
const (
	pageWidth, margin = 210, 14
	pageTop, pageFoot = 14, 268
	space             = 1.5
	systemWidth       = (pageWidth - 2*margin) / space
	// tempoRoom is the extra height, in spaces, of a system with a tempo mark or a section's name.
	tempoRoom = 2.5
	// letterRow is the height, in spaces, of a row of sticking or counting.
	letterRow = 2.1
)

// page draws marks on a PDF, from an origin in millimeters.
type page struct {
	*fpdf.Fpdf
	x, y float64
}

// WritePDF writes the sheet in standard drum notation, hands up and feet down.
func (s *Sheet) WritePDF(w io.Writer, progress work.Progress) error {
	p := page{Fpdf: fpdf.New("P", "mm", "A4", "")}
	title := inFirstPlane(s.Title)
	p.SetTitle(title, true)
	p.SetCreator("Drum Hero", false)
	p.AddUTF8FontFromBytes("title", "", gobold.TTF)
	p.SetAutoPageBreak(false, 0)
	p.SetLineCapStyle("round")
	p.SetLineJoinStyle("round")
	p.SetFooterFunc(func() {
		p.SetFont("Helvetica", "", 9)
		p.centered(pageWidth/2, pageFoot+5, strconv.Itoa(p.PageNo()))
	})
	p.AddPage()
	p.heading(title, s)

	systems := s.systems()
	for i, system := range systems {
		// Compressing the pages takes as long again.
		if err := progress.Step(i, 2*len(systems)); err != nil {
			return err
		}
		above := float64(Above)
		if slices.ContainsFunc(system, func(c cell) bool { return s.Bars[c.bar].BPM != 0 || s.Bars[c.bar].Section != "" }) {
			above += tempoRoom
		}
		p.y += above * space
		height := float64(StaffHeight+Below) * space
		if top, rows := s.promptRows(system); rows > 0 {
			height = (top + letterRow*float64(rows+1)) * space
		}
		if p.y+height > pageFoot {
			p.AddPage()
			p.y = pageTop + above*space
		}
		p.system(s, system, i == len(systems)-1)
		p.y += height
	}
	return p.Output(w)
}

// inFirstPlane replaces the characters beyond Unicode's first plane, which the PDF library's fonts cannot hold.
func inFirstPlane(text string) string {
	return strings.Map(func(r rune) rune {
		if r > 0xFFFF {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// heading draws the title and a key to the staff, and leaves the origin below them.
func (p *page) heading(title string, s *Sheet) {
	const size, keyRoom = 20, 11
	p.SetFont("title", "", size)
	p.SetFontSize(min(size, size*(pageWidth-2*margin)/max(p.GetStringWidth(title), 1)))
	p.centered(pageWidth/2, pageTop+6, title)
	p.SetFont("Helvetica", "", 11)
	p.centered(pageWidth/2, pageTop+13, s.subtitle())

	p.SetXY(2*margin, pageTop+16)
	if s.Teaching != "" {
		p.SetFont("Helvetica", "I", 11)
		p.MultiCell(pageWidth-4*margin, 5, s.Teaching, "", "C", false)
	}

	var k ink
	var labels []string
	for _, lane := range slices.Backward(topDown[:]) {
		if s.Chart.Lanes.Has(lane) {
			k.head(Point{keyRoom * (float32(len(labels)) + 0.5), HeightOf(lane)}, &chart.Note{Lane: lane})
			labels = append(labels, lane.Label())
		}
	}
	width := float32(keyRoom * len(labels))
	p.x, p.y = (pageWidth-float64(width)*space)/2, p.GetY()+4
	p.staff(width)
	p.marks(k.marks)
	p.SetFont("Helvetica", "", 7)
	for i, label := range labels {
		p.centered(p.x+keyRoom*space*(float64(i)+0.5), p.y+StaffHeight*space+4, label)
	}
	p.y += StaffHeight*space + 7
}

func (p *page) system(s *Sheet, cells []cell, last bool) {
	fixed, room := float32(clefRoom), float32(0)
	for _, c := range cells {
		fixed, room = fixed+c.lead, room+c.room
	}
	stretch := (systemWidth - fixed) / room
	if last {
		stretch = min(stretch, 1.5)
	}
	p.x = margin
	p.staff(fixed + room*stretch)
	p.marks(Clef())
	p.SetFont("Helvetica", "I", 8)
	p.Text(p.x, p.y-1.6*space, strconv.Itoa(cells[0].bar+1))
	p.x += clefRoom * space
	for _, c := range cells {
		p.labels(s.Bars[c.bar])
		p.marks(s.engrave(c, stretch))
		if bar := s.Bars[c.bar]; !c.repeat && !bar.Empty() {
			p.prompts(s, bar.Prompts(bar.Places(c.lead, stretch)), cells)
		}
		p.x += float64(c.lead+c.room*stretch) * space
		p.barLine(0, 0.16)
	}
	if last {
		p.barLine(0, 0.5)
		p.barLine(-0.9, 0.16)
	}
}

// promptRows returns where the sticking and counting under a system start, in spaces, and how many rows they take.
func (s *Sheet) promptRows(system []cell) (top float64, rows int) {
	bars := s.Bars[system[0].bar : system[len(system)-1].bar+1]
	rows = StickingRows(bars...)
	if s.Teaching != "" {
		rows++
	}
	if rows == 0 {
		return 0, 0
	}
	return float64(PromptsTop(bars...)), rows
}

// prompts writes a bar's sticking under it and, on the last of its system's rows, a lesson's counting.
func (p *page) prompts(s *Sheet, prompts []Prompt, system []cell) {
	top, rows := s.promptRows(system)
	write := func(prompt Prompt, row int, text string) {
		if text != "" {
			p.centered(p.x+float64(prompt.X)*space, p.y+(top+letterRow*float64(row+1))*space, text)
		}
	}
	if rows == 0 {
		return
	}
	p.SetFont("Helvetica", "B", 8)
	for _, prompt := range prompts {
		write(prompt, 0, prompt.Hands[0].String())
		write(prompt, 1, prompt.Hands[1].String())
	}
	if s.Teaching == "" {
		return
	}
	p.SetFont("Helvetica", "", 7)
	for _, prompt := range prompts {
		write(prompt, rows-1, prompt.Count)
	}
}

// labels draws over a bar the name of the section that it starts, in a box, and then its tempo.
func (p *page) labels(bar Bar) {
	const pad, height = 1.2, 4.6 // millimeters
	baseline, left := p.y-(Above-0.2)*space, 0.0
	if bar.Section != "" {
		name := inFirstPlane(bar.Section)
		p.SetFont("title", "", 9)
		width := p.GetStringWidth(name) + 2*pad
		p.SetLineWidth(0.2)
		p.Rect(p.x, baseline+pad-height, width, height, "D")
		p.Text(p.x+pad, baseline, name)
		left = width + pad
	}
	if bar.BPM != 0 {
		p.marks(quarterNote(Point{float32(left/space) + 1, -Above - 0.2}, bar.Dotted))
		p.SetFont("Helvetica", "B", 9)
		p.Text(p.x+left+2.4*space, baseline, fmt.Sprintf("= %d", bar.BPM))
	}
}

func (p *page) barLine(right, width float32) {
	var k ink
	k.box(right-width, 0, right, StaffHeight)
	p.marks(k.marks)
}

func (p *page) staff(width float32) {
	var k ink
	for line := float32(0); line <= StaffHeight; line++ {
		k.stroke(LineWidth, Point{0, line}, Point{width, line})
	}
	p.marks(k.marks)
}

func (p *page) marks(marks []Mark) {
	// capHeight is the height of a digit, as a share of the font's size.
	const capHeight = 0.68
	for _, m := range marks {
		points := make([]fpdf.PointType, len(m.Points))
		for i, point := range m.Points {
			points[i] = fpdf.PointType{X: p.x + float64(point.X)*space, Y: p.y + float64(point.Y)*space}
		}
		switch size := float64(m.Size) * space; m.Shape {
		case Fill:
			p.Polygon(points, "F")
		case Stroke:
			p.SetLineWidth(size)
			p.MoveTo(points[0].XY())
			for _, point := range points[1:] {
				p.LineTo(point.XY())
			}
			p.DrawPath("D")
		case Number:
			p.SetFont("Times", "B", 0)
			p.SetFontUnitSize(size)
			p.centered(points[0].X, points[0].Y+size*capHeight/2, m.Text)
		}
	}
}

func (p *page) centered(x, baseline float64, text string) {
	p.Text(x-p.GetStringWidth(text)/2, baseline, text)
}
