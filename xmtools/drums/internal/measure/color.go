package measure

import (
	"math"
	"slices"
)

// Color is where a sound's energy lies.
type Color struct {
	// Brightness is the center of its spectrum, in Hz.
	Brightness float64
	// Body is its strongest frequency below 4 kHz, in Hz.
	Body float64
	// Tone is how nearly it repeats from one cycle to the next, from 0 for noise to 1.
	Tone float64
}

// Each moment is analyzed in two windows: 16 ms of the whole spectrum, and 64 ms of what lies below 4 kHz.
const (
	window     = 512
	decimation = 4
	lowRate    = Rate / decimation
	wideBin    = float64(Rate) / window
	lowBin     = float64(lowRate) / (window * 3 / 2)
)

// moments are the centers of the windows, in milliseconds.
var moments = [...]int{6, 24, 50, 95, 180, 380}

type analyzer struct {
	wide, low               *Spectrum
	bass                    []float32
	wideSum, lowSum         []float64
	lastLow                 []float64
	wideTexture, lowTexture textureTracker
}

func newAnalyzer() *analyzer {
	a := &analyzer{wide: NewSpectrum(window, window), low: NewSpectrum(window, window*3/2)}
	a.wideSum = make([]float64, len(a.wide.power))
	a.lowSum, a.lastLow = make([]float64, len(a.low.power)), make([]float64, len(a.low.power))
	return a
}

// snapshot is one moment of a sound.
type snapshot struct {
	center, spread, entropy, bass, treble float64 // of the whole spectrum
	peak, lowEntropy, tone, steadiness    float64 // of its low part
	wide, low                             texture
}

// color describes a wave's spectrum and how it changes.
func (a *analyzer) color(f *Features, wave []float32) Color {
	a.bass = a.bass[:0]
	for i := 0; i+2*decimation <= min(len(wave), Rate/2); i += decimation {
		w := wave[i : i+2*decimation]
		a.bass = append(a.bass, w[0]+w[6]+2*(w[1]+w[5])+3*(w[2]+w[4])+4*w[3])
	}
	clear(a.wideSum)
	clear(a.lowSum)
	clear(a.lastLow)
	a.wideTexture.reset()
	a.lowTexture.reset()
	var seen [len(moments)]snapshot
	var loudest, tone, total float64
	for i, ms := range moments {
		wide := a.wide.Power(wave, ms*Rate/1000)
		power := sum(wide)
		loudest = max(loudest, power)
		if i > 0 && power <= loudest/2000 {
			// A sound that has died away keeps its last color. The features of its shape say that it is gone.
			seen[i] = seen[i-1]
			continue
		}
		span := math.Sqrt(float64(ms + 20))
		seen[i] = a.snapshot(wide, a.low.Power(a.bass, ms*lowRate/1000), span)
		tone += seen[i].tone * power * span
		total += power * span
	}
	for i, g := range seen {
		f.add(g.center, g.entropy, g.bass, g.treble, g.peak, g.lowEntropy, g.tone)
		f.add(g.wide.center, g.wide.roughness, g.low.roughness)
		if i > 0 {
			f.add(g.wide.kept, g.low.kept, g.steadiness, math.Asinh(8*(g.peak-seen[i-1].peak)))
		}
	}
	f.add(seen[2].center-seen[0].center, seen[4].center-seen[1].center, math.Asinh(8*(seen[4].peak-seen[1].peak)))

	center, spread, entropy := distribution(a.wideSum)
	color := Color{Brightness: math.Exp2(center) * wideBin, Body: strongest(a.lowSum) * lowBin, Tone: share(tone, total)}
	f.add(center, spread, entropy, octaves(color.Body, 20), color.Tone, seen[1].spread)
	bands(f, a.lowSum, lowBin, 0, 55, 85, 130, 190, 280, 420, 700)
	bands(f, a.wideSum, wideBin, 0, 300, 700, 1400, 2800, 5000, 8000, 16000)
	crossings(f, a.bass)
	f.add(kurtosis(wave))
	return color
}

// snapshot describes one moment's spectra, and adds them to the sums with a weight.
func (a *analyzer) snapshot(wide, low []float64, weight float64) snapshot {
	var g snapshot
	g.center, g.spread, g.entropy = distribution(wide)
	g.wide, g.low = a.wideTexture.next(wide[4:200]), a.lowTexture.next(low[12:300])
	power := sum(wide)
	g.bass, g.treble = bels(sum(wide[:5]), power), bels(sum(wide[48:]), power)
	for i, p := range wide {
		a.wideSum[i] += p * weight
	}

	_, _, g.lowEntropy = distribution(low)
	g.peak = octaves(strongest(low)*lowBin, 20)
	var common float64
	lowPower, lastPower := sum(low), sum(a.lastLow)
	for i, p := range low {
		common += math.Sqrt(p * a.lastLow[i])
		a.lowSum[i] += p * weight
	}
	g.steadiness = -octaves(1-share(common, math.Sqrt(lowPower*lastPower)), 0.002)
	copy(a.lastLow, low)

	correlation := a.low.Autocorrelation(low)
	if dip := slices.IndexFunc(correlation, func(r float64) bool { return r < 0 }); dip > 0 {
		g.tone = max(0, min(1, slices.Max(correlation[dip:])))
	}
	return g
}

// distribution returns a spectrum's center and spread, in octaves of bins, and its entropy in bits.
func distribution(power []float64) (center, spread, entropy float64) {
	total := sum(power)
	if total <= 0 {
		return 0, 0, 0
	}
	var square float64
	for i, p := range power {
		p /= total
		if p > 1e-6 {
			octave := roughLog2(float64(i) + 0.5)
			center += p * octave
			square += p * octave * octave
			entropy -= p * roughLog2(p)
		}
	}
	return center, math.Sqrt(max(0, square-center*center)), entropy
}

// roughLog2 is within 0.01 of the logarithm of a positive number, and several times quicker than math.Log2.
func roughLog2(x float64) float64 {
	bits := math.Float64bits(x)
	fraction := float64(bits&(1<<52-1)) / (1 << 52)
	return float64(int(bits>>52)-1023) + fraction + 0.3466*fraction*(1-fraction)
}

// strongest returns the place, in bins, of a spectrum's highest peak.
func strongest(power []float64) float64 {
	inner := power[2 : len(power)-1]
	place, _ := RefinePeak(power, 2+slices.Index(inner, slices.Max(inner)))
	return place
}

// bands adds the share of a spectrum's power between each pair of edges, which are in Hz.
func bands(f *Features, power []float64, bin float64, edges ...float64) {
	total := sum(power)
	for i, edge := range edges[1:] {
		f.add(bels(sum(power[int(edges[i]/bin+0.5):int(edge/bin+0.5)]), total))
	}
}

// crossings follows the pitch of the bass by its zero crossings, which catch a kick's sweep where a window blurs it.
// It filters the wave in place.
func crossings(f *Features, bass []float32) {
	var once, twice float32
	for i, x := range bass {
		once += (x - once) / 4 // two low-passes at 370 Hz
		twice += (once - twice) / 4
		bass[i] = twice
	}
	from, pitch := 1, 0.0
	for _, ms := range [...]int{20, 55, 110, 220} {
		to := min(len(bass), ms*lowRate/1000)
		count, first, last := 0, 0, 0
		for i := from; i < to; i++ {
			if (bass[i] < 0) != (bass[i-1] < 0) {
				count++
				if count == 1 {
					first = i
				}
				last = i
			}
		}
		if count > 1 || pitch == 0 {
			pitch = octaves(share(count-1, last-first)*lowRate/2, 30)
		}
		f.add(pitch)
		from = max(from, to)
	}
}

func sum(values []float64) float64 {
	var total float64
	for _, v := range values {
		total += v
	}
	return total
}
