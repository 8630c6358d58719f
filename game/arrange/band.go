package arrange

import (
	"math"
	"math/bits"

	"drumhero/game/chart"
	"drumhero/internal/series"
	"drumhero/internal/turn"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/timeline"
)

// band is what the whole song does, beat by beat: the evidence for where a drummer plays and how hard.
type band struct {
	// loudness is that of everything that sounds in each of the ruler's beats, beside the song's usual one.
	loudness []float64
	// starts has a bit set for each sixteenth of a beat on which a melodic note starts.
	starts []uint8
}

// hushed is the loudness under which the music has stopped or faded away.
const hushed = 0.12

func (a *Arrangement) listen() band {
	beats := a.ruler.beats
	b := band{loudness: make([]float64, len(beats)), starts: make([]uint8, len(beats))}
	song := a.source.Song
	for i := range a.source.Sounds {
		turn.Give()
		sound := &a.source.Sounds[i]
		for _, id := range sound.Voices {
			v := &song.Voices[id]
			start := song.Times[v.Start]
			first := a.ruler.beatAt(start)
			b.addPower(song, v, beats, first)
			if sound.RoleOf(id) == drums.Melodic && !v.Retriggered {
				b.starts[first] |= 1 << min(4*(start-beats[first].start+ms)/beats[first].length(), 3)
			}
		}
	}
	sounding := make([]series.Weighted, 0, len(beats))
	for i, power := range b.loudness {
		b.loudness[i] = math.Sqrt(power)
		if power > 0 {
			sounding = append(sounding, series.Weighted{Value: b.loudness[i], Weight: 1})
		}
	}
	usual, _ := series.Median(sounding)
	for i := range b.loudness {
		b.loudness[i] /= max(usual, silence)
	}
	return b
}

// addPower adds a voice's greatest power in each beat that it sounds in, from the one that it starts in.
func (b *band) addPower(song *timeline.Song, v *timeline.Voice, beats []feltBeat, first int) {
	controls := v.Controls
	for i := first; i < len(beats) && beats[i].start < song.Times[v.End]; i++ {
		var peak float32
		for {
			c := &controls[0]
			peak = max(peak, c.Left*c.Left+c.Right*c.Right)
			if len(controls) == 1 || song.Times[v.Start+controls[1].After] >= beats[i].end {
				break
			}
			controls = controls[1:]
		}
		b.loudness[i] += float64(peak)
	}
}

// isBare reports whether hardly a note starts in the song, as when it is one long recording.
func (b *band) isBare() bool {
	const rare = 16
	played := 0
	for _, sixteenths := range b.starts {
		played += one(sixteenths != 0)
	}
	return rare*played < len(b.starts)
}

// energy is how loud and how busy the music is in a run of bars. It is near 1 in most of a song.
func (a *Arrangement) energy(s chart.Section) float64 {
	first, end := a.ruler.firstBeat[s.First], a.ruler.firstBeat[s.Last()+1]
	var sum float64
	for i := first; i < end; i++ {
		busy := min(float64(bits.OnesCount8(a.band.starts[i]))/2, 1)
		sum += a.band.loudness[i] * (0.6 + 0.4*busy)
	}
	return sum / float64(end-first)
}

// sounds reports whether the music is going at a place.
func (a *Arrangement) sounds(p place) bool {
	return a.band.loudness[a.ruler.firstBeat[p.bar]+p.beat()] > hushed
}
