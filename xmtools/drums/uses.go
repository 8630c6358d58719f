package drums

import (
	"slices"

	"drumhero/xmtools/drums/internal/measure"
	"drumhero/xmtools/timeline"
)

// useThreshold is how sure the finder must be that some of a sample's voices play another role than the rest.
const useThreshold = 0.8

// judgeUses judges by itself each of the ways in which the song plays a sound, if it has several.
// So one waveform can be a bass where it holds its pitch, and a kick where it dives.
func (c *classifier) judgeUses(survey *measure.Survey, index int, sound *Sound) {
	if sound.Role == Loop {
		return
	}
	for _, voices := range measure.Uses(c.song, sound.Voices) {
		heard := survey.Measure(voices)
		chances := c.chances(&heard, index)
		if slices.Contains(voices, sound.Typical) {
			// A name speaks of the usual use.
			chances = weigh(chances, c.clues[index], &heard)
		}
		role, _, confidence := decide(chances, &heard)
		if role.Class() == sound.Role.Class() || role != Melodic && !role.Kit() || confidence < useThreshold {
			continue
		}
		if sound.Uses == nil {
			sound.Uses = map[timeline.VoiceID]Role{}
		}
		for _, id := range voices {
			sound.Uses[id] = role
		}
	}
}
