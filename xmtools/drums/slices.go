package drums

import (
	"math"
	"slices"
	"time"

	"drumhero/internal/turn"
	"drumhero/xmtools/drums/internal/measure"
	"drumhero/xmtools/drums/internal/model"
	"drumhero/xmtools/timeline"
)

const (
	// A slice starts this long before its attack, so that the mixer's cross-fade is over by then.
	sliceLead = 2 * time.Millisecond
	// slowestRate, in frames a second, bounds the work for a sample that is played absurdly low.
	slowestRate = 2000
	// faintest is the least strength of a drum that is struck.
	faintest = 0.05
)

// findSlices cuts a sound's sample at its strokes, as they are heard at the sound's usual pitch.
func findSlices(song *timeline.Song, sound *Sound) []Slice {
	rate := max(float64(song.Voices[sound.Typical].Controls[0].Rate), slowestRate)
	return JudgeOnsets(model.Slicer(), measure.Onsets(song.Sample(sound.ID).PCM, rate), rate)
}

// JudgeOnsets makes slices of the onsets in a sample that is played at a rate. The trainer cross-validates with it.
func JudgeOnsets(net *model.Net, onsets []measure.Onset, rate float64) []Slice {
	var found []Slice
	for _, onset := range onsets {
		turn.Give()
		traits := model.Logistic(net.Scores(onset.Features))
		if traits[model.Struck] < 0.5 {
			continue
		}
		slice := Slice{Frame: int32(max(0, onset.Time-sliceLead).Seconds() * rate)}
		for _, role := range rolesOf(traits) {
			slice.Drums[role] = float32(amplitudeOf(role, onset)) + math.SmallestNonzeroFloat32
		}
		found = append(found, slice)
	}
	evenCoveredHats(found)
	for role := range NumRoles {
		scaleToHardest(found, role)
	}
	return found
}

// rolesOf returns the drums that a stroke holds: each that is likely, or failing that the likeliest.
func rolesOf(traits model.Traits) []Role {
	const likely = 0.45
	hat := HiHat
	if traits[model.HasOpenHat] > traits[model.HasHat]/2 {
		hat = OpenHat
	}
	var roles []Role
	likeliest, best := Perc, max(traits[model.HasPerc], likely/2)
	for trait, role := range [...]Role{
		model.HasKick: Kick, model.HasSnare: Snare, model.HasHat: hat, model.HasTom: Tom, model.HasCrash: Crash,
	} {
		chance := traits[trait]
		if role.Kit() && chance >= likely {
			roles = append(roles, role)
		}
		if role.Kit() && chance > best {
			likeliest, best = role, chance
		}
	}
	if len(roles) == 0 {
		return []Role{likeliest}
	}
	return roles
}

// amplitudeOf returns what an onset adds to the part of the spectrum in which a drum stands out.
func amplitudeOf(role Role, onset measure.Onset) float64 {
	switch role {
	case Kick:
		return onset.Bass + onset.Middle/8
	case HiHat, OpenHat, Crash:
		return onset.Treble + onset.Middle/8
	}
	return onset.Middle
}

// evenCoveredHats gives a hi-hat that shares its slice the median strength of those that do not.
// Its own cannot be measured beneath another drum.
func evenCoveredHats(found []Slice) {
	for _, hat := range [...]Role{HiHat, OpenHat} {
		var alone []float32
		var covered []*float32
		for i := range found {
			others := found[i].Drums
			others[hat] = 0
			switch strength := &found[i].Drums[hat]; {
			case *strength == 0:
			case others == Strengths{}:
				alone = append(alone, *strength)
			default:
				covered = append(covered, strength)
			}
		}
		usual := float32(1)
		if len(alone) > 0 {
			slices.Sort(alone)
			usual = alone[len(alone)/2]
		}
		for _, strength := range covered {
			*strength = usual
		}
	}
}

// scaleToHardest turns one drum's amplitudes into strengths.
func scaleToHardest(found []Slice, role Role) {
	var hardest float32
	for i := range found {
		hardest = max(hardest, found[i].Drums[role])
	}
	for i := range found {
		strength := &found[i].Drums[role]
		if *strength > 0 {
			*strength = max(*strength/hardest, faintest)
		}
	}
}

// sliceIfLoop gives a Loop its slices. A drum whose sample holds several strokes is a Loop too,
// if the song starts it at strokes of different drums.
func sliceIfLoop(song *timeline.Song, sound *Sound, heard *measure.Sound) {
	switch {
	case sound.Role == Loop:
		sound.Slices = findSlices(song, sound)
	case sound.Role != Melodic && heard.Shape.CutShort && heard.Notes.Offsets > 1:
		loop := *sound
		loop.Role, loop.Slices = Loop, findSlices(song, sound)
		if startsOnSeveralDrums(song, &loop) {
			*sound = loop
		}
	}
}

func startsOnSeveralDrums(song *timeline.Song, loop *Sound) bool {
	// The first role that a slice holds is its weightiest drum.
	started := map[int]bool{}
	tried := map[int32]bool{}
	for _, id := range loop.Voices {
		offset := song.Voices[id].Offset
		if tried[offset] {
			continue
		}
		tried[offset] = true
		strokes := loop.Strokes(song, id)
		if len(strokes) > 0 && strokes[0].From == 0 {
			started[slices.IndexFunc(strokes[0].Drums[:], func(strength float32) bool { return strength > 0 })] = true
		}
	}
	return len(started) > 1
}
