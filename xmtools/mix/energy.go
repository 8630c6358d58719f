package mix

import (
	"math"
	"time"

	"drumhero/internal/turn"
	"drumhero/xmtools/timeline"
)

const (
	// energyBlock is the number of a wave's frames that are measured together.
	energyBlock = 256
	// energyProbes is roughly the most frames of one wave that are read; a longer one is sampled.
	energyProbes = 1 << 13
)

// energy tells how much sound lies along a wave, so that loudness can be known without rendering.
type energy struct {
	// sums holds the sum of squares, at a full scale of 1, before each block.
	sums []float64
	// end and loop are the wave's, in frames, and lap is the sum over the loop.
	end, loop, lap float64
}

func (b *Bank) measureWaves() [][]energy {
	all := make([][]energy, len(b.waves))
	measured := map[*wave]energy{}
	for i, waves := range b.waves {
		all[i] = make([]energy, len(waves))
		for j, w := range waves {
			if measured[w].sums == nil {
				measured[w] = measureWave(w)
			}
			all[i][j] = measured[w]
		}
	}
	return all
}

func measureWave(w *wave) energy {
	pcm := w.pcm[:w.end/oneFrame]
	e := energy{sums: make([]float64, 1, len(pcm)/energyBlock+3)}
	e.end, e.loop = float64(len(pcm)), float64(w.loop/oneFrame)
	// An odd stride does not lock on to the short periods of drawn waveforms.
	stride, total := min(len(pcm)/energyProbes, 16)|1, 0.0
	for start := 0; start < len(pcm); start += energyBlock {
		block := pcm[start:min(start+energyBlock, len(pcm))]
		var squares, probes int64
		for i := 0; i < len(block); i += stride {
			squares += int64(block[i]) * int64(block[i])
			probes++
		}
		total += float64(squares) / float64(probes) * energyBlock / (1 << 30)
		e.sums = append(e.sums, total)
	}
	e.sums = append(e.sums, total)
	e.lap = e.within(e.end) - e.within(e.end-e.loop)
	return e
}

func (e *energy) within(frames float64) float64 {
	blocks := frames / energyBlock
	i := int(blocks)
	return e.sums[i] + (e.sums[i+1]-e.sums[i])*(blocks-float64(i))
}

// upTo returns the sum of squares over the first so many frames played, loops included.
func (e *energy) upTo(frames float64) float64 {
	if frames <= e.end {
		return e.within(frames)
	} else if e.loop == 0 {
		return e.within(e.end)
	}
	laps := math.Ceil((frames - e.end) / e.loop)
	return laps*e.lap + e.within(max(frames-laps*e.loop, 0))
}

// addPower adds a voice's mean square, over both sides, to columns that divide the song evenly.
func (b *Bank) addPower(columns []float32, v *timeline.Voice) {
	times := b.song.Times
	e := &b.energies()[v.Sound.Instrument][v.Sound.Sample]
	width := b.song.Duration()/time.Duration(len(columns)) + 1
	now, at := times[v.Start], float64(v.Offset)
	column, before := now/width, e.upTo(at)
	for i, c := range v.Controls {
		end := times[v.End]
		if i+1 < len(v.Controls) {
			end = times[v.Start+v.Controls[i+1].After]
		}
		for now < end {
			edge := (column + 1) * width
			until := min(end, edge)
			if perNanosecond := float64(c.Rate) * 1e-9; perNanosecond > 0 {
				at += perNanosecond * float64(until-now)
				after := e.upTo(at)
				if after > before {
					meanSquare := float32((after - before) / (2 * perNanosecond * float64(width)))
					columns[column] += (c.Left*c.Left + c.Right*c.Right) * meanSquare
				}
				before = after
			}
			now = until
			if now == edge {
				column++
			}
		}
	}
}

// Outline returns, for each group, the root-mean-square level of its voices in columns that divide
// the song evenly, before Level. A voice whose group is out of range is left out.
func (b *Bank) Outline(columns, groups int, groupOf func(timeline.VoiceID) int) [][]float32 {
	outline := make([][]float32, groups)
	if columns <= 0 {
		return outline
	}
	for g := range outline {
		outline[g] = make([]float32, columns)
	}
	for i := range b.song.Voices {
		turn.GiveAt(i)
		if g := groupOf(timeline.VoiceID(i)); g >= 0 && g < groups {
			b.addPower(outline[g], &b.song.Voices[i])
		}
	}
	for _, group := range outline {
		for i, power := range group {
			group[i] = float32(math.Sqrt(float64(power)))
		}
	}
	return outline
}
