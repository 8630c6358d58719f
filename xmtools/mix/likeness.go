package mix

import (
	"math"

	"drumhero/xmtools/timeline"
)

// Likeness is equal for sounds that render alike, as most strokes on one drum do, so that one
// rendering can serve them all. Their changes may still fall a frame apart.
type Likeness struct {
	bank    *Bank
	passage *Passage
	// hash covers all else, which makes a likeness quick to look up.
	hash uint64
}

func (l *Likeness) add(values ...uint64) {
	for _, value := range values {
		l.hash = (l.hash ^ value) * 0x9E3779B97F4A7C15
		l.hash ^= l.hash >> 29
	}
}

// Likeness returns the sound's likeness. It does not allocate.
func (s Sound) Likeness() Likeness {
	l := Likeness{s.Bank, s.Passage, math.MaxUint64}
	l.add(uint64(s.Kind), uint64(s.Instrument), uint64(s.Key), uint64(s.From), uint64(s.To))
	l.add(math.Float64bits(s.Speed), uint64(s.Transpose))
	if s.Recut {
		l.add(1)
	}
	if s.Kind > Uncut || s.Bank == nil || s.Voice < 0 || int(s.Voice) >= len(s.Bank.song.Voices) {
		return l
	}
	song, v := s.Bank.song, &s.Bank.song.Voices[s.Voice]
	// Ticks last whole frames of 48 kHz.
	since := func(t timeline.Tick) uint64 {
		return uint64(Rate(48000).Frames(song.Times[min(int(t), len(song.Times)-1)]-song.Times[v.Start], 1))
	}
	cut := v.Cut
	if s.Speed <= 1 && s.Transpose >= 0 {
		const settling = 3 // ticks, after which a sample that has run out is silent
		cut = min(cut, v.End+settling)
	}
	l.add(uint64(v.Sound.Instrument), uint64(v.Sound.Sample), uint64(v.Offset))
	// These two are equal only at the song's end, where a voice fades more slowly.
	l.add(since(cut), since(cut+1))
	if v.Surround {
		l.add(1)
	}
	if song.Sample(v.Sound).Sustain.On() {
		l.add(since(v.Released))
	}
	for _, c := range v.Controls {
		setting := c.Setting()
		l.add(since(v.Start + c.After))
		l.add(setting[:]...)
		if c.Glide > 0 {
			l.add(since(v.Start + c.After + timeline.Tick(c.Glide)))
		}
	}
	return l
}
