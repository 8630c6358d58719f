package mix

import (
	"math"
	"slices"
	"time"
)

const (
	// MaxSounds is the number of sounds that play at once. Past it, each start replaces the least audible.
	MaxSounds = 1024
	// ShortestFade is the length of a change whose command gives none.
	ShortestFade = 5 * time.Millisecond
	// blockFrames keeps the frames being summed in the processor's first cache.
	blockFrames = 2048
)

// Mixer plays sounds under timed commands. Any goroutine may call Do and Now; one at a time may call Render.
type Mixer struct {
	rate  Rate
	queue queue

	// The rest belongs to Render.
	now    Frame
	sounds []playing // oldest first
	buses  [NumBuses]fader
	room   room
	// A bus, and a sound that is fading, are mixed apart before they join the rest.
	busBlock, soundBlock [2 * blockFrames]float32
}

// New returns a silent mixer.
func New(rate Rate) *Mixer {
	m := &Mixer{rate: rate, sounds: make([]playing, 0, MaxSounds), room: newRoom(rate)}
	m.queue.init()
	for i := range m.buses {
		m.buses[i].to = 1
	}
	return m
}

// Now returns the number of frames rendered, counting those of a Render that is under way.
func (m *Mixer) Now() Frame { return m.queue.horizon() }

// Do hands over a command and returns the very frame on which it takes effect. Commands for
// one frame take effect in the order given. It never waits for Render, nor Render for it.
func (m *Mixer) Do(c Command) Frame { return m.queue.give(c.Bounded()) }

// Idle reports that nothing is playing, and no command is waiting. Only the caller of Render may call it.
func (m *Mixer) Idle() bool { return len(m.sounds) == 0 && m.queue.due() == forever && !m.room.awake() }

// Render overwrites out with the next frames, interleaved stereo. It does not allocate, lock or limit.
func (m *Mixer) Render(out []float32) {
	clear(out[len(out)&^1:])
	m.queue.promise(framesIn(out))
	for len(out) >= 2 {
		for m.queue.due() <= m.now {
			m.carryOut(m.queue.take())
		}
		n := min(framesIn(out), blockFrames, m.queue.due()-m.now)
		m.mix(out[:2*n])
		m.now += n
		out = out[2*n:]
	}
}

func (m *Mixer) carryOut(c Command, serial uint64) {
	fade := m.rate.Frames(c.Fade, 1)
	switch c.Op {
	case Start:
		m.start(c)
	case SetBus:
		if c.Bus < NumBuses {
			m.buses[c.Bus].move(c.Gain, fade)
		}
	case SetReverb:
		m.room.send.move(c.Gain, fade)
	case Silence:
		m.queue.cancel(serial, func(*Command) bool { return true })
		for i := range m.sounds {
			m.sounds[i].choke(fade)
		}
	case Release, Choke, SetGain:
		if c.ID != 0 {
			m.alter(c, serial, fade)
		}
	}
}

// alter carries out a command on the sounds under its ID.
func (m *Mixer) alter(c Command, serial uint64, fade Frame) {
	if c.Op == Choke {
		m.queue.cancel(serial, func(later *Command) bool { return later.Op == Start && later.ID == c.ID })
	}
	for i := range m.sounds {
		switch s := &m.sounds[i]; {
		case s.id != c.ID:
		case c.Op == Choke:
			s.choke(fade)
		case c.Op == Release:
			s.Release()
		case !s.choked:
			s.volume.move(c.Gain, fade)
		}
	}
}

func (m *Mixer) start(c Command) {
	if c.Bus >= NumBuses {
		return
	}
	if len(m.sounds) == MaxSounds {
		faintest, least := 0, float32(math.MaxFloat32)
		for i := range m.sounds {
			if loudness := m.sounds[i].loudness(); loudness < least {
				faintest, least = i, loudness
			}
		}
		m.sounds = slices.Delete(m.sounds, faintest, faintest+1)
	}
	m.sounds = append(m.sounds, playing{
		Stream: c.Sound.Stream(m.rate), id: c.ID, bus: c.Bus, volume: fader{to: c.Gain}, fresh: true,
	})
}

// mix overwrites out with a block in which no command falls.
func (m *Mixer) mix(out []float32) {
	var busy [NumBuses]bool
	for i := range m.sounds {
		busy[m.sounds[i].bus] = true
	}
	busy[PlayerBus] = busy[PlayerBus] || m.room.awake()
	m.mixBus(MusicBus, out)
	for bus := MusicBus + 1; bus < NumBuses; bus++ {
		if !busy[bus] {
			m.buses[bus].skip(framesIn(out))
			continue
		}
		block := m.busBlock[:len(out)]
		m.mixBus(bus, block)
		addTo(out, block)
	}
	kept := 0
	for i := range m.sounds {
		if m.sounds[i].over {
			continue
		}
		if kept != i {
			m.sounds[kept] = m.sounds[i]
		}
		kept++
	}
	clear(m.sounds[kept:]) // Let go of their banks.
	m.sounds = m.sounds[:kept]
}

func (m *Mixer) mixBus(bus Bus, block []float32) {
	clear(block)
	for i := range m.sounds {
		if s := &m.sounds[i]; s.bus == bus {
			s.mix(block, m.soundBlock[:])
		}
	}
	if bus == PlayerBus {
		m.room.process(block)
	}
	m.buses[bus].scale(block)
}
