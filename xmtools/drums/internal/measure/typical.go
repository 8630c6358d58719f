package measure

import (
	"cmp"
	"math"
	"slices"

	"drumhero/xmtools/timeline"
)

// loudness is a voice's greatest gain near its start.
func loudness(v *timeline.Voice) float64 {
	var peak float32
	for _, c := range v.Controls[:min(len(v.Controls), 8)] {
		peak = max(peak, c.Left+c.Right)
	}
	return float64(peak)
}

// typical picks a loud, long voice with the usual note and starting point.
func typical(song *timeline.Song, voices []timeline.VoiceID) timeline.VoiceID {
	type playing struct {
		note   timeline.Key
		offset int32
	}
	voices = thin(voices, 128)
	weights := map[playing]float64{}
	var usual playing
	var most float64
	for _, id := range voices {
		v := &song.Voices[id]
		p := playing{v.Key, v.Offset}
		weights[p] += 1e-9 + loudness(v)*(1-0.9*flag(v.Retriggered))
		if weights[p] > most {
			usual, most = p, weights[p]
		}
	}
	var like []timeline.VoiceID
	var gains []float64
	for _, id := range voices {
		if v := &song.Voices[id]; usual == (playing{v.Key, v.Offset}) {
			like, gains = append(like, id), append(gains, loudness(v))
		}
	}
	loud := 0.7 * quantile(gains, 0.9)
	like = slices.DeleteFunc(like, func(id timeline.VoiceID) bool { return loudness(&song.Voices[id]) < loud })
	slices.SortFunc(like, func(a, b timeline.VoiceID) int {
		return cmp.Or(cmp.Compare(Length(song, &song.Voices[a]), Length(song, &song.Voices[b])), cmp.Compare(b, a))
	})
	return like[len(like)*3/4]
}

// source describes the sample behind a voice and what the song does to its pitch,
// which is all that tells a chip drum from a chip bass.
func source(f *Features, song *timeline.Song, v *timeline.Voice) {
	sample := song.Sample(v.Sound)
	looped := sample.Looped()
	loop := float64(cmp.Or(sample.Sustain.End-sample.Sustain.Start, sample.Loop.End-sample.Loop.Start))
	rate, lowest, highest, last := 8363.0, 0.0, 0.0, 0.0
	for i, c := range v.Controls {
		if c.After > 8 {
			break
		}
		if i == 0 {
			rate = max(float64(c.Rate), 1)
		}
		last = 12 * math.Log2(max(float64(c.Rate), 1)/rate)
		lowest, highest = min(lowest, last), max(highest, last)
	}
	f.add(
		octaves(float64(len(sample.PCM))/rate, 0.002), octaves(min(rate, 64000), 2000),
		flag(looped), flag(looped && loop <= 256), share(loop, float64(len(sample.PCM))),
		math.Asinh(last), math.Asinh(highest-lowest), flag(last <= -7 && last == lowest),
	)
}
