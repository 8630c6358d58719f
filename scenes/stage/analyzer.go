package stage

import (
	"math"

	"gonum.org/v1/gonum/dsp/fourier"
)

const (
	earFrames = 2048
	// The spectrum spans these frequencies, evenly by octave.
	lowestHz, highestHz = 40, 14000
	// waveStep is the number of frames in each point of a wave: 21 ms in all, at 48 kHz.
	waveStep = 4
)

// An analyzer measures what has just been heard. Its levels run from 0 to 1.
type analyzer struct {
	// sharp is the spectrum, and soft the same blurred across pitch and time.
	sharp, soft [textureWidth]float32
	wave        [textureWidth]float32
	loudness    float32

	fft    *fourier.FFT
	mono   [earFrames]float32
	window [earFrames]float64
	framed [earFrames]float64
	bins   [earFrames/2 + 1]complex128
}

// listen takes in the latest frames, at a gain, dt seconds after the last. With no Source it hears silence.
func (e *analyzer) listen(out Source, gain, dt float32) {
	if e.fft == nil {
		e.fft = fourier.NewFFT(earFrames)
		for i := range e.window {
			// The window leans toward the latest frames, so that a stroke shows as soon as it is heard.
			e.window[i] = math.Pow(math.Sin(math.Pi*math.Pow(float64(i)/earFrames, 2)), 2)
		}
	}
	rate := 48000.0
	clear(e.mono[:])
	if out != nil {
		out.Heard(e.mono[:])
		rate = float64(out.Rate())
	}
	var power float32
	for i := range e.mono {
		e.mono[i] *= gain
		e.framed[i] = float64(e.mono[i]) * e.window[i]
		power += e.mono[i] * e.mono[i] / earFrames
	}
	const loud = 0.17 // the root mean square of a levelled song at its height
	e.loudness = follow(e.loudness, unit(float32(math.Sqrt(float64(power)))/loud), dt, 0.12, 0.7)
	e.fft.Coefficients(e.bins[:], e.framed[:])
	e.measureSpectrum(rate, dt)

	var points [earFrames / waveStep]float32
	for i, v := range e.mono {
		points[i/waveStep] += v * 2 / waveStep
	}
	e.wave = steadied(&points)
}

func (e *analyzer) measureSpectrum(rate float64, dt float32) {
	const (
		quietest, loudest = -58.0, -20.0 // decibels
		tilt              = 22.0         // raises the top against the bottom, as music falls away there
		blur              = 10           // bands each way
	)
	power := func(bin int) float64 {
		c := e.bins[min(bin, len(e.bins)-1)] * (4.0 / earFrames)
		return real(c)*real(c) + imag(c)*imag(c)
	}
	at, step := lowestHz*earFrames/rate, math.Pow(highestHz/lowestHz, 1.0/textureWidth)
	for band := range e.sharp {
		whole, part := math.Modf(at)
		p := power(int(whole))*(1-part) + power(int(whole)+1)*part
		at *= step
		for bin := int(whole) + 1; bin < int(at); bin++ {
			p = max(p, power(bin))
		}
		decibels := 10*math.Log10(p+1e-12) + tilt*(float64(band)/textureWidth-0.15)
		e.sharp[band] = follow(e.sharp[band], unit(float32((decibels-quietest)/(loudest-quietest))), dt, 0.012, 0.16)
	}
	for band := range e.soft {
		var sum, weights float32
		for near := max(band-blur, 0); near <= min(band+blur, textureWidth-1); near++ {
			weight := float32(blur + 1 - max(near-band, band-near))
			sum, weights = sum+weight*e.sharp[near], weights+weight
		}
		e.soft[band] = follow(e.soft[band], sum/weights, dt, 0.05, 0.25)
	}
}

// follow moves a level toward a target over dt, with a time constant for each direction.
func follow(level, target, dt, rise, fall float32) float32 {
	if target > level {
		return level + (target-level)*dt/(dt+rise)
	}
	return level + (target-level)*dt/(dt+fall)
}

// steadied returns the half of some points that starts where they best turn upward, so that a steady tone stands still.
func steadied(points *[2 * textureWidth]float32) [textureWidth]float32 {
	const reach = 24
	var rise, best float32
	start := 0
	for i := range reach {
		rise += points[textureWidth/2+i] - points[textureWidth/2-reach+i]
	}
	for i := range textureWidth {
		if rise > best {
			start, best = i, rise
		}
		middle := textureWidth/2 + i
		rise += points[middle+reach] - 2*points[middle] + points[middle-reach]
	}
	return [textureWidth]float32(points[start:])
}
