package measure

import (
	"math"
	"math/bits"
	"time"

	"drumhero/xmtools/timeline"
)

// Notes is how a song plays a sound.
type Notes struct {
	// Gap is the time within which three in four of its loud notes are followed by another.
	// Quiet ones do not count, as they may be echoes.
	Gap time.Duration
	// Length is the median time for which a note is heard.
	Length time.Duration
	// Pitches counts the different notes that it is played at.
	Pitches int
	// Offsets counts the different frames of its sample at which notes start.
	Offsets int
}

// pulse is a rough beat, good enough to tell strong rows from weak ones.
type pulse struct {
	// unit is 3 where the song counts its rows in threes, or else 1.
	unit int
	// level is the power of two by which unit must be multiplied to make a beat.
	level int
}

func findPulse(song *timeline.Song) pulse {
	var onThrees, onFours int
	for i := range song.Voices {
		switch song.Rows[song.Voices[i].Row].Row % 12 {
		case 3, 9:
			onThrees++
		case 4, 8:
			onFours++
		}
	}
	p := pulse{unit: 1}
	if onThrees > onFours*3/2 {
		p.unit = 3
	}
	const beat = 0.47 // seconds
	row := share(song.Duration().Seconds(), float64(len(song.Rows)))
	p.level = int(math.Round(octaves(share(beat, row*float64(p.unit)), 1)))
	return p
}

// The strengths of a row run from a sixteenth or less, through the off-beat eighth, the backbeat,
// the third beat and the start of a bar, to the start of a pattern.
const strengths = 6

func (p pulse) strength(row int) int {
	switch {
	case row == 0:
		return strengths - 1
	case row%p.unit != 0:
		return 0
	}
	return max(0, min(strengths-2, bits.TrailingZeros(uint(row/p.unit))-p.level+2))
}

// notes describes the notes that a song gives to a sound.
func notes(f *Features, song *timeline.Song, p pulse, voices []timeline.VoiceID) Notes {
	pitches := melody(f, song, voices)
	placement(f, song, p, voices)

	var lengths, gains []float64
	var bent, released, offset float64
	some := thin(voices, 96)
	offsets := map[int32]bool{}
	for _, id := range some {
		v := &song.Voices[id]
		lengths, gains = append(lengths, Length(song, v).Seconds()), append(gains, loudness(v))
		bent += flag(bends(v))
		released += flag(v.Released < v.End)
		offset += flag(v.Offset > 0)
		offsets[v.Offset] = true
	}
	n := float64(len(some))
	gaps, loudGaps := gapsAbove(song, voices, 0), gapsAbove(song, voices, 0.7*quantile(gains, 0.9))
	gap, loudGap, heard := quantile(gaps, 0.5), quantile(loudGaps, 0.75), quantile(lengths, 0.5)
	gapSize := func(seconds float64) float64 { return octaves(min(seconds, 16), 0.02) }
	f.add(
		gapSize(gap), gapSize(quantile(gaps, 0.15)), gapSize(quantile(gaps, 0.9)), gapSize(loudGap),
		octaves(heard, 0.01), octaves(quantile(lengths, 0.95), 0.01),
		octaves(share(float64(len(voices)), song.Duration().Seconds()), 0.01),
		share(quantile(gains, 0.25), quantile(gains, 1)),
		bent/n, released/n, offset/n,
	)
	return Notes{
		Gap:     time.Duration(loudGap * float64(time.Second)),
		Length:  time.Duration(heard * float64(time.Second)),
		Pitches: pitches,
		Offsets: len(offsets),
	}
}

// gapsAbove returns the seconds between the first few hundred notes that reach a loudness.
// The gap of a lone note is the song's length.
func gapsAbove(song *timeline.Song, voices []timeline.VoiceID, least float64) []float64 {
	var gaps []float64
	last := timeline.Tick(-1)
	for _, id := range voices[:min(len(voices), 400)] {
		if v := &song.Voices[id]; v.Start > last && loudness(v) >= least {
			if last >= 0 {
				gaps = append(gaps, (song.Times[v.Start] - song.Times[last]).Seconds())
			}
			last = v.Start
		}
	}
	if len(gaps) == 0 {
		return []float64{song.Duration().Seconds()}
	}
	return gaps
}

// bends reports whether a voice's pitch moves.
func bends(v *timeline.Voice) bool {
	for _, c := range v.Controls[:min(len(v.Controls), 24)] {
		if c.Rate != v.Controls[0].Rate {
			return true
		}
	}
	return false
}

// melody describes the pitches at which a sound is played, and counts them.
func melody(f *Features, song *timeline.Song, voices []timeline.VoiceID) int {
	var counts [256]int
	var moves, falls, leaps, chords int
	for i, id := range voices {
		v := &song.Voices[id]
		counts[v.Key]++
		if i == 0 {
			continue
		}
		last := &song.Voices[voices[i-1]]
		if v.Key == last.Key {
			continue
		}
		moves++
		switch interval := int(v.Key) - int(last.Key); {
		case v.Start == last.Start:
			chords++
		case interval%12 == 0:
			leaps++
		case interval < 0:
			falls++
		}
	}
	var distinct, most, lowest, highest int
	var entropy float64
	for note, count := range counts {
		if count == 0 {
			continue
		}
		distinct++
		if distinct == 1 {
			lowest = note
		}
		most, highest = max(most, count), note
		entropy -= share(count, len(voices)) * math.Log2(share(count, len(voices)))
	}
	f.add(
		math.Log2(float64(distinct)), entropy, share(most, len(voices)), math.Log2(float64(highest-lowest+1)),
		share(moves, len(voices)), share(falls, moves), share(leaps, moves), share(chords, len(voices)),
		math.Log2(float64(min(len(voices), 32))),
	)
	return distinct
}

// placement describes where in the bar and the song a sound is played.
func placement(f *Features, song *timeline.Song, p pulse, voices []timeline.VoiceID) {
	var weights [strengths]float64
	var total, closing float64
	beat := p.unit << p.level
	bars, lastBar := 0, -1
	for _, id := range voices {
		v := &song.Voices[id]
		row := int(song.Rows[v.Row].Row)
		// Squaring the loudness keeps echoes from blurring the rhythm.
		weight := loudness(v)
		weight *= weight
		weights[p.strength(row)] += weight
		total += weight
		if row/beat%8 >= 6 {
			closing += weight
		}
		if bar := int(v.Row) / (4 * beat); bar != lastBar {
			bars, lastBar = bars+1, bar
		}
	}
	for _, weight := range weights {
		f.add(share(weight, total))
	}
	f.add(share(closing, total), min(1, share(bars*4*beat, len(song.Rows))), octaves(share(len(voices), bars), 1))
}
