package chart

import "drumhero/xmtools/timeline"

// Doubt is something about a song's drum part that may be wrong, and that the player can correct.
type Doubt struct {
	// Text is one sentence for the player.
	Text string
	// Sound is the sound in question, or nil if the doubt is about the beat.
	Sound *timeline.SoundID
}
