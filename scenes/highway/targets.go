package highway

import (
	"math"
	"slices"
	"strings"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/round"
	"drumhero/scenes/ui"
)

const (
	flashTime = 170 * time.Millisecond
	burstTime = 420 * time.Millisecond
)

// left returns the share of an animation that remains at an age: 1 at its start, and 0 once it is over.
func left(age, lasts time.Duration) float32 { return max(1-float32(age)/float32(lasts), 0) }

// struck returns how brightly a lane's target is lit by its latest stroke, and in what color.
func (h *Highway) struck(lane chart.Lane) (float32, ui.Color) {
	col := ui.LaneColor(lane)
	for _, s := range slices.Backward(h.v.Strokes) {
		if s.Lane != lane {
			continue
		}
		switch {
		case s.Grade == judge.Stray:
			col = missed
		case s.Grade.Hit() && !h.Dim:
			col = col.Mix(ui.White, 0.8)
		}
		return min(1.5*left(s.Age, flashTime), 1), col
	}
	return 0, col
}

func (h *Highway) drawTargets() {
	c, r := h.c, h.road
	line := ui.Around(r.at(0.5, 0), r.width, 6*r.unit)
	names := ui.Caption.Centered()
	apron := h.area.Bottom() - r.strike
	if _, kick := h.Lanes(); kick {
		lit, col := h.struck(chart.Kick)
		c.Pill(line.Inset(0, -2*lit), ui.LaneColor(chart.Kick).Mix(ui.Night, 0.5*(1-lit)).Mix(col, lit/2))
		name := strings.TrimSpace(c.Join("Kick   ", h.Keys[chart.Kick]))
		c.Label(ui.Pt(r.middle, r.strike+apron*0.52), name, names.In(ui.LaneColor(chart.Kick)))
	} else {
		c.Pill(line, ui.White.Fade(0.3))
	}
	for _, lane := range h.lanes {
		across, _ := h.across(lane)
		lit, flash := h.struck(lane)
		size, col := float32(1), ui.LaneColor(lane)
		if !h.Calm {
			size += 0.08 * lit
		}
		g := h.gem(lane, r.at(across, 0), size)
		g.fill(c, ui.Night.Mix(col, 0.08).Mix(flash, lit))
		g.outline(c, 3*r.unit, col.Mix(ui.Night, 0.25*(1-lit)))
		c.Label(g.Center(), h.Keys[lane], names.In(ui.White.Mix(ui.Night, lit)))
		nearest := r.nearest // names follow the road's perspective, where there is a road
		if h.bare {
			nearest = 0
		}
		under := ui.Pt(r.at(across, nearest*0.33).X, r.strike+apron*0.3)
		c.Label(under, c.LaneName(lane, names, h.laneWidth()-ui.RowGap), names)
		if h.drums() && lane == chart.HiHat && h.OpenKeys != "" && len(h.lanes) > 1 {
			c.Label(ui.Pt(r.at(across, nearest*0.55).X, r.strike+apron*0.52), c.Join("Open   ", h.OpenKeys), names.In(col))
		}
	}
}

// drawWashes tints the road under the targets: all across for a kick that was hit, and red in the lane of a miss.
func (h *Highway) drawWashes() {
	if h.Dim {
		return
	}
	r := h.road
	for _, s := range slices.Backward(h.v.Strokes) {
		if life := left(s.Age, burstTime); h.isBar(s.Lane) && s.Grade.Hit() && life > 0 {
			light := ui.LaneColor(s.Lane).Fade(0.3 * life * life).Light()
			h.c.Quad(r.strip(0, 1, 0, 0.07), [4]ui.Color{ui.Clear, ui.Clear, light, light})
			h.c.Glow(ui.Around(r.at(0.5, 0), r.width, 2), 1, 22*r.unit, light)
			break
		}
	}
	var tinted chart.Lanes
	for _, n := range slices.Backward(h.v.Notes) {
		across, shown := h.across(n.Lane)
		if age, gone := h.sinceMiss(n); gone && shown && !tinted.Has(n.Lane) {
			half, red := 0.5/float32(len(h.lanes)), ui.Red.Fade(0.22*left(age, burstTime))
			h.c.Quad(r.strip(across-half, across+half, r.nearest, 0), [4]ui.Color{red, red, ui.Clear, ui.Clear})
			tinted = tinted.With(n.Lane)
		}
	}
}

// drawHits draws the burst of light from each recent stroke that took a note.
func (h *Highway) drawHits() {
	var glowing chart.Lanes
	for _, s := range slices.Backward(h.v.Strokes) {
		life := left(s.Age, burstTime)
		if life == 0 || !s.Grade.Hit() {
			continue
		}
		across, shown := h.across(s.Lane)
		col, width := ui.LaneColor(s.Lane), h.laneWidth()
		if h.v.Chart.Keyed {
			across, width = h.piano.place(s.Key)
			col, width, shown = keyColor(s.Key), width*h.road.width*2, true
		}
		// Only a lane's latest stroke glows, so that a roll is not blinding.
		glows := !h.Dim && (h.v.Chart.Keyed || !glowing.Has(s.Lane))
		glowing = glowing.With(s.Lane)
		if shown {
			h.drawBurst(s, h.road.at(across, 0), width, life, col, glows)
		}
	}
}

func (h *Highway) drawBurst(s round.Stroke, at ui.Point, width, life float32, col ui.Color, glows bool) {
	sparks, power := 4, float32(0.6)
	if s.Grade == judge.Perfect {
		sparks, power = 10, 1
	}
	if glows {
		h.c.Glow(ui.Around(at, width*0.3, 0), 0, width*0.72, col.Fade(0.85*power*life*life).Light())
	}
	if h.Calm {
		return
	}
	spread := 1 - life*life // fast at first
	if !h.v.Chart.Keyed {
		h.gem(s.Lane, at, 1+0.55*spread*power).outline(h.c, 2.5*life, col.Fade(life*life))
	}
	// The stroke's own offset seeds its sparks, so they need no memory.
	seed := uint32(s.Offset) + uint32(s.Lane)*977 + uint32(s.Velocity)
	random := func() float32 {
		seed = seed*1664525 + 1013904223
		return float32(seed>>8) / (1 << 24)
	}
	for range sparks {
		sin, cos := math.Sincos(float64(random()-0.5) * 2.2)
		reach := (22 + (20+80*random())*spread) * h.road.unit
		p := ui.Pt(at.X+float32(sin)*(reach+width*0.2), at.Y-float32(cos)*reach+24*(1-life)*(1-life))
		h.c.Circle(p, (1+2.2*life)*h.road.unit, col.Mix(ui.White, 0.3).Fade(min(2*life, 1)))
	}
}
