// Package highway draws one player's view of a round: notes coming down a road to their
// targets, the strokes that meet them, and the score. It keeps no time of its own. Each frame
// follows from a round.View alone, so motion is the same at any refresh rate.
package highway

import (
	"cmp"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/round"
	"drumhero/scenes/ui"
)

// Look is how the player wants the highway drawn.
type Look struct {
	// Order is that of the drums' lanes, if it is set. LeftHanded mirrors it.
	Order      chart.LaneOrder
	LeftHanded bool
	// Calm leaves out sparks and other motion that says nothing, and Dim leaves out flashes.
	Calm, Dim bool
	// Keys names the computer keys of each lane, to be shown on its target.
	Keys [chart.NumLanes]string
	// OpenKeys names those of the open hi-hat.
	OpenKeys string
	// Windows are the round's, for the early and late meter.
	Windows judge.Windows
}

// Highway draws one seat. The zero Highway is ready once it has a Look.
type Highway struct {
	Look
	c     *ui.Canvas
	v     *round.View
	area  ui.Rect
	road  road
	lanes []chart.Lane // from left to right, without a drummer's kick
	piano piano
	// bare means that there is no road, and feedback keeps low, clear of what is there instead.
	bare bool
}

// Draw draws the road and all that is on it in area. The view's Ahead sets the scroll speed.
func (h *Highway) Draw(c *ui.Canvas, area ui.Rect, v *round.View) {
	h.fit(c, area, v)
	h.bare = false
	h.drawRoad()
	if v.Chart.Keyed {
		h.drawKeyedNotes()
		h.drawPiano()
	} else {
		h.drawWashes()
		h.drawHolds()
		h.drawTargets()
		h.drawNotes()
	}
	if v.Free {
		h.drawStrokes()
		return
	}
	h.drawHits()
	h.drawMeter()
}

// DrawTargets draws the strike line with no road or notes, for a screen that shows the chart in another way.
func (h *Highway) DrawTargets(c *ui.Canvas, area ui.Rect, v *round.View) {
	h.fit(c, area, v)
	h.bare = true
	if v.Chart.Keyed {
		h.drawPiano()
	} else {
		h.drawTargets()
	}
	if !v.Free {
		h.drawHits()
		h.drawMeter()
	}
}

// widestNote keeps a note from looking like a kick.
const widestNote = 208

func (h *Highway) fit(c *ui.Canvas, area ui.Rect, v *round.View) {
	const laneWidth, widest, keyWidth = 128, 780, 52
	h.c, h.v, h.area, h.lanes = c, v, area, h.lanes[:0]
	if v.Chart.Keyed {
		h.piano.fit(v.Chart, v.Free)
		h.road = newRoad(area, min(keyWidth*h.piano.whites, 960))
		return
	}
	shown := h.shown()
	if !h.drums() && shown.Has(chart.Kick) {
		h.lanes = append(h.lanes, chart.Kick)
	}
	if shown.Has(chart.Pedal) {
		h.lanes = append(h.lanes, chart.Pedal)
	}
	order := chart.LeftToRight // A melody always climbs from the left.
	if h.drums() {
		order = cmp.Or(h.Order, order)
	}
	for _, lane := range order {
		if shown.Has(lane) {
			h.lanes = append(h.lanes, lane)
		}
	}
	if h.LeftHanded {
		slices.Reverse(h.lanes)
	}
	h.road = newRoad(area, ui.Clamp(laneWidth*float32(len(h.lanes))+60, 440, widest))
	// Few lanes need less room, but two or more take as much as many where there is some.
	h.road.width = max(h.road.width, min(widest/2*float32(len(h.lanes)), widest, 0.61*area.W))
}

// Lanes returns the lanes that were last drawn side by side, from left to right, and whether a kick's bar lay across them.
func (h *Highway) Lanes() (lanes []chart.Lane, kick bool) {
	return h.lanes, h.v != nil && h.drums() && h.shown().Has(chart.Kick)
}

func (h *Highway) shown() chart.Lanes {
	if h.v.Free {
		return chart.AllLanes.Without(chart.Pedal)
	}
	return h.v.Chart.Lanes
}

func (h *Highway) drums() bool { return h.v.Chart.Part == chart.Drums }

// isBar reports whether a lane is drawn across the whole road.
func (h *Highway) isBar(lane chart.Lane) bool { return lane == chart.Kick && h.drums() }

// across returns the middle of a lane as a share of the road, if it is shown.
func (h *Highway) across(lane chart.Lane) (float32, bool) {
	i := slices.Index(h.lanes, lane)
	return (float32(i) + 0.5) / float32(max(len(h.lanes), 1)), i >= 0
}

// laneWidth is the room that a note has on the strike line.
func (h *Highway) laneWidth() float32 {
	return min(h.road.width/float32(max(len(h.lanes), 1)), widestNote)
}

// depth places a run-on time on the road.
func (h *Highway) depth(t time.Duration) float32 {
	return float32(float64(t-h.v.Time) / (float64(h.v.Ahead) * h.v.Speed))
}

func (h *Highway) drawRoad() {
	c, r := h.c, h.road
	near, far := ui.RGB(0x121629).Fade(0.96), ui.RGB(0x0e1020).Fade(0.9)
	const haze = 0.62 // the depth at which the road starts to give way to what is behind it
	c.Quad(r.strip(0, 1, r.nearest, haze), [4]ui.Color{far, far, near, near})
	c.Quad(r.strip(0, 1, haze, 1), [4]ui.Color{ui.Clear, ui.Clear, far, far})
	for i := 1; i < len(h.lanes); i++ {
		h.drawDivider(float32(i) / float32(len(h.lanes)))
	}
	for _, line := range h.v.Lines {
		if depth := h.depth(line.At); depth > 0 && depth < 1 && !h.v.Free {
			width, opacity := 1+scaleAt(depth), float32(0.3)
			if line.Downbeat {
				width, opacity = 1+3*scaleAt(depth), 0.6
			}
			c.Line(r.at(0, depth), r.at(1, depth), width, ui.White.Fade(opacity*mist(depth)))
			h.drawSectionName(line.Section, depth)
		}
	}
	h.drawRails()
}

// drawSectionName writes the name of a section beside the bar line that starts it, while there is room.
func (h *Highway) drawSectionName(name string, depth float32) {
	const gap = 22
	edge, style := h.road.at(0, depth), ui.Small.In(ui.White.Fade(0.75*mist(depth)))
	if left := edge.X - gap - h.c.Width(name, style); name != "" && left >= h.area.X {
		h.c.Line(ui.Pt(edge.X-gap+6, edge.Y), edge, 2, style.Color)
		h.c.Label(ui.Pt(left, edge.Y), name, style)
	}
}

// drawRails lights the road's sides as the multiplier grows, which can be seen without looking away from the notes.
func (h *Highway) drawRails() {
	r, heat := h.road, float32(h.v.Tally.Multiplier()-1)/3
	rail, light := ui.Violet.Mix(ui.White, 0.35*heat), ui.Violet.Fade(0.42*heat).Light()
	for _, side := range [...]float32{0, 1} {
		if heat > 0 {
			h.c.Quad(r.strip(side, side+(side-0.5)*0.09, r.nearest, 1), [4]ui.Color{ui.Clear, ui.Clear, ui.Clear, light})
		}
		h.c.FadingLine(r.at(side, r.nearest), r.at(side, 1), 3, rail.Fade(0.9), rail.Fade(0.5))
	}
}

func (h *Highway) drawDivider(across float32) {
	h.c.FadingLine(h.road.at(across, 0), h.road.at(across, 1), 1, ui.White.Fade(0.1), ui.White.Fade(0.03))
}
