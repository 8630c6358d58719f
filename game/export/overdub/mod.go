package overdub

import (
	"math"

	"drumhero/xmtools/ft2"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

// translateMOD spells out in XM's terms what ProTracker's rules gave a song, since other players
// know only the file's format: the Amiga's pitch and panning, and effects that have no memory.
func (s *unrolled) translateMOD(song *timeline.Song) {
	m := s.module
	m.Tracker = xm.ModPlug // whose arpeggios, pans and finetunes are the nearest to ProTracker's
	for i := range m.Instruments {
		m.Instruments[i] = retuned(song, i, m)
	}
	for channel := range m.Channels {
		pan := uint8(ft2.AmigaPan(channel))
		for i, r := range s.rows {
			c := &r.cells[channel]
			dropZeroEffect(c)
			if c.Effect == xm.Extended && c.Param>>4 == xm.CoarsePan {
				c.Effect, c.Param = xm.SetPan, c.Param&0xF*0x11
			}
			if c.Effect == xm.SetPan {
				pan = c.Param
			}
			if c.Instrument != 0 || i == 0 {
				c.Volume = xm.ColumnPan<<4 | pan>>4
			}
		}
	}
}

// dropZeroEffect removes an effect whose parameter is zero. A MOD ignores such an effect, but an XM would repeat that
// effect's last parameter.
func dropZeroEffect(c *xm.Cell) {
	switch c.Effect {
	case xm.SlideUp, xm.SlideDown, xm.VolumeSlide, xm.PortamentoFade, xm.VibratoFade:
		if c.Param == 0 {
			c.Effect = map[uint8]uint8{xm.PortamentoFade: xm.Portamento, xm.VibratoFade: xm.PitchVibrato}[c.Effect]
		}
	case xm.Extended:
		switch c.Param {
		case xm.FineSlideUp << 4, xm.FineSlideDown << 4, xm.FineVolumeUp << 4, xm.FineVolumeDown << 4, xm.Retrigger << 4:
			c.Effect, c.Param = 0, 0
		}
	}
}

// nearlyAlike reports whether a MOD's voice has come through translateMOD, but for the rounding of periods and pans.
// Some things have no spelling in XM: a sample that changes under a note, or a slide that stops at the Amiga's
// last period.
func nearlyAlike(a, b timeline.Voice) bool {
	const quarterTone, volumeStep = 50, 1.0 / xm.FullVolume
	sameLength := max(a.End-b.End, b.End-a.End) <= 1+(a.End-a.Start)/50
	if a.Sound.Instrument != b.Sound.Instrument || a.Offset != b.Offset || !sameLength {
		return false
	}
	for x, y := a.Controls, b.Controls; ; {
		volumeApart := math.Abs(float64(x[0].Left + x[0].Right - y[0].Left - y[0].Right))
		if centsApart(x[0], y[0]) > quarterTone || volumeApart > volumeStep {
			return false
		}
		next := min(nextChange(x), nextChange(y))
		if next >= min(a.End, b.End)-a.Start {
			return true
		}
		if nextChange(x) == next {
			x = x[1:]
		}
		if nextChange(y) == next {
			y = y[1:]
		}
	}
}

func nextChange(controls []timeline.Control) timeline.Tick {
	if len(controls) == 1 {
		return math.MaxInt32
	}
	return controls[1].After
}
