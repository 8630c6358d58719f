//go:build !js && !linux && !windows && !darwin

package audio

// CanBeExclusive reports whether Options.Exclusive does anything on this platform.
const CanBeExclusive = false

const advice = "connect speakers or headphones, and restart the game"

// Devices lists nothing, as only the driver with no choice of output runs here.
func Devices() ([]Device, error) { return nil, nil }

func openNative(Options) (*engine, error) { return nil, errNoDriver }
