package highway

import (
	"slices"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/scenes/ui"
)

// A piano is the stretch of keyboard that a chart needs, from a white key to a white key.
type piano struct {
	chart     *chart.Chart
	low, high uint8
	whites    float32
}

const (
	octave     = 12
	blackWidth = 0.62 // of a white key
)

// keyMiddles are the middles of an octave's keys, in white keys from the left edge of its C.
var keyMiddles = [octave]float32{0.5, 0.95, 1.5, 2.05, 2.5, 3.5, 3.92, 4.5, 5, 5.5, 6.08, 6.5}

func isBlack(key uint8) bool { return 0b010101001010>>(key%octave)&1 == 1 }

func keyMiddle(key uint8) float32 { return float32(key/octave)*7 + keyMiddles[key%octave] }

func keyColor(key uint8) ui.Color {
	if isBlack(key) {
		return ui.Violet
	}
	return ui.Blue
}

// fit covers the chart's keys from a C, and at least an octave and a half. Free play has an octave more.
func (p *piano) fit(c *chart.Chart, free bool) {
	if p.chart == c {
		return
	}
	low, high := c.Range()
	if free {
		high += octave
	}
	low -= low % octave
	high = min(max(high, low+octave+7), 127)
	if isBlack(high) {
		high++
	}
	*p = piano{c, low, high, keyMiddle(high) - keyMiddle(low) + 1}
}

// place returns a key's middle and width, as shares of the road.
func (p *piano) place(key uint8) (across, width float32) {
	width = 1
	if isBlack(key) {
		width = blackWidth
	}
	return (keyMiddle(key) - keyMiddle(p.low) + 0.5) / p.whites, width / p.whites
}

func (h *Highway) drawKeyedNotes() {
	for key := h.piano.low + 1; key <= h.piano.high; key++ {
		across, width := h.piano.place(key)
		if isBlack(key) {
			shade := ui.Night.Fade(0.5)
			h.c.Quad(h.road.strip(across-width/2, across+width/2, 0, 1), [4]ui.Color{ui.Clear, ui.Clear, shade, shade})
		} else if !isBlack(key - 1) {
			h.drawDivider(across - width/2)
		}
	}
	for _, n := range slices.Backward(h.v.Notes) {
		across, width := h.piano.place(n.Key)
		h.drawHold(n, across, width*0.66, keyColor(n.Key))
		if depth, col, ok := h.seen(n, keyColor(n.Key)); ok {
			h.drawKeyNote(n.Key, depth, col)
		}
	}
}

func (h *Highway) drawKeyNote(key uint8, depth float32, col ui.Color) {
	across, width := h.piano.place(key)
	s := scaleAt(depth)
	g := gem{Rect: ui.Around(h.road.at(across, depth), width*h.road.width*s, 20*s)}
	g.glow(h.c, 10*s, col.Fade(0.5))
	g.fill(h.c, col.Mix(ui.White.Fade(col.A), 0.3))
}

func (h *Highway) drawPiano() {
	r := h.road
	keys := ui.Rect{X: r.at(0, 0).X, Y: r.strike, W: r.width, H: (h.area.Bottom() - r.strike) * 0.62}
	for _, black := range [...]bool{false, true} {
		for key := h.piano.low; key <= h.piano.high; key++ {
			if isBlack(key) == black {
				h.drawKey(keys, key)
			}
		}
	}
	h.c.Pill(ui.Around(r.at(0.5, 0), r.width+4, 4), ui.Accent)
}

func (h *Highway) drawKey(keys ui.Rect, key uint8) {
	across, width := h.piano.place(key)
	place, col := ui.Rect{X: keys.X + keys.W*(across-width/2), Y: keys.Y, W: keys.W * width, H: keys.H}, ui.RGB(0xd5d8e6)
	if isBlack(key) {
		place.H, col = place.H*0.6, ui.Panel
	}
	if h.v.Down[key] {
		col = keyColor(key)
		for _, s := range slices.Backward(h.v.Strokes) {
			if s.Key == key {
				if s.Grade == judge.Stray {
					col = ui.Red
				}
				break
			}
		}
	}
	h.c.Box(place.Inset(0.7, 0), 3, col)
	if key%octave == 0 {
		name := h.c.Join("C", h.c.Int(int(key)/octave-1))
		h.c.Label(place.CutBottom(24).Center(), name, ui.Caption.In(ui.Edge).Centered())
	}
}
