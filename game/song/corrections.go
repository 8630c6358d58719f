package song

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strconv"

	"drumhero/game/chart"
	"drumhero/game/edit"
	"drumhero/game/store"
	"drumhero/internal/turn"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/timeline"
)

// SampleHash knows a sample by its sound, in whichever song it is.
type SampleHash string

// Corrections are the player's last word on songs, and what it takes to know those songs again.
type Corrections struct {
	// Roles hold for a sample in every song.
	Roles map[SampleHash]drums.Role `json:"roles,omitempty"`
	// Beats are by song ID.
	Beats map[string]chart.Adjustment `json:"beats,omitempty"`
	// Edits are by song ID.
	Edits map[string]edit.Edits `json:"edits,omitempty"`
	// Received holds, by song ID, the roles that came in a shared file. They hold for that song alone, and yield to Roles.
	Received map[string]map[SampleHash]drums.Role `json:"received,omitempty"`
	// Aside holds, by song ID, what gave way when the player took a shared file's chart.
	Aside map[string]SetAside `json:"set_aside,omitempty"`
	// Known holds, by song ID, each version of the song that has been remembered.
	Known map[string][]Fingerprint `json:"known,omitempty"`
}

// OpenCorrections returns the stored corrections.
func OpenCorrections(s *store.Store) *store.Doc[Corrections] {
	return store.NewDoc(s, "corrections", Corrections{})
}

// Repair leaves out the bars that a slip in the file has made unreadable.
func (c *Corrections) Repair() {
	for _, edits := range c.Edits {
		edits.DropUnread()
	}
}

func (c Corrections) clone() Corrections {
	return Corrections{
		Roles: maps.Clone(c.Roles), Beats: maps.Clone(c.Beats), Edits: maps.Clone(c.Edits),
		Received: maps.Clone(c.Received), Aside: maps.Clone(c.Aside), Known: maps.Clone(c.Known),
	}
}

// SetRole gives one of a song's samples a role, in every song that has the sample.
func (c *Corrections) SetRole(s *Song, id timeline.SoundID, role drums.Role) {
	if c.Roles == nil {
		c.Roles = map[SampleHash]drums.Role{}
	}
	c.Roles[s.SampleHash(id)] = role
}

// ClearRole hands a sample back to the finder.
func (c *Corrections) ClearRole(s *Song, id timeline.SoundID) {
	delete(c.Roles, s.SampleHash(id))
	delete(c.Received[s.ID()], s.SampleHash(id))
}

// SetBeat adjusts a song's beat. The zero Adjustment gives back the beat that was found.
func (c *Corrections) SetBeat(s *Song, a chart.Adjustment) {
	setOrDelete(&c.Beats, c.remember(s.Fingerprint()), a, a != chart.Adjustment{})
}

// Adjustment returns the correction to this song's beat.
func (s *Song) Adjustment() chart.Adjustment {
	if len(s.corrections.Beats) == 0 {
		return chart.Adjustment{}
	}
	return s.corrections.Beats[s.ID()]
}

// SampleHash returns the name under which a sample's role is remembered. It leaves out
// what trackers change when they copy a sample: its name, tuning, depth and trailing silence.
func (s *Song) SampleHash(id timeline.SoundID) SampleHash {
	const longestWaveform = 512 // frames
	if s.Seq.Score != nil {     // A bank's samples are in every MIDI file, so a correction holds for this one only.
		return SampleHash(s.Fingerprint().ID + "/" + strconv.Itoa(id.Instrument+1))
	}
	sample := s.Seq.Sample(id)
	if !sample.Loop.On() || len(sample.PCM) > longestWaveform {
		return hashOf(sample.PCM)
	}
	// One chip waveform makes basses, leads and drums alike, so its envelope is part of what it is.
	shaped := slices.Clone(sample.PCM)
	for _, p := range s.Seq.Instruments[id.Instrument].Volume.Points {
		const steps = 64 // of a tracker's volume, in which stored hashes count
		shaped = append(shaped, int16(p.Tick<<8), int16((int(p.Value*steps)+1)<<8))
	}
	return hashOf(shaped)
}

func hashOf(pcm []int16) SampleHash {
	turn.Give()
	coarse := make([]byte, len(pcm))
	for i, frame := range pcm {
		coarse[i] = byte(frame >> 8)
	}
	sum := sha256.Sum256(bytes.TrimRight(coarse, "\x00"))
	return SampleHash(hex.EncodeToString(sum[:8]))
}

// roleOf returns the role that one of the song's samples has been given, if any.
func (s *Song) roleOf(hash SampleHash) (role drums.Role, corrected bool) {
	role, corrected = s.corrections.Roles[hash]
	if !corrected && len(s.corrections.Received) > 0 {
		role, corrected = s.corrections.Received[s.ID()][hash]
	}
	return role, corrected
}

func (s *Song) correctSounds() []drums.Sound {
	if len(s.corrections.Roles)+len(s.corrections.Received) == 0 || s.isFixed() {
		return s.Found()
	}
	sounds := slices.Clone(s.Found())
	for i := range sounds {
		role, corrected := s.roleOf(s.SampleHash(sounds[i].ID))
		if corrected {
			sounds[i].Correct(s.Seq, role)
		}
	}
	return sounds
}
