package beat

import (
	"math"
	"math/bits"

	"drumhero/internal/turn"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/timeline"
)

// pulse is what happens on each row: the evidence for where the beats are.
type pulse struct {
	// stress is how strongly the row is marked by everything that starts on it.
	stress []float64
	// kick, snare and crash are the level of each, up to 1.
	kick, snare, crash []float64
	// sounds and notes hold a bit for each sound, and each sound and pitch, that starts on the row.
	sounds, notes []uint64
}

func newPulse(clock rowClock, sounds []drums.Sound, strokes []Stroke) *pulse {
	song := clock.Song
	rows := len(song.Rows)
	p := &pulse{
		stress: make([]float64, rows), kick: make([]float64, rows),
		snare: make([]float64, rows), crash: make([]float64, rows),
		sounds: make([]uint64, rows), notes: make([]uint64, rows),
	}
	other := make([]float64, rows)
	for _, s := range strokes {
		row, level := clock.rowOf(s.Time), min(s.Level*s.Level, 1)
		switch s.Role {
		case drums.Kick:
			p.kick[row] = max(p.kick[row], level)
		case drums.Snare:
			p.snare[row] = max(p.snare[row], level)
		case drums.Crash:
			p.crash[row] = max(p.crash[row], level)
		default:
			other[row] += level / 4
		}
	}
	for i, sound := range sounds {
		turn.Give()
		var loudest float64
		for _, id := range sound.Voices {
			loudest = max(loudest, openingGain(&song.Voices[id]))
		}
		for _, id := range sound.Voices {
			v := &song.Voices[id]
			level := openingGain(v) / max(loudest, tiny)
			if v.Retriggered || level < 0.4 {
				continue
			}
			row := clock.rowOf(song.Times[v.Start])
			p.sounds[row] |= 1 << (i % 64)
			p.notes[row] |= 1 << ((i*17 + int(v.Key)) % 64)
			if sound.Role == drums.Melodic || sound.Role == drums.Loop {
				// Long notes start on strong beats.
				held := song.Times[v.End] - song.Times[v.Start]
				other[row] += level * level * min(held.Seconds(), 1)
			}
		}
	}
	for row := range p.stress {
		p.stress[row] = p.kick[row] + p.snare[row] + p.crash[row]/2 + math.Sqrt(other[row])
	}
	return p
}

// openingGain is a voice's gain within its first few changes, by which an envelope has mostly risen.
func openingGain(v *timeline.Voice) (gain float64) {
	for _, c := range v.Controls[:min(len(v.Controls), 3)] {
		gain = max(gain, c.Gain())
	}
	return gain
}

// likeness returns how much of the rhythm and the tune comes again after that many rows, from 0 to 1.
func (p *pulse) likeness(spans []span, lag int) float64 {
	var both, either int
	for _, s := range spans {
		for row := s.from; row < s.to && row+lag < len(p.sounds); row++ {
			both += 2*bits.OnesCount64(p.sounds[row]&p.sounds[row+lag]) + bits.OnesCount64(p.notes[row]&p.notes[row+lag])
			either += 2*bits.OnesCount64(p.sounds[row]|p.sounds[row+lag]) + bits.OnesCount64(p.notes[row]|p.notes[row+lag])
		}
	}
	return float64(both) / float64(max(either, 1))
}

// fold sums a series over the spans by each row's place in a cycle that starts with its span.
func fold(series []float64, spans []span, cycle int) (sums []float64, total float64) {
	sums = make([]float64, cycle)
	for _, s := range spans {
		for i, value := range series[s.from:s.to] {
			sums[i%cycle] += value
			total += value
		}
	}
	return sums, total
}
