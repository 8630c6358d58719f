package rig

import (
	"slices"
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/xmtools/mix"
)

// Settings are the player's choices about sound and controls.
type Settings struct {
	// Output is a name from audio.Devices. Empty is the system's default.
	Output string `json:"output"`
	// BufferMS is the buffer that the player has fixed. With zero, the buffer sizes itself.
	BufferMS  float64 `json:"buffer_ms"`
	Exclusive bool    `json:"exclusive"`
	Volumes   Volumes `json:"volumes"`
	// DrumsOff silences the player's live drums, for one who listens to the module's own sounds.
	DrumsOff  bool      `json:"drums_off"`
	Listening Listening `json:"listening"`
	// LeftHanded mirrors the lanes and the drawn kit.
	LeftHanded bool `json:"left_handed"`
	// LaneOrder is how the drums stand from left to right, before any mirroring.
	LaneOrder chart.LaneOrder `json:"lane_order"`
	// Keys holds keys by position, named as ebiten.Key names them. Buttons holds a controller's, from ButtonNames.
	Keys    Bindings `json:"keys"`
	Buttons Bindings `json:"buttons"`
}

// Volumes run from 0 to 1, as a slider does.
type Volumes struct {
	Music float64 `json:"music"`
	Drums float64 `json:"drums"`
	Click float64 `json:"click"`
}

// DefaultSettings returns the settings of a new player.
func DefaultSettings() Settings {
	return Settings{Volumes: Volumes{1, 1, 1}, LaneOrder: chart.LeftToRight, Keys: DefaultKeys(), Buttons: DefaultButtons()}
}

// Repair brings edited values back into range.
func (s *Settings) Repair() {
	for _, lane := range chart.LeftToRight {
		if !slices.Contains(s.LaneOrder[:], lane) {
			s.LaneOrder = chart.LeftToRight
		}
	}
	if s.BufferMS != 0 {
		s.BufferMS = min(max(s.BufferMS, milliseconds(audio.MinBuffer)), milliseconds(audio.MaxBuffer))
	}
	for _, volume := range []*float64{&s.Volumes.Music, &s.Volumes.Drums, &s.Volumes.Click} {
		*volume = min(max(*volume, 0), 1)
	}
}

// Buffer returns the length of the buffer that the player has fixed, or zero.
func (s Settings) Buffer() time.Duration { return duration(s.BufferMS) }

// SetBuffer saves a buffer's length and uses it, in place of any that the command line gave.
// With zero, the buffer sizes itself.
func (r *Rig) SetBuffer(d time.Duration) error {
	r.sound.buffer.Store(int64(d))
	defer r.scanOutput()
	return r.Change(func(s *Settings) { s.BufferMS = milliseconds(d) })
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func duration(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }

// gains returns each bus's gain. Squaring makes a slider's steps sound about even.
func (s Settings) gains() [mix.NumBuses]float32 {
	v := s.Volumes
	gain := func(volume float64) float32 { return float32(volume * volume) }
	return [...]float32{mix.MusicBus: gain(v.Music), mix.PlayerBus: gain(v.Drums), mix.ClickBus: gain(v.Click)}
}

// Settings returns the settings. It is cheap enough for every frame.
func (r *Rig) Settings() Settings { return r.settings.Get() }

// Change edits and saves the settings, and applies them at once, even if they cannot be saved.
// A change of output, buffer or exclusive mode reopens the output.
func (r *Rig) Change(change func(*Settings)) error {
	var reopen, newBuffer bool
	err := r.settings.Update(func(s *Settings) {
		before := s.output()
		change(s)
		reopen, newBuffer = s.output() != before, s.Buffer() != before.Buffer
	})
	if newBuffer {
		r.sound.buffer.Store(0)
	}
	if reopen {
		r.scanOutput()
	}
	r.setVolumes(r.Output())
	return err
}

func (s Settings) output() audio.Options {
	return audio.Options{Device: s.Output, Buffer: s.Buffer(), Exclusive: s.Exclusive}
}
