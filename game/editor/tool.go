package editor

import (
	"drumhero/game/chart"
	"drumhero/game/edit"
)

// Tool is what choosing a cell does to it.
type Tool uint8

// The tools.
const (
	Notes Tool = iota
	Accents
	Ghosts
	OpenHats
	Flams
	Sticking
)

// ToolLabels holds each tool's name on a screen.
var ToolLabels = []string{"Note", "Accent", "Ghost", "Open", "Flam", "R / L"}

// Suits reports whether the tool does anything on a lane.
func (t Tool) Suits(lane chart.Lane) bool { return t.use(Cell{}).Fit(lane) == t.use(Cell{}).Marks }

// use returns a cell after the tool. A mark switches its note on, and going round the tool's marks leaves it on.
func (t Tool) use(c Cell) Cell {
	const mostGraces = 2
	switch t {
	case Notes:
		if c.On {
			return Cell{offset: c.offset}
		}
	case Accents:
		c.Marks = toggled(c.Marks, chart.Accent)
	case Ghosts:
		c.Marks = toggled(c.Marks, chart.Ghost)
	case OpenHats:
		c.Open = !c.Open
	case Flams:
		c.Grace = (c.Grace + 1) % (mostGraces + 1)
	case Sticking:
		c.Hand = (c.Hand + 1) % (chart.LeftHand + 1)
	}
	c.On = true
	return c
}

func toggled(m edit.Marks, dynamic chart.Dynamic) edit.Marks {
	if m.Dynamic == dynamic {
		dynamic = chart.Plain
	}
	m.Dynamic = dynamic
	return m
}
