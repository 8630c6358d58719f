package voicer

import (
	"math"
	"slices"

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
// Where the chart adds notes, the drums that the song lacks are fitted to those that it has.
func KitOf(s *song.Song, c *chart.Chart) (k Kit) {
	for i := range k {
		lane, open := padOf(i)
		k[i].Sound, k[i].Velocity = s.LaneSound(c, lane, open)
		k[i].Trim = 1
	}
	if slices.ContainsFunc(c.Notes, func(n chart.Note) bool { return n.Added }) {
		k.tuneToms()
		k.balance()
	}
	return k
}

// tuneToms fills the tom lanes that the song lacks with the nearest tom that it has, tuned up or down.
func (k *Kit) tuneToms() {
	const semitonesApart = 3
	own := *k
	for lane := chart.Tom1; lane <= chart.Tom3; lane++ {
		for _, step := range [...]int{-1, 1, -2, 2} {
			other := chart.Lane(int(lane) + step)
			if k[lane].BuiltIn() && other.Tom() && !own[other].BuiltIn() {
				k[lane] = own[other]
				k[lane].Sound.Transpose += step * semitonesApart
			}
		}
	}
}

// balance makes the built-in drums as much louder or softer than usual as the song's own drums are.
// With none of its own they stay at the level of a usual song's.
func (k *Kit) balance() {
	const softest, loudest = 0.4, 1.25
	// Beside their kicks and snares, songs' own hi-hats are about this much quieter than the built-in one.
	const cymbalTrim = 0.65
	builtIn := BuiltInKit()
	var ratios []float64
	for i, drum := range k {
		if !drum.BuiltIn() {
			ratios = append(ratios, drum.attack()/builtIn[i].attack())
		}
	}
	trim := 1.0
	if len(ratios) > 0 {
		slices.Sort(ratios)
		trim = min(max(ratios[len(ratios)/2], softest), loudest)
	}
	for i := range k {
		if !k[i].BuiltIn() {
			continue
		}
		k[i].Trim = trim
		if lane, _ := padOf(i); lane.KeepsTime() {
			k[i].Trim *= cymbalTrim
		}
	}
}

// attack returns the RMS level of the drum's first tenth of a second, at a plain stroke.
func (d Drum) attack() float64 {
	const rate mix.Rate = 48000
	stereo := make([]float32, 2*rate/10)
	d.Sound.Render(rate, stereo)
	var squares float64
	for _, sample := range stereo {
		squares += float64(sample * sample)
	}
	return math.Sqrt(squares/float64(len(stereo))) * float64(d.gain()*loudness(chart.PlainVelocity, d.Velocity))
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
