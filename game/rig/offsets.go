package rig

import "time"

type savedOffsets struct {
	InputMS   float64 `json:"input_ms"`
	PictureMS float64 `json:"picture_ms"`
	// TrueClock is missing from what version 0.1.0 saved, whose clock was wrong on some outputs.
	TrueClock bool `json:"true_clock"`
}

// Offsets are what calibration adds to the latency that the driver reports, which the clock already allows for.
type Offsets struct {
	// Input is how late strokes arrive: take it off their times.
	Input time.Duration
	// Picture is how late the picture is seen: draw the song as it will be that much later.
	Picture time.Duration
}

// MaxOffset is the largest offset, either way.
const MaxOffset = 500 * time.Millisecond

// savedOffsets returns what is saved for a device on the present output, and whether there is any that still holds.
func (r *Rig) savedOffsets(device string) (savedOffsets, bool) {
	status := r.Output().Status()
	saved, ok := r.saved.Get().Offsets[device][status.Device]
	return saved, ok && (saved.TrueClock || !status.Retimed)
}

// Offsets returns the calibration of a device on the present output. It is cheap enough for every frame.
func (r *Rig) Offsets(device string) Offsets {
	saved, ok := r.savedOffsets(device)
	if !ok {
		return Offsets{}
	}
	limit := func(ms float64) time.Duration {
		return duration(min(max(ms, -milliseconds(MaxOffset)), milliseconds(MaxOffset)))
	}
	return Offsets{Input: limit(saved.InputMS), Picture: limit(saved.PictureMS)}
}

// Correction returns how late a device's strokes arrive, as a round asks.
func (r *Rig) Correction(device string) time.Duration { return r.Offsets(device).Input }

// Calibrated reports whether a device has a calibration in force on the present output.
func (r *Rig) Calibrated(device string) bool {
	_, ok := r.savedOffsets(device)
	return ok
}

// CalibrationOutdated reports that a device has a calibration on the present output that is kept but not applied,
// because it made up for an error in the clock of version 0.1.0.
func (r *Rig) CalibrationOutdated(device string) bool {
	_, saved := r.saved.Get().Offsets[device][r.Output().Status().Device]
	return saved && !r.Calibrated(device)
}

// SetOffsets saves the calibration of a device on the present output.
func (r *Rig) SetOffsets(device string, o Offsets) error {
	output := r.Output().Status().Device
	return r.saved.Update(func(s *savedKits) {
		if s.Offsets == nil {
			s.Offsets = map[string]map[string]savedOffsets{}
		}
		if s.Offsets[device] == nil {
			s.Offsets[device] = map[string]savedOffsets{}
		}
		s.Offsets[device][output] = savedOffsets{milliseconds(o.Input), milliseconds(o.Picture), true}
	})
}

// ForgetOffsets undoes the calibration of a device on the present output.
func (r *Rig) ForgetOffsets(device string) error {
	output := r.Output().Status().Device
	return r.saved.Update(func(s *savedKits) { delete(s.Offsets[device], output) })
}
