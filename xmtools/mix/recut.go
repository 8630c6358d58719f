package mix

import (
	"time"

	"drumhero/xmtools/timeline"
)

// longestSliceFade is the most time over which a slowed slice fades into the gap before the next.
const longestSliceFade = 10 * time.Millisecond

// sliceVoice returns a piece of a drum loop's voice at a speed other than 1. The piece starts at
// its stretched time, from the place that the loop has reached there as written.
func (b *Bank) sliceVoice(piece timeline.Piece, p pace) voice {
	song, written := b.song, &b.song.Voices[piece.Voice]
	from, to := song.StartOf(piece), b.endOf(piece)
	first, cut := p.rate.Frames(from, p.speed), p.rate.Frames(to, p.speed)
	// A slice starts with a stroke, so it rises quickly whatever the song's ramps.
	p.rise, p.fall = p.seam()/5, p.seam()
	fade := p.seam()
	if p.speed < 1 {
		// Slowed down, it must have faded before it reaches the next stroke, which would be heard twice.
		length := p.rate.Frames(to-from, 1)
		gap := cut - first - length
		fade = max(fade, min(gap, length/4, p.rate.Frames(longestSliceFade, 1)))
		cut = first + length - fade
	}
	frame, control := song.FrameAt(written, from)
	v := b.voiceFrom(written, written.Controls[control:], written.Start, position(frame*float64(oneFrame)), cut, p)
	v.now, v.fade = first, fade
	return v
}

// endOf returns the time in the song at which a piece ends.
func (b *Bank) endOf(piece timeline.Piece) time.Duration {
	written := &b.song.Voices[piece.Voice]
	if piece.To == 0 {
		return b.song.Times[written.End]
	}
	return b.song.Times[written.Start] + piece.To
}

// onsetsOf returns the times, from a voice's start, at which to cut it.
// If its strokes are not known, each row may have one.
func (b *Bank) onsetsOf(id timeline.VoiceID, cut Selection) []time.Duration {
	var onsets []time.Duration
	if cut.Onsets != nil {
		onsets = cut.Onsets(id)
	}
	if len(onsets) > 0 {
		return onsets
	}
	written := &b.song.Voices[id]
	for _, row := range b.song.Rows[written.Row+1:] {
		if row.Start >= written.End {
			break
		}
		onsets = append(onsets, b.song.Times[row.Start]-b.song.Times[written.Start])
	}
	return onsets
}
