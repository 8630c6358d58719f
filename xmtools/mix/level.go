package mix

import (
	"slices"
	"time"

	"drumhero/xmtools/timeline"
)

const (
	// levelWindow is the stretch over which loudness is heard as one.
	levelWindow = 400 * time.Millisecond
	// loudLevel is the root mean square to which a song's louder passages are brought.
	loudLevel = 0.14
	// mostLevel keeps a song that is nearly silent from being raised without bound.
	mostLevel = 8
)

// Level returns the gain that makes this song about as loud as any other, with room for its peaks.
func (b *Bank) Level() float32 { return b.level() }

func (b *Bank) measureLevel() float32 {
	windows := b.Outline(int(b.song.Duration()/levelWindow)+1, 1, func(timeline.VoiceID) int { return 0 })[0]
	windows = slices.DeleteFunc(windows, func(level float32) bool { return level == 0 })
	if len(windows) == 0 {
		return 1
	}
	slices.Sort(windows)
	return min(loudLevel/windows[len(windows)*8/10], mostLevel)
}
