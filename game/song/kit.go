package song

import (
	"sync"

	"drumhero/game/chart"
	"drumhero/tracks"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// Kit is the built-in drums and click.
type Kit struct {
	bank *mix.Bank
}

// The voices of the built-in kit that follow one for each lane.
const (
	openHatVoice = timeline.VoiceID(chart.NumLanes) + iota
	downbeatVoice
	beatVoice
)

var builtIn = sync.OnceValue(func() *Kit {
	s, err := Load("the built-in kit", tracks.Kit(), nil)
	if err != nil {
		panic(err) // The kit is part of the program.
	}
	return &Kit{s.Bank}
})

// BuiltIn returns the built-in kit.
func BuiltIn() *Kit { return builtIn() }

// Sound returns a lane's drum, which is as loud as written at chart.PlainVelocity. Only the hi-hat can be open.
func (k *Kit) Sound(lane chart.Lane, open bool) mix.Sound {
	if lane == chart.HiHat && open {
		return k.voice(openHatVoice)
	}
	return k.voice(timeline.VoiceID(lane))
}

// Pedal returns the hi-hat closed by foot.
func (k *Kit) Pedal() mix.Sound { return k.Sound(chart.Pedal, false) }

// Click returns the metronome's sound.
func (k *Kit) Click(downbeat bool) mix.Sound {
	if downbeat {
		return k.voice(downbeatVoice)
	}
	return k.voice(beatVoice)
}

func (k *Kit) voice(v timeline.VoiceID) mix.Sound {
	return mix.Sound{Kind: mix.Uncut, Bank: k.bank, Voice: v}
}

// LaneSound returns what a stroke away from any note plays, and the velocity at which it is as loud as
// written: the usual sound for the lane in the chart or the borrowed kit, or else the built-in kit's.
func (s *Song) LaneSound(c *chart.Chart, lane chart.Lane, open bool) (sound mix.Sound, velocity uint8) {
	if s.Borrows(c) {
		s, c = s.Lender, s.lent
	}
	usual := c.Usual[lane]
	if lane == chart.HiHat && open {
		usual = c.UsualOpen
	}
	if usual.Velocity == 0 {
		return BuiltIn().Sound(lane, open), chart.PlainVelocity
	}
	sound = mix.Sound{Kind: mix.Uncut, Bank: s.Bank, Voice: usual.Voice}
	if c.Part == chart.Drums && s.Role(usual.Voice) == drums.Loop {
		// Left to ring, a slice would run on into the rest of its loop.
		sound.Kind, sound.From, sound.To = mix.Written, usual.From, usual.To
	}
	return sound, usual.Velocity
}
