package highway

import (
	"slices"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/round"
	"drumhero/scenes/ui"
)

// missed is the color of a note that has gone by.
var missed = ui.RGB(0x565b70)

func (h *Highway) drawHolds() {
	for _, n := range slices.Backward(h.v.Notes) {
		if across, ok := h.across(n.Lane); ok && n.Length > 0 {
			h.drawHold(n, across, h.laneWidth()*0.3/h.road.width, ui.LaneColor(n.Lane))
		}
	}
}

// drawNotes draws far notes before near ones, and the kick's bars under the rest.
func (h *Highway) drawNotes() {
	for _, n := range slices.Backward(h.v.Notes) {
		if depth, col, ok := h.seen(n, ui.LaneColor(n.Lane)); ok && h.isBar(n.Lane) {
			h.drawBar(n, depth, col)
		}
	}
	for _, n := range slices.Backward(h.v.Notes) {
		across, shown := h.across(n.Lane)
		if depth, col, ok := h.seen(n, ui.LaneColor(n.Lane)); ok && shown {
			h.drawGem(n, across, depth, col)
		}
	}
}

// seen returns a note's depth and color, unless it has been hit or is off the road.
func (h *Highway) seen(n round.Note, col ui.Color) (depth float32, _ ui.Color, ok bool) {
	depth = h.depth(n.At)
	if n.Grade == judge.Miss {
		col = missed
	}
	if n.Spared {
		col = col.Fade(0.45)
	}
	// A note that goes by fades out by the bottom of the road.
	passing := ui.Clamp(1-depth/h.road.nearest, 0, 1)
	return depth, col.Fade(mist(depth) * passing), !n.Grade.Hit() && depth < 1 && passing > 0
}

// weight is a note's size beside a plain one.
func weight(d chart.Dynamic) float32 {
	return [...]float32{chart.Plain: 1, chart.Ghost: 0.6, chart.Accent: 1.16}[d]
}

func (h *Highway) drawBar(n round.Note, depth float32, col ui.Color) {
	s := scaleAt(depth)
	bar := ui.Around(h.road.at(0.5, depth), h.road.width*s+4, 10*s*h.road.unit*weight(n.Dynamic)*weight(n.Dynamic))
	h.c.Glow(bar, bar.H, 12*s, col.Fade(0.35).Light())
	h.c.Pill(bar, col)
	if n.Dynamic == chart.Accent {
		h.c.Pill(bar.Inset(4, bar.H/3), ui.White.Fade(col.A*0.9))
	}
	if n.Added {
		h.drawAddedMark(bar.At(0.02, 0.5), bar.H*0.3, col)
		h.drawAddedMark(bar.At(0.98, 0.5), bar.H*0.3, col)
	}
}

// drawAddedMark puts a small dark dot on a note that the song does not play.
func (h *Highway) drawAddedMark(at ui.Point, radius float32, note ui.Color) {
	h.c.Circle(at, radius, ui.Night.Fade(0.6*note.A))
}

// gem is the outline of a note or a target: a diamond for a cymbal, and a pill for a drum.
type gem struct {
	ui.Rect
	cymbal bool
}

func (h *Highway) gem(lane chart.Lane, at ui.Point, size float32) gem {
	if h.drums() && lane.Cymbal() {
		return gem{ui.Around(at, h.laneWidth()*0.84*size, 36*h.road.unit*size), true}
	}
	return gem{ui.Around(at, h.laneWidth()*0.8*size, 29*h.road.unit*size), false}
}

func (g gem) fill(c *ui.Canvas, col ui.Color) {
	if points := ui.Diamond(g.Rect); g.cymbal {
		c.Polygon(points[:], col)
	} else {
		c.Pill(g.Rect, col)
	}
}

func (g gem) outline(c *ui.Canvas, width float32, col ui.Color) {
	if points := ui.Diamond(g.Rect); g.cymbal {
		c.PolygonOutline(points[:], width, col)
	} else {
		c.PillOutline(g.Rect, width, col)
	}
}

func (g gem) glow(c *ui.Canvas, reach float32, col ui.Color) {
	if g.cymbal {
		c.Glow(g.Inset(g.W*0.22, g.H*0.36), g.H, reach+g.H*0.5, col.Light())
	} else {
		c.Glow(g.Rect, g.H, reach, col.Fade(0.7).Light())
	}
}

// drawGem draws a ghost note small and dark, an accent large with a white rim, and an open hi-hat hollow.
func (h *Highway) drawGem(n round.Note, across, depth float32, col ui.Color) {
	s := scaleAt(depth)
	g := h.gem(n.Lane, h.road.at(across, depth), s*0.92*weight(n.Dynamic))
	white, dark := ui.White.Fade(col.A), ui.Night.Fade(col.A)
	fill, rim, width := col, col.Mix(white, 0.45), 2.6*s
	switch n.Dynamic {
	case chart.Ghost:
		fill, rim = col.Mix(dark, 0.35), col
	case chart.Accent:
		rim, width = white, 4*s
	case chart.Plain:
	}
	if n.Open {
		fill, width = dark, 4.5*s
		rim = col.Mix(rim, 0.4)
	}
	// A dark edge parts it from a kick's bar, and from the note behind.
	gem{g.Inset(-4*s, -3*s), g.cymbal}.fill(h.c, dark.Fade(0.8))
	if n.Grade != judge.Miss && n.Dynamic != chart.Ghost {
		g.glow(h.c, 14*s, col.Fade(0.55))
	}
	g.fill(h.c, fill)
	g.outline(h.c, max(width*h.road.unit, 1.2), rim)
	if n.Added {
		h.drawAddedMark(g.Center(), g.H*0.13, col)
	}
	// Grace notes are small dots in front of the note, as they come just before it.
	for i := range n.Grace {
		across := 0.5 + 0.24*(float32(i)-float32(n.Grace-1)/2)
		h.c.Circle(g.At(across, 1.3), g.H*0.17, rim)
	}
}

// drawHold draws the length of a melodic note, that share of the road wide. Once hit, it drains into the strike line.
func (h *Highway) drawHold(n round.Note, across, width float32, col ui.Color) {
	near, far := max(h.depth(n.At), 0), min(h.depth(n.At+n.Length*7/8), 1) // the gap tells repeated notes apart
	if far <= near {
		return
	}
	switch {
	case n.Grade == judge.Miss:
		col = missed.Fade(0.4)
	case n.Grade.Hit():
		col = col.Mix(ui.White, 0.35)
	default:
		col = col.Fade(0.5)
	}
	points := h.road.strip(across-width/2, across+width/2, near, far)
	h.c.Polygon(points[:], col.Fade(mist(near)))
}
