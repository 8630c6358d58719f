package main

import (
	"cmp"
	"math"
	"slices"
	"time"

	"drumhero/xmtools/drums"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// knownSound is one sound of a song whose role is known, ready to be recorded.
type knownSound struct {
	bank    *mix.Bank
	sound   timeline.SoundID
	role    drums.Role
	voices  []timeline.VoiceID
	typical timeline.VoiceID
	// sample is the fingerprint of its recording.
	sample string
}

// recording is a few bars of some of a song's sounds, made into one sample.
type recording struct {
	wave []float64
	rate float64
	// rows is its length in the song.
	rows int
	// strokes are those that can be heard, in order, and samples the fingerprints of all that went into it.
	strokes []stroke
	samples []string
}

// stroke is one note of a recording.
type stroke struct {
	// time is that of its attack, in seconds.
	time float64
	role drums.Role
	peak float64
}

// recorder makes recordings at one rate and speed.
type recorder struct {
	random
	rate  int
	speed float64
	// loose recordings are remixed, retuned and played a little out of time.
	loose bool
	// standIn, if there is one, returns another song's sound to be heard in place of a sound's.
	standIn func(role drums.Role) knownSound
}

// sampleRates are those at which trackers' samples are commonly made.
var sampleRates = []int{8363, 11025, 16726, 16726, 22050, 22050, 33452, 44100, 44100}

// record plays a random passage of some sounds of one song. It reports false if the passage has too few notes.
func (rec recorder) record(sounds []knownSound) (recording, bool) {
	const fewestStrokes = 4
	song := sounds[0].bank.Song()
	rows := oneOf(rec.random, 16, 16, 32)
	lead := oneOf(rec.random, sounds...)
	first := int(song.Voices[oneOf(rec.random, lead.voices...)].Row)
	first = max(0, first-int(song.Rows[first].Row)%16)
	startOf := func(row int) time.Duration { return song.Times[song.Rows[row].Start] }
	if first+2*rows < len(song.Rows) && startOf(first+rows)-startOf(first) < 1200*time.Millisecond {
		rows *= 2
	}
	if first+rows >= len(song.Rows) {
		return recording{}, false
	}
	from, to := startOf(first), startOf(first+rows)
	seconds := (to - from).Seconds() / rec.speed
	if seconds < 0.5 || seconds > 6 {
		return recording{}, false
	}

	// Low rates are reached by halving, which stands for a sampler's filter.
	halved := rec.rate < 25000
	r := recording{rate: float64(rec.rate) * (1 + indicator(halved)), rows: rows}
	r.wave = make([]float64, int(seconds*r.rate))
	for _, p := range sounds {
		rec.play(&r, p, from, to)
	}
	if halved {
		r.wave, r.rate = halve(r.wave), r.rate/2
	}
	peak := normalize(r.wave)
	// A stroke that is 30 dB below the rest is not heard.
	r.strokes = slices.DeleteFunc(r.strokes, func(s stroke) bool { return s.peak <= peak/32 })
	slices.SortStableFunc(r.strokes, func(a, b stroke) int { return cmp.Compare(a.time, b.time) })
	return r, len(r.strokes) >= fewestStrokes
}

// play adds those of a sound's notes that start between two times of its song.
func (rec recorder) play(r *recording, p knownSound, from, to time.Duration) {
	song := p.bank.Song()
	gain, transpose, sample := 1.0, 0, p.sample
	if rec.loose {
		gain, transpose = rec.around(0.5, 2), rec.IntN(9)-4
	}
	var other []float64
	if rec.standIn != nil {
		standIn := rec.standIn(p.role)
		sound := mix.Sound{Kind: mix.Uncut, Bank: standIn.bank, Voice: standIn.typical, Transpose: transpose}
		other, sample = render(sound, r.rate, int(r.rate)), standIn.sample
		normalize(other)
	}
	count := len(r.strokes)
	for _, id := range p.voices {
		start := song.Times[song.Voices[id].Start]
		if start < from || start >= to {
			continue
		}
		seconds, level := (start-from).Seconds()/rec.speed, gain
		if rec.loose {
			seconds, level = max(0, seconds+0.003*rec.noise()), gain*rec.between(0.8, 1.1)
		}
		rest := r.wave[min(len(r.wave), int(seconds*r.rate)):]
		wave := render(mix.Sound{Bank: p.bank, Voice: id, Speed: rec.speed, Transpose: transpose}, r.rate, len(rest))
		level *= normalize(wave)
		if other != nil {
			wave = other
		}
		for i, x := range wave[:min(len(wave), len(rest))] {
			rest[i] += x * level
		}
		attack := slices.IndexFunc(wave, func(x float64) bool { return math.Abs(x) > 0.1 })
		r.strokes = append(r.strokes, stroke{seconds + float64(attack)/r.rate, p.role, level})
	}
	if len(r.strokes) > count {
		r.samples = append(r.samples, sample)
	}
}

// render returns up to so many frames of a sound, in mono.
func render(sound mix.Sound, rate float64, frames int) []float64 {
	var wave []float64
	var stereo [2048]float32
	stream := sound.Stream(mix.Rate(rate))
	for more := true; more && len(wave) < frames; {
		n := int(stream.Render(stereo[:]))
		more = 2*n == len(stereo)
		for i := range n {
			wave = append(wave, float64(stream.Mono(stereo[2*i], stereo[2*i+1])))
		}
	}
	return wave[:min(len(wave), frames)]
}

// normalize scales a wave to a peak of 1, and returns the peak that it had.
func normalize(wave []float64) float64 {
	peak := 1e-9
	for _, x := range wave {
		if math.Abs(x) > peak {
			peak = math.Abs(x)
		}
	}
	for i := range wave {
		wave[i] *= 1 / peak
	}
	return peak
}

// produce treats a recording as a record's breakbeat has been treated: with a room, a compressor, a tone control and hiss.
func (r *recording) produce(d random) {
	if d.chance(0.4) {
		reverberate(r.wave, r.rate, d.around(0.15, 1.2), d.around(0.04, 0.3), d)
	}
	if d.chance(0.3) {
		compress(r.wave, r.rate, d.around(0.1, 0.5), d.around(0.03, 0.2))
	}
	tilt(r.wave, d.between(-0.6, 0.7))
	if d.chance(0.3) {
		cutBass(r.wave, r.rate, d.around(40, 200))
	}
	normalize(r.wave)
	if d.chance(0.25) {
		drive(r.wave, d.around(1, 4))
	}
	if d.chance(0.25) {
		hiss := d.around(0.002, 0.02)
		for i := range r.wave {
			r.wave[i] += hiss * d.noise()
		}
	}
}
