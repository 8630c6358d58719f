package itplay

import (
	"drumhero/xmtools/internal/record"
	"drumhero/xmtools/it"
	"drumhero/xmtools/timeline"
)

// note is a sample as it sounds. It also holds the channel's own levels, as it keeps them once it is in the background.
type note struct {
	draft record.Draft
	start timeline.Tick
	// instrument is nil in sample mode.
	instrument *it.Instrument
	sample     *it.Sample
	sound      timeline.SoundID
	// key is as written, before the instrument maps it.
	key timeline.Key
	// onNewNote starts as the instrument's, and an effect can change it.
	onNewNote it.Action

	// period is the pitch, and rate the sample's tuning from which it was worked out.
	period float64
	rate   int
	// level is the global volumes of the sample and the instrument, with any random change.
	level                 float32
	volume, channelVolume int
	pan, panSwing         int
	surround              bool

	// cutoff and resonance are as the tracker counts them, and filter is what they have come to.
	cutoff, resonance int
	filter            filterSetting

	// An envelope learns of a release a tick late, from wasReleased.
	released, wasReleased bool
	fading                bool
	fade                  int
	envelopes             [3]envelope
	vibrato               autoVibrato

	// struck lasts for its first tick, and sudden for one on which a level was set outright.
	struck, sudden bool
	// moving reports that its next tick may sound different from its last, even with no effect.
	moving bool
	// gain is that of its last tick.
	gain float32
}

// bend is a note's pitch, volume and pan after the effects that leave no trace, such as vibrato.
type bend struct {
	period float64
	volume float32
	pan    int
}

// release lifts the key.
func (n *note) release(now timeline.Tick) {
	n.released, n.moving = true, true
	n.draft.Release(now)
	if in := n.instrument; in != nil {
		volume := &in.Envelopes[it.VolumeEnvelope]
		n.fading = n.fading || !n.envelopes[it.VolumeEnvelope].running || volume.Loop.On()
	}
}

// startFade lets the instrument's fadeout begin, with the key still down.
func (n *note) startFade(now timeline.Tick) {
	if n.instrument == nil {
		return
	}
	n.fading, n.moving = true, true
	if n.sample != nil && !n.sample.Sustain.On() {
		n.draft.Release(now)
	}
}

// press puts the key down again.
func (n *note) press() {
	n.released, n.fading, n.fade = false, false, it.FullFade
}

func (n *note) cut(now timeline.Tick) {
	n.draft.End(now)
	n.fading, n.fade = true, 0
}

func (n *note) apply(action it.Action, now timeline.Tick) {
	switch action {
	case it.Cut:
		n.cut(now)
	case it.Release:
		n.release(now)
	case it.Fade:
		n.startFade(now)
	}
}

// record plays a tick of a note that is sounding.
func (c *channel) record(n *note, b bend) {
	c.noteTicks++
	n.moving = false
	if n.instrument != nil {
		c.applyEnvelopes(n, &b)
	}
	if n.fade == 0 && n.fading {
		n.draft.End(c.now)
		return
	}
	if n.sample.Vibrato.Depth > 0 && n.sample.Vibrato.Speed > 0 {
		b.period *= ratio(-c.autoVibrate(n))
		n.moving = true
	}
	const fullLevels = it.FullVolume * it.FullVolume * it.FullGlobalVolume
	n.gain = b.volume * n.level * float32(n.channelVolume*int(c.route.global[c.now])) * (1.0 / fullLevels)
	if n.start == c.now {
		n.draft.SetSurround(n.surround)
	}
	left, right := c.sides(n, b.pan)
	control := timeline.Control{
		Rate: c.rateOf(b.period), Left: n.gain * left, Right: n.gain * right,
		Cutoff: n.filter.hertz, Resonance: n.filter.resonance,
	}
	if !n.sudden && n.gain > 0 {
		control.Glide = 1
	}
	n.draft.Record(c.now, control)
	n.struck, n.sudden = false, false
}
