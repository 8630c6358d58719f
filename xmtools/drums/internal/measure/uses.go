package measure

import (
	"slices"
	"time"

	"drumhero/xmtools/timeline"
)

const (
	// fewestUses is the least number of notes that make a use of their own.
	fewestUses = 8
	// widestLeap, in semitones, is the widest gap between the keys of one use. It lets a bass leap by octaves.
	widestLeap = 14
)

// Uses parts a sample's voices by how they are played: those that dive in pitch, and each distant range of keys.
// It returns nothing if the sample has only one use, and leaves out uses with very few notes.
func Uses(song *timeline.Song, voices []timeline.VoiceID) [][]timeline.VoiceID {
	var diving, level []timeline.VoiceID
	var played [timeline.NumKeys]bool
	for _, id := range voices {
		v := &song.Voices[id]
		if dives(song, v) {
			diving = append(diving, id)
			continue
		}
		level = append(level, id)
		played[v.Key] = true
	}
	var rangeOf [timeline.NumKeys]int
	ranges, last := 0, -timeline.NumKeys
	for key := range played {
		if !played[key] {
			continue
		}
		if key-last > widestLeap {
			ranges++
		}
		rangeOf[key], last = ranges-1, key
	}
	uses := make([][]timeline.VoiceID, ranges)
	for _, id := range level {
		use := &uses[rangeOf[song.Voices[id].Key]]
		*use = append(*use, id)
	}
	uses = slices.DeleteFunc(append(uses, diving), func(use []timeline.VoiceID) bool { return len(use) < fewestUses })
	if len(uses) < 2 {
		return nil
	}
	return uses
}

// dives reports whether a voice's pitch falls by a fifth or more in its first moments, and never rises, as a drum's does.
func dives(song *timeline.Song, v *timeline.Voice) bool {
	const moments = 130 * time.Millisecond
	rate := v.Controls[0].Rate
	for _, c := range v.Controls[1:] {
		if song.Times[v.Start+c.After]-song.Times[v.Start] > moments {
			break
		}
		if c.Rate > rate {
			return false
		}
		rate = c.Rate
	}
	return rate < v.Controls[0].Rate*2/3
}
