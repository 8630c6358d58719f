package ui

import (
	"math"

	"drumhero/xmtools/drums"
)

// WaveColumns is how finely every screen outlines a song.
const WaveColumns = 320

// A wave is stacked in bands, from the bottom up: kicks, other drums, the music, and cymbals.
var bandColors = [...]uint32{0xff9330, 0xff5c6c, 0x5b6cf5, 0x3fc5d4}

func bandOf(role drums.Role) int {
	switch role {
	case drums.Kick:
		return 0
	case drums.Melodic:
		return 2
	case drums.HiHat, drums.OpenHat, drums.Crash, drums.Ride:
		return 3
	default:
		return 1
	}
}

// Wave draws a song's loudness, indexed by role and then by column, as stacked bars.
// The stretch between from and to, as shares of the song, is lit and the rest is dim.
func (c *Canvas) Wave(r Rect, wave [][]float32, from, to float32) {
	if len(wave) == 0 || len(wave[0]) == 0 {
		return
	}
	columns, loudest := len(wave[0]), float32(1e-9)
	for i := range columns {
		var sum float32
		for _, group := range wave {
			sum += group[i]
		}
		loudest = max(loudest, sum)
	}
	// Bars of a whole number of pixels look even.
	p := c.snapped(r)
	pitch := max(round(max(4*c.scale, p.W/float32(columns))), 2)
	bars := int(p.W / pitch)
	left := p.X + round((p.W-pitch*float32(bars))/2)
	for bar := range bars {
		first := bar * columns / bars
		end := max((bar+1)*columns/bars, first+1)
		opacity := float32(0.33)
		if at := (float32(bar) + 0.5) / float32(bars); at >= from && at <= to {
			opacity = 1
		}
		var bands [len(bandColors)]float32
		for role, levels := range wave {
			for _, level := range levels[first:end] {
				bands[bandOf(drums.Role(role))] += level / float32(end-first)
			}
		}
		// A gentle curve keeps quiet passages in sight.
		bottom, total := p.Bottom(), max(bands[0]+bands[1]+bands[2]+bands[3], 1e-9)
		height := p.H * float32(math.Pow(float64(total/loudest), 0.85))
		for band, level := range bands {
			top := bottom - height*level/total
			piece := Rect{left + pitch*float32(bar), round(top), pitch - max(round(pitch/4), 1), round(bottom) - round(top)}
			col := RGB(bandColors[band]).Fade(opacity)
			c.patch(piece, piece, 0, filled, col, col)
			bottom = top
		}
	}
}

// Selection frames the stretch of r between from and to, as shares of its width.
func (c *Canvas) Selection(r Rect, from, to float32) {
	r = Rect{r.X + r.W*from, r.Y, max(r.W*(to-from), 4), r.H}
	c.Box(r, 6, Accent.Fade(0.1))
	c.Outline(r, 6, 1.5, Accent)
}

// WavePicker is a Wave with a Selection that the pointer can drag out. While it is dragged,
// it returns the shares of the song that are covered. The focus passes it by: offer Steppers too.
func (u *UI) WavePicker(r Rect, wave [][]float32, from, to float32) (newFrom, newTo float32, dragged bool) {
	u.Wave(r.Inset(0, 6), wave, from, to)
	u.Selection(r, from, to)
	p := &u.pointer
	if !u.slides(r) {
		return from, to, false
	}
	a, b := Clamp((p.start.X-r.X)/r.W, 0, 1), Clamp((p.at.X-r.X)/r.W, 0, 1)
	return min(a, b), max(a, b), true
}
