package measure

import (
	"math"
	"slices"
	"time"

	"drumhero/internal/turn"
)

// Onset is a place in a drum loop where a stroke may begin. The model says whether one does.
type Onset struct {
	// Time is that of the attack, from the start of the sample.
	Time time.Duration
	// Bass, Middle and Treble are the amplitudes that it adds below 140 Hz, up to 4.5 kHz, and above.
	Bass, Middle, Treble float64
	Features             Features
}

const (
	// longestLoop is as much of a sample as is searched for strokes.
	longestLoop = 5 * time.Minute
	// closestOnsets is the least number of hops between two onsets.
	closestOnsets = 7
	// leastFlux is low, as a false onset can be turned down later and a missed one cannot be found.
	leastFlux = 0.14
)

// Onsets finds and describes the sudden rises in a sample that is played at a rate, in frames a second.
func Onsets(pcm []int16, rate float64) []Onset {
	wave := resample(pcm, rate)
	loop := newRecording(spectrogram(wave))
	if loop.peak < 1e-9 {
		return nil
	}
	flux := loop.flux()
	peaks := fluxPeaks(flux)
	onsets := make([]Onset, len(peaks))
	for i, hop := range peaks {
		turn.Give()
		frame := attack(wave, hop*hopFrames)
		onsets[i] = loop.describe((frame + hopFrames/2) / hopFrames)
		onsets[i].Time = time.Duration(frame) * time.Second / Rate
		onsets[i].Features.add(flag(i == 0), octaves(flux[hop], leastFlux), octaves(float64(min(len(flux)-hop, 40)), 1))
		for _, neighbor := range [...]int{i - 1, i + 1} {
			gap, height := 100, leastFlux
			if neighbor >= 0 && neighbor < len(peaks) {
				gap, height = min(gap, max(peaks[neighbor]-hop, hop-peaks[neighbor])), flux[peaks[neighbor]]
			}
			onsets[i].Features.add(octaves(float64(gap), 1), octaves(height, leastFlux))
		}
	}
	return onsets
}

// resample returns a sample as it is heard at Rate, with the mixer's linear interpolation.
func resample(pcm []int16, rate float64) []float32 {
	seconds := min(float64(max(len(pcm)-1, 0))/rate, longestLoop.Seconds())
	wave := make([]float32, int(seconds*Rate))
	stride := rate / Rate
	for i := range wave {
		at := float64(i) * stride
		frame := int(at)
		left, right := float32(pcm[frame]), float32(pcm[frame+1])
		wave[i] = (left + (right-left)*float32(at-float64(frame))) / math.MaxInt16
	}
	return wave
}

// recording is a loop's spectrogram, with the levels that each moment is measured against.
type recording struct {
	hops []bandPowers
	// loudest is each band's greatest power over 24 ms, and peak the greatest of those.
	loudest, mean bandPowers
	peak          float32
}

func newRecording(hops []bandPowers) *recording {
	r := &recording{hops: hops, mean: meanPowers(hops, 0, max(len(hops), 1))}
	for h := 0; h < len(hops); h += 2 {
		for band, power := range meanPowers(hops, h, h+6) {
			r.loudest[band] = max(r.loudest[band], power)
		}
	}
	r.peak = slices.Max(r.loudest[:])
	return r
}

// level is the logarithm of a band's power over its greatest. Power that is too faint to hear counts as none.
func (r *recording) level(band int, power float32) float64 {
	floor := r.loudest[band]/1000 + r.peak/300_000
	return roughLog2(float64((power + floor) / (r.loudest[band] + floor)))
}

// flux returns, for each hop, how far the bands' levels rise above those of the 20 ms before.
func (r *recording) flux() []float64 {
	flux := make([]float64, len(r.hops))
	for band := range numBands {
		turn.Give()
		var recent [5]float32
		for h := range r.hops {
			now := (r.hops[h][band] + r.hops[min(h+1, len(r.hops)-1)][band]) / 2
			before := max(recent[0], recent[1], recent[2], recent[3], recent[4])
			if now > before {
				flux[h] += (r.level(band, now) - r.level(band, before)) / numBands
			}
			recent[h%len(recent)] = r.hops[h][band]
		}
	}
	return flux
}

// fluxPeaks returns the hops at which the flux is high enough, and the highest nearby.
func fluxPeaks(flux []float64) []int {
	var peaks []int
	for h, height := range flux {
		if height < leastFlux || len(peaks) > 0 && h-peaks[len(peaks)-1] < closestOnsets {
			continue
		}
		if height == slices.Max(flux[max(0, h-closestOnsets+1):min(len(flux), h+closestOnsets)]) {
			peaks = append(peaks, h)
		}
	}
	return peaks
}

// attack returns the frame, near a rough one, at which the power of a wave and of its treble leaps most.
func attack(wave []float32, rough int) int {
	const (
		block         = Rate / 2000 // half a millisecond
		reach         = 16          // blocks searched on either side
		before, after = 12, 6       // blocks compared
	)
	var whole, treble [before + 2*reach + after]float64
	first := rough - (before+reach)*block
	for i := max(1, first); i < min(len(wave), first+len(whole)*block); i++ {
		slope := wave[i] - wave[i-1]
		whole[(i-first)/block] += float64(wave[i] * wave[i])
		treble[(i-first)/block] += float64(slope * slope)
	}
	leap := func(power []float64, at int) float64 {
		floor := slices.Max(power)/100 + 1e-12
		return (mean(power, at, at+after) + floor) / (mean(power, at-before, at) + floor)
	}
	best, greatest := 0, 0.0
	for at := before; at <= before+2*reach; at++ {
		size := math.Sqrt(leap(whole[:], at)) * leap(treble[:], at)
		if size > greatest {
			best, greatest = at, size
		}
	}
	return max(0, first+best*block)
}

// windowEdges bound the windows through which an onset is seen, in hops from its attack.
var windowEdges = [...]int{-12, -4, 0, 3, 7, 13, 22, 36}

// The first bands of the middle and of the treble.
const (
	middleBand = 7
	trebleBand = 22
)

// describe measures the onset at a hop: the spectrum before and after it, and what it adds.
func (r *recording) describe(hop int) Onset {
	f := make(Features, 0, (len(windowEdges)+3)*numBands)
	for i, to := range windowEdges[1:] {
		for band, power := range meanPowers(r.hops, hop+windowEdges[i], hop+to) {
			f.add(r.level(band, power))
		}
	}
	var added [numBands]float64
	before, after := meanPowers(r.hops, hop-6, hop), meanPowers(r.hops, hop, hop+12)
	for band := range numBands {
		rise := max(0, after[band]-before[band])
		added[band] = float64(rise)
		f.add(r.level(band, rise), r.level(band, r.mean[band]), bels(float64(r.loudest[band]), float64(r.peak)))
	}
	return Onset{
		Bass:     math.Sqrt(sum(added[:middleBand])),
		Middle:   math.Sqrt(sum(added[middleBand:trebleBand])),
		Treble:   math.Sqrt(sum(added[trebleBand:])),
		Features: f,
	}
}
