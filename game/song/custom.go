package song

import (
	"maps"

	"drumhero/game/chart"
	"drumhero/game/edit"
	"drumhero/tracks"
	"drumhero/xmtools/drums"
)

// Custom is all that a player has changed in one song. The same file with the same Custom gives the same charts.
type Custom struct {
	Roles map[SampleHash]drums.Role `json:"roles,omitempty"`
	Beat  chart.Adjustment          `json:"beat,omitzero"`
	Edits edit.Edits                `json:"edits,omitempty"`
}

// Custom returns the corrections and the edits that bear on the song.
func (s *Song) Custom() Custom {
	custom := Custom{Roles: map[SampleHash]drums.Role{}, Beat: s.Adjustment(), Edits: s.Edits()}
	for _, sound := range s.Found() {
		hash := s.SampleHash(sound.ID)
		role, corrected := s.roleOf(hash)
		if corrected {
			custom.Roles[hash] = role
		}
	}
	return custom
}

// Equal reports whether two players have made the same changes.
func (c Custom) Equal(other Custom) bool {
	return maps.Equal(c.Roles, other.Roles) && c.Beat == other.Beat && c.Edits.Equal(other.Edits)
}

// Receive takes in those of another player's changes to a song that clash with none that is here.
// It reports whether the song then has exactly their changes.
func (c *Corrections) Receive(s *Song, theirs Custom) (same bool) {
	theirs = theirs.bearingOn(s)
	own := s.Corrected(*c).Custom()
	received := maps.Clone(theirs.Roles)
	maps.Copy(received, c.Received[c.remember(s.Fingerprint())])
	c.setReceived(s, received)
	if own.Beat == (chart.Adjustment{}) {
		c.SetBeat(s, theirs.Beat)
	}
	c.SetEdits(s, own.Edits.Merged(theirs.Edits))
	return s.Corrected(*c).Custom().Equal(theirs)
}

// Replace gives a song exactly another player's changes, in place of any that are here.
func (c *Corrections) Replace(s *Song, theirs Custom) {
	theirs = theirs.bearingOn(s)
	for _, sound := range s.Found() {
		hash := s.SampleHash(sound.ID)
		role, corrected := theirs.Roles[hash]
		if !corrected || c.Roles[hash] != role {
			delete(c.Roles, hash)
		}
	}
	c.setReceived(s, theirs.Roles)
	c.SetBeat(s, theirs.Beat)
	c.SetEdits(s, theirs.Edits)
}

// WithCustom returns the song with exactly another player's changes, and stores nothing.
func (s *Song) WithCustom(theirs Custom) *Song {
	c := s.corrections.clone()
	c.Replace(s, theirs)
	return s.Corrected(c)
}

// bearingOn leaves out the roles of samples that a song lacks, and any change to one that is always as it is.
func (c Custom) bearingOn(s *Song) Custom {
	kept := Custom{Roles: map[SampleHash]drums.Role{}}
	if s.isFixed() {
		return kept
	}
	for _, sound := range s.Found() {
		hash := s.SampleHash(sound.ID)
		role, corrected := c.Roles[hash]
		if corrected {
			kept.Roles[hash] = role
		}
	}
	kept.Beat = c.Beat
	if s.Exercise() == nil {
		kept.Edits = edit.Edits{}.Merged(c.Edits)
	}
	return kept
}

func (c *Corrections) setReceived(s *Song, roles map[SampleHash]drums.Role) {
	setOrDelete(&c.Received, c.remember(s.Fingerprint()), roles, len(roles) > 0)
}

// SetEdits gives a song its edited bars, in place of any that it had.
func (c *Corrections) SetEdits(s *Song, edits edit.Edits) {
	setOrDelete(&c.Edits, c.remember(s.Fingerprint()), edits, len(edits) > 0)
}

func setOrDelete[T any](bySong *map[string]T, id string, value T, set bool) {
	if !set {
		delete(*bySong, id)
		return
	}
	if *bySong == nil {
		*bySong = map[string]T{}
	}
	(*bySong)[id] = value
}

// Edits returns the bars that the player has fixed.
func (s *Song) Edits() edit.Edits {
	if len(s.corrections.Edits) == 0 || s.isFixed() || s.Exercise() != nil {
		return nil
	}
	return s.corrections.Edits[s.ID()]
}

// WithEdits returns the song with other edits, and stores nothing.
func (s *Song) WithEdits(edits edit.Edits) *Song {
	c := s.corrections.clone()
	c.SetEdits(s, edits)
	return s.Corrected(c)
}

// writtenBars returns the edits that the song's charts follow. All the bars of an exercise are such.
func (s *Song) writtenBars() edit.Edits {
	if s.Exercise() != nil {
		return s.Exercise().Repeated().Edits(edit.RulerOf(s.Seq))
	}
	return s.Edits()
}

// Exercise returns what the song was written from, if a player wrote it in the game, and otherwise nil.
func (s *Song) Exercise() *edit.Exercise { return s.found.exercise() }

// Editable reports whether the bars of one of the song's parts can be fixed.
// A lesson's cannot, as its pass depends on them.
func (s *Song) Editable(part chart.Part) bool {
	return part == chart.Drums && !s.isFixed() && len(s.Grid().Bars) > 0
}

// isFixed reports a lesson or a metronome.
func (s *Song) isFixed() bool {
	track, bundled := tracks.Find(s.Track)
	_, metronome := MetronomeTempo(s.Track)
	return metronome || bundled && track.Kind == tracks.Lesson
}
