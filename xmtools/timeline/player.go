package timeline

import "math"

// Player plays one note of an instrument live, through its envelopes, fadeout and vibrato, a tick at a time.
// It never allocates and may be copied. The zero Player is silent.
type Player struct {
	instrument *Instrument
	zone       Zone
	// played counts the note's ticks so far. The other four are the next tick of each envelope.
	played, volume, pan, pitch, filter Tick

	released bool
	// fade falls from 1 to 0 after the release. Gain is that of the last tick.
	fade, gain float32
}

// NoteOn starts a note on one of a song's instruments, counted from 0, and returns the sample to play.
// It reports false, and is silent, if the instrument has no sound for that key.
func (p *Player) NoteOn(song *Song, instrument int, key Key) (SoundID, bool) {
	*p = Player{}
	if instrument < 0 || instrument >= len(song.Instruments) {
		return SoundID{}, false
	}
	in := &song.Instruments[instrument]
	zone, ok := in.Zone(key)
	if !ok {
		return SoundID{}, false
	}
	*p = Player{instrument: in, zone: zone, fade: 1}
	return SoundID{instrument, int(zone.Sample)}, true
}

// Release lifts the key.
func (p *Player) Release() { p.released = true }

// Next plays a tick, and returns how it sounds. After is zero.
func (p *Player) Next() Control {
	in := p.instrument
	if in == nil {
		return Control{}
	}
	if p.released {
		p.fade = max(p.fade-in.Fadeout, 0)
	}
	p.played++
	gain := p.zone.Volume * p.fade * p.advance(&in.Volume, &p.volume, 1)
	c := Control{Rate: p.rate(), Cutoff: p.cutoff(), Resonance: in.Resonance}
	if p.gain > 0 && gain > 0 {
		c.Glide = 1
	}
	left, right := p.sides()
	c.Left, c.Right, p.gain = gain*left, gain*right, gain
	return c
}

// Done reports whether the note is silent for good. Whether its sample has run out is for the caller to know.
func (p *Player) Done() bool {
	if p.fade == 0 || p.zone.Volume == 0 {
		return true
	}
	e := &p.instrument.Volume
	return e.On() && p.gain == 0 && p.volume > e.End() && !e.Repeating(p.released).On()
}

// advance returns an envelope's value on a tick, or a neutral one if it is off, and moves the tick on.
func (p *Player) advance(e *Envelope, tick *Tick, neutral float32) float32 {
	if !e.On() {
		return neutral
	}
	value := e.At(*tick)
	*tick = e.After(*tick, p.released)
	return value
}

func (p *Player) rate() float32 {
	semitones := float64(p.advance(&p.instrument.Pitch, &p.pitch, 0))
	if v := p.zone.Vibrato; v.Depth != 0 {
		ticks := float32(p.played)
		depth := v.Depth * ticks / max(ticks, v.Sweep)
		semitones += float64(depth) * math.Sin(2*math.Pi*float64(v.Speed*ticks))
	}
	return p.zone.Rate * float32(math.Exp2(semitones/12))
}

func (p *Player) sides() (left, right float32) {
	room := min(p.zone.Pan, 1-p.zone.Pan)
	right = p.zone.Pan + room*p.advance(&p.instrument.Pan, &p.pan, 0)
	if p.instrument.EqualPower {
		return float32(math.Sqrt(float64(1 - right))), float32(math.Sqrt(float64(right)))
	}
	return 1 - right, right
}

func (p *Player) cutoff() uint16 {
	in := p.instrument
	if !in.Filter.On() || in.Cutoff == 0 {
		return in.Cutoff
	}
	share := float64(p.advance(&in.Filter, &p.filter, 1))
	return uint16(LowestCutoff * math.Pow(float64(in.Cutoff)/LowestCutoff, share))
}
