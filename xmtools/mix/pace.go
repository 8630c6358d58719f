package mix

import (
	"math"
	"time"

	"drumhero/xmtools/timeline"
)

const (
	// SongTail is how long the notes that still sound at a song's end take to fade.
	SongTail = 100 * time.Millisecond
	// seamTime is the length of the cross-fade where a passage, or a slice of a drum loop, meets the next.
	seamTime = 2 * time.Millisecond

	forever = Frame(math.MaxInt64 / 2)
)

// pace maps a song's ticks, pitches and ramps to the output.
type pace struct {
	rate         Rate
	speed, pitch float64
	rise, fall   Frame
}

func (b *Bank) pace(rate Rate, speed float64, transpose int) pace {
	if !(speed > 0) {
		speed = 1
	}
	ramps := b.song.Ramps
	return pace{rate, speed, math.Exp2(float64(transpose) / 12), rate.Frames(ramps.Rise, 1), rate.Frames(ramps.Fall, 1)}
}

// frame returns where a tick falls, counted from the song's start.
func (p *pace) frame(song *timeline.Song, t timeline.Tick) Frame {
	if t == never {
		return forever
	}
	return p.rate.Frames(song.Times[t], p.speed)
}

func (p *pace) seam() Frame { return p.rate.Frames(seamTime, 1) }
