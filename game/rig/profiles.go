package rig

import (
	"drumhero/game/kit"
)

// savedKits is what is remembered of devices, by their names.
type savedKits struct {
	Profiles map[string]kit.Profile `json:"profiles"`
	// Greeted holds the kits that have been offered set-up.
	Greeted map[string]bool `json:"greeted,omitempty"`
	// Offsets is by device, and then by output.
	Offsets map[string]map[string]savedOffsets `json:"offsets"`
}

// Profile returns a kit's saved profile, or else the preset that its name suggests.
func (r *Rig) Profile(device string) kit.Profile { return r.profile(device, kit.PresetFor(device)) }

func (r *Rig) profile(device string, preset kit.Profile) kit.Profile {
	if saved, ok := r.saved.Get().Profiles[device]; ok {
		return saved
	}
	return preset
}

// Known reports whether a kit has a saved profile.
func (r *Rig) Known(device string) bool {
	_, ok := r.saved.Get().Profiles[device]
	return ok
}

// SetProfile saves a kit's profile, and applies it at once.
func (r *Rig) SetProfile(device string, p kit.Profile) error {
	defer r.scanPorts()
	return r.saved.Update(func(s *savedKits) {
		if s.Profiles == nil {
			s.Profiles = map[string]kit.Profile{}
		}
		s.Profiles[device] = p
	})
}

// SetPiano saves whether a MIDI device is a keyboard or has pads, and applies it at once.
func (r *Rig) SetPiano(device string, piano bool) error {
	p := r.Profile(device)
	p.Piano = piano
	return r.SetProfile(device, p)
}

// ForgetProfile returns a kit to its preset.
func (r *Rig) ForgetProfile(device string) error {
	defer r.scanPorts()
	return r.saved.Update(func(s *savedKits) { delete(s.Profiles, device) })
}

// Forget makes a kit new again, with its preset and no calibration on any output.
func (r *Rig) Forget(device string) error {
	defer r.scanPorts()
	return r.saved.Update(func(s *savedKits) {
		delete(s.Profiles, device)
		delete(s.Offsets, device)
		delete(s.Greeted, device)
	})
}

// IsNewKit reports whether a kit has been neither set up nor offered set-up. It is cheap enough for every frame.
// A keyboard needs none.
func (r *Rig) IsNewKit(device string) bool {
	return !r.Known(device) && !r.saved.Get().Greeted[device] && !r.Piano(device)
}

// Greet records that kits have been offered set-up.
func (r *Rig) Greet(devices ...string) error {
	return r.saved.Update(func(s *savedKits) {
		if s.Greeted == nil {
			s.Greeted = map[string]bool{}
		}
		for _, device := range devices {
			s.Greeted[device] = true
		}
	})
}
