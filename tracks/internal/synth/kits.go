package synth

import "drumhero/xmtools/xm"

// Piece is one sound of a kit.
type Piece uint8

// The pieces. Scores use those before Downbeat.
const (
	Kick Piece = iota
	Snare
	HiHat
	OpenHat
	Tom
	Crash
	Ride
	Pedal
	Downbeat
	Beat
)

// String returns the name of the piece's instrument.
func (p Piece) String() string {
	return [...]string{"Kick", "Snare", "Hi-hat", "Open hat", "Tom", "Crash", "Ride", "Hi-hat pedal", "Click, downbeat", "Click, beat"}[p]
}

// Kit is a set of drums that belong together.
type Kit struct {
	kick        kick
	snare       snare
	hats        hats
	tom         tom
	crash, ride cymbal
}

// Kits returns the kits by name.
func Kits() map[string]Kit {
	return map[string]Kit{
		"studio": {
			kick{hertz: 54, punch: 95, tau: 0.07, beater: 0.5, beaterHertz: 3000, drive: 1.7},
			snare{hertz: 192, tau: 0.05, wires: 1.1, wiresTau: 0.055, wiresHertz: 4300, room: 0.12, roomTau: 0.1, seconds: 0.23, drive: 2},
			hats{low: 6200, modes: 220, tau: 0.022, hiss: 0.7},
			tom{hertz: 124, bend: 0.28, tau: 0.13, overtones: 0.42, stick: 0.4},
			crash(2700, 1.25), ride(3600, 1.5),
		},
		"arena": {
			kick{hertz: 50, punch: 110, tau: 0.085, beater: 0.6, beaterHertz: 3400, drive: 2},
			snare{hertz: 172, tau: 0.06, wires: 1.1, wiresTau: 0.07, wiresHertz: 3600, room: 0.2, roomTau: 0.14, seconds: 0.32, drive: 2.3},
			hats{low: 5200, modes: 260, tau: 0.028, hiss: 0.7},
			tom{hertz: 112, bend: 0.32, tau: 0.15, overtones: 0.45, stick: 0.45},
			crash(2300, 1.45), ride(3200, 1.7),
		},
		"dry": {
			kick{hertz: 60, punch: 90, tau: 0.055, beater: 0.4, beaterHertz: 2300, drive: 1.8},
			snare{hertz: 228, tau: 0.042, wires: 1.2, wiresTau: 0.045, wiresHertz: 5000, room: 0.06, roomTau: 0.07, seconds: 0.19, drive: 2},
			hats{low: 7000, modes: 180, tau: 0.017, hiss: 0.6},
			tom{hertz: 138, bend: 0.22, tau: 0.11, overtones: 0.4, stick: 0.4},
			crash(3100, 1.2), ride(4000, 1.4),
		},
		"vintage": {
			kick{hertz: 58, punch: 70, tau: 0.08, beater: 0.28, beaterHertz: 1700, drive: 1.5},
			snare{hertz: 205, tau: 0.065, wires: 1, wiresTau: 0.07, wiresHertz: 3300, room: 0.13, roomTau: 0.12, seconds: 0.27, drive: 1.8},
			hats{low: 4800, modes: 200, tau: 0.026, hiss: 0.5},
			tom{hertz: 132, bend: 0.18, tau: 0.14, overtones: 0.5, stick: 0.3},
			crash(2100, 1.3), ride(2800, 1.3),
		},
		"disco": {
			kick{hertz: 55, punch: 125, tau: 0.07, beater: 0.35, beaterHertz: 2700, drive: 2.1},
			snare{hertz: 180, tau: 0.04, wires: 1.3, wiresTau: 0.06, wiresHertz: 3000, room: 0.14, roomTau: 0.09, seconds: 0.23, drive: 2.4},
			hats{low: 7400, modes: 240, tau: 0.02, hiss: 0.9},
			tom{hertz: 130, bend: 0.5, tau: 0.12, overtones: 0.3, stick: 0.3},
			crash(3000, 1.3), ride(4200, 1.4),
		},
		"gated": {
			kick{hertz: 48, punch: 135, tau: 0.09, beater: 0.4, beaterHertz: 3800, drive: 2.2},
			snare{hertz: 165, tau: 0.06, wires: 1.1, wiresTau: 0.07, wiresHertz: 4500, room: 0.42, roomTau: 0.3, seconds: 0.3, drive: 2.2},
			hats{low: 8000, modes: 60, tau: 0.018, hiss: 0.8},
			tom{hertz: 116, bend: 0.65, tau: 0.15, overtones: 0.2, stick: 0.45},
			crash(3400, 1.45), ride(4400, 1.4),
		},
		"break": {
			kick{hertz: 55, punch: 135, tau: 0.056, beater: 0.55, beaterHertz: 3600, drive: 2.8},
			snare{hertz: 240, tau: 0.045, wires: 1.3, wiresTau: 0.05, wiresHertz: 4000, room: 0.14, roomTau: 0.08, seconds: 0.2, drive: 3},
			hats{low: 6800, modes: 150, tau: 0.019, hiss: 0.9},
			tom{hertz: 144, bend: 0.3, tau: 0.11, overtones: 0.42, stick: 0.45},
			crash(2900, 1.25), ride(3800, 1.3),
		},
	}
}

// Instrument builds one piece, to be played at C-4. Its sample's volume is that of an accent,
// and its pan is as the drummer hears it.
func (k Kit) Instrument(piece Piece) xm.Instrument {
	pieces := [...]struct {
		build       func() xm.Sample
		volume, pan uint8
	}{
		Kick:     {k.kick.sample, 56, 128},
		Snare:    {k.snare.sample, 64, 122},
		HiHat:    {k.hats.closed, 32, 92},
		OpenHat:  {k.hats.open, 24, 92},
		Tom:      {k.tom.sample, 44, 136},
		Crash:    {k.crash.sample, 28, 100},
		Ride:     {k.ride.sample, 21, 172},
		Pedal:    {k.hats.pedal, 22, 92},
		Downbeat: {func() xm.Sample { return click(1760) }, 56, 128},
		Beat:     {func() xm.Sample { return click(1175) }, 44, 128},
	}
	p := pieces[piece]
	sample := p.build()
	sample.Volume, sample.Pan = p.volume, p.pan
	return xm.Instrument{Name: piece.String(), Samples: []xm.Sample{sample}}
}
