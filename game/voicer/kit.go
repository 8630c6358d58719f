package voicer

import (
	"drumhero/game/chart"
	"drumhero/game/song"
	"drumhero/xmtools/mix"
)

// Kit holds what each pad plays where the song gives it no sound: for a stray, a neutral stroke or an added note.
// It has a drum for each lane, and then OpenHat.
type Kit [chart.NumLanes + 1]Drum

// OpenHat is the index in a Kit of the open hi-hat.
const OpenHat = chart.NumLanes

// Drum is one sound of a kit. Its bank is the song's, a lender's or the built-in kit's.
type Drum struct {
	Sound mix.Sound
	// Velocity is the one at which the sound is as loud as written.
	Velocity uint8
	// Trim is a gain beyond the one that levels its bank.
	Trim float64
}

// builtInGain brings the built-in kit in line with a levelled song's drums.
const builtInGain = 0.7

// drumOf returns the index in a Kit of a stroke's drum.
func drumOf(lane chart.Lane, open bool) chart.Lane {
	if lane == chart.HiHat && open {
		return OpenHat
	}
	return lane
}

// padOf is the inverse of drumOf.
func padOf(drum int) (lane chart.Lane, open bool) {
	if chart.Lane(drum) == OpenHat {
		return chart.HiHat, true
	}
	return chart.Lane(drum), false
}

// BuiltInKit returns the game's own drums.
func BuiltInKit() (k Kit) {
	for i := range k {
		k[i] = Drum{Sound: song.BuiltIn().Sound(padOf(i)), Velocity: chart.PlainVelocity, Trim: 1}
	}
	return k
}

// KitOf returns the kit for one of a song's charts: the song's own usual sound for each lane, or else a built-in one.
func KitOf(s *song.Song, c *chart.Chart) (k Kit) {
	for i := range k {
		lane, open := padOf(i)
		k[i].Sound, k[i].Velocity = s.LaneSound(c, lane, open)
		k[i].Trim = 1
	}
	return k
}

// BuiltIn reports whether the drum is one of the game's own.
func (d Drum) BuiltIn() bool { return d.Sound.Bank == song.BuiltIn().Pedal().Bank }

// gain returns the drum's gain at its own Velocity.
func (d Drum) gain() float32 {
	if d.BuiltIn() {
		return builtInGain * float32(d.Trim)
	}
	return d.Sound.Bank.Level() * float32(d.Trim)
}
