package measure

import (
	"math"

	"drumhero/internal/turn"
)

// A drum loop is followed in bands a third of an octave wide, from 31 Hz to 12.7 kHz, in hops of 4 ms.
const (
	numBands  = 27
	hopFrames = 128
)

// bandPowers holds the power in each band, lowest first.
type bandPowers [numBands]float32

// spectrogram returns a wave's power in each band at each hop. Each octave is filtered at half
// the rate of the one above, so that the whole costs little more than the top octaves.
func spectrogram(wave []float32) []bandPowers {
	hops := make([]bandPowers, len(wave)/hopFrames)
	resonate(hops, numBands-3, wave, hopFrames, 1.0/4)
	hop := hopFrames
	for lowest := numBands - 6; lowest >= 0; lowest -= 3 {
		resonate(hops, lowest, wave, hop, 1.0/8)
		wave, hop = halveRate(wave), hop/2
	}
	return hops
}

// resonator is a filter with one complex pole. Its power has no ripple, even over less than a cycle.
type resonator struct{ poleRe, poleIm, re, im float32 }

func newResonator(cyclesPerFrame float64) resonator {
	const quality = 4
	sin, cos := math.Sincos(2 * math.Pi * cyclesPerFrame)
	radius := math.Exp(-math.Pi * cyclesPerFrame / quality)
	return resonator{poleRe: float32(radius * cos), poleIm: float32(radius * sin)}
}

func (r resonator) next(x float32) resonator {
	r.re, r.im = r.re*r.poleRe-r.im*r.poleIm+x, r.re*r.poleIm+r.im*r.poleRe
	return r
}

func (r resonator) power() float32 { return r.re*r.re + r.im*r.im }

// resonate fills three bands, of which the lowest is at a frequency given in cycles a frame.
func resonate(hops []bandPowers, lowest int, wave []float32, hop int, frequency float64) {
	const third = 1.2599 // the ratio of a third of an octave
	low, mid, high := newResonator(frequency), newResonator(frequency*third), newResonator(frequency*third*third)
	var last, lastSlope float32
	for h := range hops {
		turn.GiveAt(h)
		var lowPower, midPower, highPower float32
		for _, frame := range wave[h*hop:][:hop] {
			// The second difference keeps the bass out. The tiny constant keeps silence from decaying
			// into denormal numbers, which are slow.
			slope := frame - last
			x := slope - lastSlope + 1e-12
			last, lastSlope = frame, slope
			low, mid, high = low.next(x), mid.next(x), high.next(x)
			lowPower += low.power()
			midPower += mid.power()
			highPower += high.power()
		}
		scale := float32(1 / (256 * frequency * frequency * float64(hop)))
		bands := hops[h][lowest:]
		bands[0], bands[1], bands[2] = lowPower*scale, midPower*scale/third/third, highPower*scale/third/third/third/third
	}
}

// halveRate low-passes a wave and keeps every other frame.
func halveRate(wave []float32) []float32 {
	half := make([]float32, len(wave)/2)
	for i := 1; 2*i+2 < len(wave); i++ {
		w := wave[2*i-2:][:5]
		half[i] = (w[0] + w[4] + 4*(w[1]+w[3]) + 6*w[2]) / 16
	}
	return half
}

// meanPowers averages the hops in a range, taking those beyond either end as silent.
func meanPowers(hops []bandPowers, from, to int) bandPowers {
	var mean bandPowers
	for h := max(from, 0); h < min(to, len(hops)); h++ {
		for band, power := range &hops[h] {
			mean[band] += power
		}
	}
	for band := range mean {
		mean[band] /= float32(to - from)
	}
	return mean
}
