package ft2

import (
	"math"
	"sync"

	"drumhero/xmtools/xm"
)

// Pitch is held as a period, as trackers do: a higher number is a lower note. A linear period counts
// 64ths of a semitone, and an Amiga period counts quarters of the Amiga's clock cycles in a frame.
const (
	c4Rate = 8363
	// palC4Rate is what a European Amiga's clock makes of the same period.
	palC4Rate = 3546895.0 / 428

	linearC4, amigaC4 = 4608, 1712
	linearOctave      = 12 * 64
	maxPeriod         = 31999

	// minRate is as good as a standstill.
	minRate = 1.0 / 64
	// maxRate is above any linear period's rate, and holds back a slide to the smallest Amiga periods.
	maxRate = 1 << 23
)

// octave holds the ratio of each 768th of an octave.
var octave = sync.OnceValue(func() *[linearOctave]float32 {
	var ratios [linearOctave]float32
	for i := range ratios {
		ratios[i] = float32(math.Exp2(float64(i) / linearOctave))
	}
	return &ratios
})

// amigaPeriods is the table in the XM specification: ProTracker's periods for each eighth of a semitone
// from the B below its lowest octave. They are not quite equal-tempered, and songs beat in tune with them.
var amigaPeriods = [12*8 + 1]uint16{
	907, 900, 894, 887, 881, 875, 868, 862, 856, 850, 844, 838, 832, 826, 820, 814,
	808, 802, 796, 791, 785, 779, 774, 768, 762, 757, 752, 746, 741, 736, 730, 725,
	720, 715, 709, 704, 699, 694, 689, 684, 678, 675, 670, 665, 660, 655, 651, 646,
	640, 636, 632, 628, 623, 619, 614, 610, 604, 601, 597, 592, 588, 584, 580, 575,
	570, 567, 563, 559, 555, 551, 547, 543, 538, 535, 532, 528, 524, 520, 516, 513,
	508, 505, 502, 498, 494, 491, 487, 484, 480, 477, 474, 470, 467, 463, 460, 457,
	453,
}

// tuning turns notes into periods, and periods into rates.
type tuning struct {
	ratios      *[linearOctave]float32
	linear, mod bool
	// exact keeps the low three bits of a finetune, which FastTracker 2 drops.
	exact  bool
	c4Rate float32
}

func tuningOf(m *xm.Module) tuning {
	t := tuning{ratios: octave(), linear: m.Linear, mod: m.FromMOD(), exact: isModPlug(m), c4Rate: c4Rate}
	if m.FromMOD() {
		t.c4Rate = palC4Rate
	}
	return t
}

// period takes a note, with its sample's transposition added, and a finetune.
func (t *tuning) period(note int, finetune int8) int {
	if !t.exact {
		finetune &^= 7
	}
	if semitone := note - int(xm.C4) + 12; t.mod && finetune == 0 && semitone >= 0 && semitone < len(proTrackerPeriods) {
		return 4 * int(proTrackerPeriods[semitone])
	}
	return t.periodAt(note, int(finetune))
}

// periodAt takes any number of 128ths of a semitone.
func (t *tuning) periodAt(note, fine int) int {
	semitones := note - int(xm.C4)
	if t.linear {
		return linearC4 - 64*semitones - fine/2
	}
	// The table starts 13 semitones below C-4. Counting from further down keeps the division positive.
	const octavesBelow, perOctave, perEntry = 5, 12 * 128, 16
	above := uint(128*(semitones+13) + fine + octavesBelow*perOctave)
	entry, past := above%perOctave/perEntry, int(above%perEntry)
	between := int(amigaPeriods[entry])*(perEntry-past) + int(amigaPeriods[entry+1])*past
	return between * 4 << octavesBelow / perEntry >> (above / perOctave)
}

// semitoneAbove returns the period of the note that is some semitones above the one nearest to a period.
// FastTracker 2 looks only among the 96 notes of the keyboard, and goes no higher than the one after them.
func (t *tuning) semitoneAbove(period, semitones int, finetune int8) int {
	const notes, halfSemitone = int(xm.KeyOff - 1), 64
	low, high := 1, notes
	for low < high {
		middle := (low + high + 1) / 2
		if period >= t.periodAt(middle, int(finetune&^7)-halfSemitone) {
			high = middle - 1
		} else {
			low = middle
		}
	}
	return max(t.period(low+semitones, finetune), t.periodAt(notes+1, -8))
}

// rate returns frames a second.
func (t *tuning) rate(period int) float32 {
	if uint16(period) == 0 {
		return minRate
	}
	if !t.linear {
		return min(t.c4Rate*amigaC4/float32(uint16(period)), maxRate)
	}
	// FastTracker 2 shifts by the octave modulo 32, from a difference of 16 bits, so a slide far
	// below the lowest note comes back in at the top.
	const zero, topOctave, middleOctave = 12 * linearOctave, 14, 6
	height := uint16(zero - period)
	down := (topOctave - height/linearOctave) & 31
	rate := t.c4Rate * t.ratios[height%linearOctave] * (1 << (topOctave - middleOctave)) / float32(int64(1)<<down)
	if rate < minRate { // In WebAssembly, max of floats is a call.
		return minRate
	}
	return rate
}
