package drums

import (
	"slices"
	"time"

	"drumhero/xmtools/drums/internal/measure"
	"drumhero/xmtools/drums/internal/model"
)

const (
	// melodicThreshold is the chance of being melodic at which a sound stays in the backing:
	// a stolen bass line is worse than a missing shaker.
	melodicThreshold = 0.4
	// Perc and Loop take a sound away from the kit, so they must be surer than a plain majority.
	percThreshold = 0.75
	loopThreshold = 0.6
	// A sound with several strokes is one drum with echoes only if it has at most mostEchoes
	// of them, and that drum has a chance of echoThreshold.
	mostEchoes    = 2
	echoThreshold = 0.9
	// A sound played at more than mostPitches pitches may be playing a tune.
	mostPitches = 4
)

var classRoles = [model.NumClasses]Role{Melodic, Kick, Snare, HiHat, Crash, Tom, Perc, Loop}

// Class returns the class of the model that holds the role.
func (r Role) Class() model.Class {
	switch r {
	case OpenHat:
		return model.Hat
	case Ride:
		return model.Cymbal
	}
	return model.Class(slices.Index(classRoles[:], r))
}

// weigh adds the evidence of a name. A drum's plain name outweighs the model, unless the sound plays
// a tune or is nothing like that drum. Composers often replace a sample and keep its name.
func weigh(chances model.Chances, clue Clue, heard *measure.Sound) model.Chances {
	if clue.Trust == Uninformative {
		return chances
	}
	named := &chances[clue.Role.Class()]
	switch {
	case clue.Trust == Loose, clue.Role.Kit() && heard.Shape.Strokes > 2:
		*named *= 8
	case clue.Role == Melodic, clue.Role == Loop, heard.Notes.Pitches > mostPitches:
		*named = (*named + 0.005) * 30
	default:
		*named = (*named + 0.02*(1-opposite(chances, clue.Role))) * 200
	}
	chances.Normalize()
	return chances
}

// opposite is the chance that a sound lies at the other end of the kit from a role.
func opposite(chances model.Chances, role Role) float64 {
	switch role.Class() {
	case model.Kick, model.Tom:
		return chances[model.Hat] + chances[model.Cymbal]
	case model.Hat, model.Cymbal:
		return chances[model.Kick] + chances[model.Tom]
	}
	return 0
}

// decide returns a sound's role, the piece of a kit that it is most like, and the chance that the role is right.
func decide(chances model.Chances, heard *measure.Sound) (role, like Role, confidence float64) {
	pieces := chances[model.Kick : model.Tom+1]
	piece := model.Kick + model.Class(slices.Index(pieces, slices.Max(pieces)))
	melodic, perc, loop := chances[model.Melodic], chances[model.Perc], chances[model.Loop]
	drum := 1 - melodic - perc - loop
	like = classRoles[piece]
	strokes := heard.Shape.Strokes
	switch {
	case melodic >= melodicThreshold || heard.Shape.Peak == 0:
		return Melodic, like, melodic
	case strokes > 1 && loop >= loopThreshold:
		return Loop, like, loop
	case strokes > mostEchoes+1, strokes > 2 && chances[piece] < echoThreshold:
		return Loop, like, 1 - melodic
	case heard.Shape.Swell:
		// A swell has no attack, so it cannot be played by a stroke.
		return Perc, like, 1 - melodic
	case perc > drum && heard.Notes.Pitches > mostPitches:
		return Melodic, like, melodic + perc
	case perc >= percThreshold:
		return Perc, like, perc
	case melodic < melodicThreshold*(melodic+drum):
		// A sound with one stroke cannot be a loop, so the chance of a loop does not count against it.
		if strokes > 1 {
			return like, like, chances[piece]
		}
		return like, like, min(1, chances[piece]/(1-loop+1e-9))
	case perc > melodic && heard.Notes.Pitches <= mostPitches:
		return Perc, like, perc
	}
	return Melodic, like, melodic
}

const (
	// A hi-hat that rings for openRing is open. So is one that rings for ajarRing, and 60% longer than another in its song.
	openRing = 180 * time.Millisecond
	ajarRing = 100 * time.Millisecond
	// A cymbal struck at least once in rideGap keeps time, and is a ride.
	rideGap   = 1050 * time.Millisecond
	rideNotes = 8
)

// sortCymbals tells open hi-hats from closed ones, and rides from crashes.
func sortCymbals(sounds []Sound, measured []measure.Sound, clues []Clue) {
	// A hi-hat that the song always cuts short is heard as closed.
	ring := func(i int) time.Duration { return min(measured[i].Shape.Decay, measured[i].Notes.Length*2) }
	tightest := time.Hour
	for i, s := range sounds {
		if s.Role == HiHat {
			tightest = min(tightest, ring(i))
		}
	}
	for i := range sounds {
		s := &sounds[i]
		switch {
		case !s.Role.Kit():
			continue
		case clues[i].Specific && clues[i].Role.Class() == s.Role.Class():
			s.Role = clues[i].Role
		case s.Role == HiHat && (ring(i) >= openRing || ring(i) >= max(ajarRing, tightest*8/5)):
			s.Role = OpenHat
		case s.Role == Crash && measured[i].Notes.Gap <= rideGap && len(s.Voices) >= rideNotes:
			s.Role = Ride
		}
		s.Like = s.Role
	}
}
