// Package drums finds which of a song's sounds are which drums, from how each
// sounds, how the song uses it, and its name.
package drums

import (
	"time"

	"drumhero/xmtools/timeline"
)

// Role is the part that a sound plays in a song.
type Role uint8

// The roles.
const (
	Melodic Role = iota
	Kick
	Snare
	HiHat
	OpenHat
	Tom
	Crash
	Ride
	// Perc is percussion that is no piece of a drum kit.
	Perc
	// Loop is a recording of several drum strokes.
	Loop
	NumRoles
)

// Kit reports whether the role is a piece of a drum kit, rather than Melodic, Perc or Loop.
func (r Role) Kit() bool { return r >= Kick && r <= Ride }

// Sound is one sample that a song plays, and what it was found to be.
type Sound struct {
	ID   timeline.SoundID
	Name string
	Role Role
	// Confidence is the chance, from 0 to 1, that Role is right.
	Confidence float64
	// Corrected reports that Role is the player's choice.
	Corrected bool
	// Voices are its soundings, in order.
	Voices []timeline.VoiceID
	// Typical is a loud, long sounding at its usual pitch.
	Typical timeline.VoiceID
	Timbre  Timbre
	// Like is the piece of a kit that it most resembles, whatever its Role.
	Like Role
	// Uses holds the role of each voice that plays the sample as something other than Role.
	Uses map[timeline.VoiceID]Role
	// Slices are the strokes in a Loop's sample, in order.
	Slices []Slice
}

// RoleOf returns the role that one of the sound's voices plays.
func (s *Sound) RoleOf(id timeline.VoiceID) Role {
	role, differs := s.Uses[id]
	if !differs {
		return s.Role
	}
	return role
}

// OtherRoles counts the voices that play each role other than Role.
func (s *Sound) OtherRoles() map[Role]int {
	counts := map[Role]int{}
	for _, role := range s.Uses {
		counts[role]++
	}
	return counts
}

// Correct gives a sound of a song the role that the player chose, for all of its voices.
// That overrules all that would chart it as something else. Only a Loop is left with slices.
func (s *Sound) Correct(song *timeline.Song, role Role) {
	switch {
	case role != Loop:
		s.Slices = nil
	case s.Role != Loop:
		s.Slices = findSlices(song, s)
	}
	s.Role = role
	s.Like = role
	s.Confidence = 1
	s.Corrected = true
	s.Uses, s.Timbre.Swell = nil, false
}

// sure is the confidence below which a player should be asked to check a role.
// Beneath it, about half of the roles are wrong.
const sure = 0.8

// Doubtful reports that the role may well be wrong.
func (s *Sound) Doubtful() bool { return s.Confidence < sure }

// Timbre is how a Sound's Typical voice sounds when left to ring.
type Timbre struct {
	// Decay is the time until it stays 20 dB below its peak, at most a second.
	Decay time.Duration
	// Brightness is the center of its spectrum, in Hz.
	Brightness float64
	// Body is its strongest frequency below 4 kHz, in Hz: the pitch of a tom.
	Body float64
	// Swell reports that it grows slowly from next to nothing, like a reversed cymbal.
	Swell bool
}
