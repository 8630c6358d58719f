package song

import (
	"drumhero/xmtools/drums"
	"drumhero/xmtools/timeline"
)

// Wave returns the song's loudness in that many columns from start to end, for each
// role: wave[drums.Kick] is the kicks, and wave[drums.Melodic] all that is no drum.
func (s *Song) Wave(columns int) [][]float32 {
	return s.Bank.Outline(columns, int(drums.NumRoles), func(v timeline.VoiceID) int { return int(s.Role(v)) })
}
