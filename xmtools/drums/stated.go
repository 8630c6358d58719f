package drums

import (
	"cmp"
	"math"
	"slices"
	"time"

	"drumhero/xmtools/timeline"
)

// roleOfKey gives the General MIDI drums that are pieces of a kit. The hi-hat's foot and all the rest are Perc.
var roleOfKey = map[timeline.Key]Role{
	35: Kick, 36: Kick, 37: Snare, 38: Snare, 40: Snare, 42: HiHat, 46: OpenHat,
	41: Tom, 43: Tom, 45: Tom, 47: Tom, 48: Tom, 50: Tom,
	49: Crash, 52: Crash, 55: Crash, 57: Crash, 51: Ride, 53: Ride, 59: Ride,
}

// likeOfKey gives the percussion that often plays a piece's part: a hand clap, a tambourine, shakers and the foot.
var likeOfKey = map[timeline.Key]Role{39: Snare, 44: HiHat, 54: HiHat, 69: HiHat, 70: HiHat, 82: HiHat}

// Stated is Find for a song with a Score, which needs no guessing. Each instrument is one
// sound, however many samples the bank gives it, so the result does not depend on the bank.
func Stated(song *timeline.Song) []Sound {
	sounds := make([]Sound, len(song.Instruments))
	for id := range song.Voices {
		s := &sounds[song.Voices[id].Sound.Instrument]
		s.Voices = append(s.Voices, timeline.VoiceID(id))
	}
	sounds = slices.DeleteFunc(sounds, func(s Sound) bool { return len(s.Voices) == 0 })
	for i := range sounds {
		s := &sounds[i]
		s.Typical = typicalOf(song, s.Voices)
		s.ID, s.Confidence = song.Voices[s.Typical].Sound, 1
		in := &song.Instruments[s.ID.Instrument]
		s.Name = in.Name
		if in.Drum == 0 {
			continue
		}
		s.Role = cmp.Or(roleOfKey[in.Drum], Perc)
		s.Like = cmp.Or(roleOfKey[in.Drum], likeOfKey[in.Drum], Tom)
		// A higher key is a higher tom.
		s.Timbre = Timbre{Decay: 200 * time.Millisecond, Body: 120 * math.Exp2((float64(in.Drum)-47)/12)}
	}
	return sounds
}

// typicalOf returns a voice that is louder than most.
func typicalOf(song *timeline.Song, voices []timeline.VoiceID) timeline.VoiceID {
	byVelocity := slices.SortedStableFunc(slices.Values(voices), func(a, b timeline.VoiceID) int {
		return cmp.Compare(song.Voices[a].Velocity, song.Voices[b].Velocity)
	})
	return byVelocity[len(voices)*3/4]
}
