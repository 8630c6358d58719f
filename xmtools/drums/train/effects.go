package main

import "math"

// halve returns a wave at half its rate.
func halve(wave []float64) []float64 {
	for i := range len(wave) / 2 {
		wave[i] = (wave[2*i] + wave[2*i+1]) / 2
	}
	return wave[:len(wave)/2]
}

// trim keeps a share of a wave, and fades out the last third of that.
func trim(wave []float64, kept float64) []float64 {
	wave = wave[:int(kept*float64(len(wave)))]
	for i := range wave {
		wave[i] *= min(1, 3*(1-float64(i)/float64(len(wave))))
	}
	return wave
}

// tilt dulls a wave by an amount up to 1, or brightens it by one down to -1.
func tilt(wave []float64, amount float64) {
	var last float64
	for i, x := range wave {
		last = x*(1-math.Abs(amount)) + last*amount
		wave[i] = last
	}
}

// cutBass is a gentle high-pass filter.
func cutBass(wave []float64, rate, hz float64) {
	var bass float64
	follow := 1 - math.Exp(-2*math.Pi*hz/rate)
	for i, x := range wave {
		bass += (x - bass) * follow
		wave[i] = x - bass
	}
}

// drive saturates a wave.
func drive(wave []float64, gain float64) {
	for i, x := range wave {
		wave[i] = gain * x / math.Sqrt(1+gain*gain*x*x)
	}
}

// compress holds a wave down where it is above a threshold, and lets go over a time in seconds.
func compress(wave []float64, rate, threshold, release float64) {
	var level float64
	for i, x := range wave {
		seconds := release
		if math.Abs(x) > level {
			seconds = 0.003
		}
		level += (math.Abs(x) - level) / (seconds * rate)
		wave[i] = x * threshold / (threshold + level)
	}
}

// reverberate adds a room, made of comb filters, that falls by 60 dB in a time in seconds.
func reverberate(wave []float64, rate, seconds, wet float64, d random) {
	const combs = 6
	room := make([]float64, len(wave))
	echo := make([]float64, len(wave))
	for range combs {
		gap := d.between(0.007, 0.045)
		delay, feedback := int(gap*rate), math.Pow(0.001, gap/seconds)
		clear(echo)
		for i := delay + 1; i < len(wave); i++ {
			echo[i] = feedback * (wave[i-delay] + 0.8*echo[i-delay] + 0.2*echo[i-delay-1])
			room[i] += echo[i]
		}
	}
	for i, x := range room {
		wave[i] += x * wet / math.Sqrt(combs)
	}
}

func quantize(wave []float64, eightBit bool) []int16 {
	pcm := make([]int16, len(wave))
	for i, x := range wave {
		pcm[i] = int16(max(-math.MaxInt16, min(math.MaxInt16-128, int(x*math.MaxInt16))))
		if eightBit {
			pcm[i] = (pcm[i] + 128) &^ 255
		}
	}
	return pcm
}

func waveOf(pcm []int16) []float64 {
	wave := make([]float64, len(pcm))
	for i, x := range pcm {
		wave[i] = float64(x) / math.MaxInt16
	}
	return wave
}
