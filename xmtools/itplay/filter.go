package itplay

import (
	"drumhero/xmtools/it"
	"drumhero/xmtools/timeline"
)

// filterSetting is a filter in a timeline's terms. The zero setting is off.
type filterSetting struct {
	hertz     uint16
	resonance int8
}

// filterAt takes a cutoff and a resonance as the tracker counts them.
func filterAt(m *it.Module, cutoff float32, resonance int) filterSetting {
	// ModPlug Tracker's filter has twice the damping, which is 6 dB less at the cutoff.
	const highest, modPlugDamping = 20000, 32
	inOctave := float32(24)
	if m.WideFilter {
		inOctave = 20
	}
	if m.WideFilter || m.Tracker != it.Impulse {
		resonance -= modPlugDamping
	}
	hertz := timeline.LowestCutoff * ratio(int(cutoff*stepsInOctave/inOctave))
	return filterSetting{uint16(min(hertz, highest)), int8(resonance)}
}

// tuneFilter sets a note's filter from its cutoff and resonance, and the value of its filter envelope, or 1.
// Impulse Tracker leaves a filter that is opened wide as it was, until a new note switches it off.
func (p *performance) tuneFilter(n *note, envelope float32) {
	cutoff := float32(n.cutoff) * (envelope + 1) / 2
	switch {
	case cutoff < it.OpenCutoff || n.resonance > 0 || !p.impulse():
		n.filter = filterAt(p.Module, cutoff, n.resonance)
	case n.struck:
		n.filter = filterSetting{}
	}
}

// runMacro carries out a macro on the row's first tick, or spreads a smooth one over the row.
func (c *channel) runMacro(param uint8, first bool) {
	smooth := c.cell.Effect == it.SmoothMacro
	if !first && !smooth {
		return
	}
	n, macro := &c.note, c.Macros.Selectable[c.macro]
	if param >= 0x80 {
		macro, param = c.Macros.Fixed[param-0x80], 0
	}
	for _, change := range macro {
		setting, value := &n.cutoff, int(change.Value)+c.variable(change.Variable, param)
		if change.Resonance {
			setting = &n.resonance
		}
		if smooth {
			value = *setting + (value-*setting)/(c.speed-c.tick)
		}
		*setting = value
		c.tuneFilter(n, 1)
	}
}

// variable returns the value, from 0 to 127, that a letter stands for in a macro.
func (c *channel) variable(letter byte, param uint8) int {
	n, value := &c.note, 0
	switch letter {
	case 'z':
		value = int(param)
	case 'n':
		value = int(c.key)
	case 'o':
		value = int(c.offset)
	case 'h':
		value = c.index
	case 'x', 'y':
		value = n.pan / 2
	case 'v', 'u':
		volumes := float32(n.volume*n.channelVolume*int(c.route.global[c.now])) * n.level
		value = max(int(volumes)/(it.FullVolume*it.FullVolume), 1)
	}
	return min(value, it.OpenCutoff)
}
