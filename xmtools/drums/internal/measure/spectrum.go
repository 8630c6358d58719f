package measure

import (
	"math"

	"gonum.org/v1/gonum/dsp/fourier"
)

// Spectrum analyzes windows of one size. Its results are valid until its next use.
type Spectrum struct {
	fft     *fourier.FFT
	taper   []float64
	frames  []float64
	bins    []complex128
	power   []float64
	overlap []float64
}

// NewSpectrum returns a Spectrum for windows of size frames, padded with zeros to padded frames.
func NewSpectrum(size, padded int) *Spectrum {
	s := &Spectrum{
		fft:    fourier.NewFFT(padded),
		taper:  make([]float64, size),
		frames: make([]float64, padded),
		bins:   make([]complex128, padded/2+1),
		power:  make([]float64, padded/2+1),
	}
	for i := range s.taper {
		s.taper[i] = 0.5 - 0.5*math.Cos(2*math.Pi*(float64(i)+0.5)/float64(size))
	}
	return s
}

// Power returns the power in each bin of the Hann window centered on a frame of a wave.
func (s *Spectrum) Power(wave []float32, center int) []float64 {
	clear(s.frames)
	start := center - len(s.taper)/2
	for i := max(0, -start); i < min(len(s.taper), len(wave)-start); i++ {
		s.frames[i] = float64(wave[start+i]) * s.taper[i]
	}
	for i, c := range s.fft.Coefficients(s.bins, s.frames) {
		s.power[i] = real(c)*real(c) + imag(c)*imag(c)
	}
	return s.power
}

// Autocorrelation returns, for each lag up to half a window, how well a signal with the given
// power spectrum matches itself: 1 at a period. Dividing by the taper's own
// autocorrelation is Boersma's correction (1993). The windows must be padded by half or more.
func (s *Spectrum) Autocorrelation(power []float64) []float64 {
	if s.overlap == nil {
		s.overlap = make([]float64, len(s.taper)/2)
		for lag := range s.overlap {
			x := float64(lag) / float64(len(s.taper))
			sin, cos := math.Sincos(2 * math.Pi * x)
			s.overlap[lag] = (1-x)*(2+cos)/3 + sin/(2*math.Pi)
		}
	}
	for i, p := range power {
		s.bins[i] = complex(p, 0)
	}
	correlation := s.fft.Sequence(s.frames, s.bins)[:len(s.overlap)]
	energy := correlation[0]
	for lag, r := range correlation {
		correlation[lag] = share(r, energy*s.overlap[lag])
	}
	return correlation
}

// RefinePeak refines the place and height of a local maximum by fitting a parabola.
func RefinePeak(values []float64, at int) (place, height float64) {
	before, top, after := values[at-1], values[at], values[at+1]
	shift := max(-0.5, min(0.5, share(after-before, 2*(2*top-before-after))))
	return float64(at) + shift, top + (after-before)*shift/4
}
