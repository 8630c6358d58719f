package kit

import (
	"time"

	"drumhero/game/chart"
	"drumhero/game/midi"
)

const (
	// PedalControl is the controller that carries the hi-hat pedal's position.
	PedalControl = 4
	// SustainControl is the controller of a keyboard's sustain pedal.
	SustainControl = 64
	// shortTravel is the controller value at which some hi-hat pedals are fully closed. It is assumed until a pedal
	// sends a greater value.
	shortTravel = 90
)

// Reader turns one kit's messages into gestures. It delays nothing and allocates nothing.
// One goroutine at a time may use it.
//
// Every note-on yields exactly one Press and every note-off one Release, with its Key, so that a keyboard
// can play any part. A note that is not a stroke has NoLane; its Pedal or Pause follows its Press.
type Reader struct {
	profile Profile
	filter  filter
	signal  signal
	travel  Travel
	// pedalHeard says that the kit has sent CC4, and pedalOpen what the latest one meant.
	pedalHeard, pedalOpen bool
	// closedNoteHeard says that the kit has sent a note that only a closed hi-hat sends.
	closedNoteHeard bool
	// ringing says that an open hi-hat has not been closed since it was struck.
	ringing   bool
	sustained bool
}

// NewReader returns a reader for a kit.
func NewReader(p Profile) *Reader {
	r := &Reader{profile: p, travel: p.Travel}
	if r.travel == (Travel{}) {
		r.travel.Closed = shortTravel
	}
	return r
}

// Piano reports whether it reads a MIDI keyboard.
func (r *Reader) Piano() bool { return r.profile.Piano }

// Read takes a message at a time, from any origin, and passes what it means to emit.
// A Withdraw, whose Doubt says why, comes just before the gesture that explains it.
func (r *Reader) Read(m midi.Message, at time.Duration, emit func(Gesture)) {
	if m.Data1|m.Data2 > 127 {
		return
	}
	pad := r.profile.Notes[m.Data1]
	switch m.Kind() {
	case midi.NoteOn:
		r.noteOn(stroke{pad: pad, key: m.Data1, sent: m.Data2, velocity: r.profile.Dynamics.Scale(m.Data2), at: at}, emit)
	case midi.NoteOff:
		emit(Gesture{Action: Release, Lane: pad.Lane(), Key: m.Data1})
	case midi.KeyPressure:
		if m.Data2 >= 64 && pad.cymbal() {
			r.filter.grab(pad.Lane(), at, emit)
			emit(Gesture{Action: Choke, Lane: pad.Lane(), Key: m.Data1})
		}
	case midi.Control:
		r.control(m.Data1, m.Data2, emit)
	}
}

func (r *Reader) noteOn(s stroke, emit func(Gesture)) {
	g := Gesture{Action: Press, Lane: s.pad.Lane(), Key: s.key, Velocity: s.velocity}
	g.Open = r.open(s.pad)
	r.closedNoteHeard = r.closedNoteHeard || s.pad == ClosedHat
	if r.profile.Piano {
		emit(g)
		return
	}
	switch s.pad {
	case Unmapped:
		r.signal.hear(s)
		emit(g)
	case HatPedal:
		r.ringing = false
		emit(g)
		r.filter.stamp(s.at, emit)
		g.Action, g.Lane = Pedal, chart.HiHat
		emit(g)
	case Spare:
		emit(g)
		// A pause cannot be withdrawn, so a note faint enough to be crosstalk never pauses.
		if !s.faint() {
			emit(Gesture{Action: Pause, Lane: NoLane})
		}
	default:
		g.Doubt = r.filter.judge(s, &r.profile, emit)
		r.ringing = r.ringing || g.Open
		emit(g)
		if g.Doubt == None && r.signal.hear(s) {
			emit(Gesture{Action: Pause, Lane: NoLane})
		}
	}
}

// open reports whether a stroke on a pad is an open hi-hat. Some kits send the open note for every
// stroke and leave the rest to CC4, so the pedal decides once it has been heard. A kit that has sent
// a closed note has made that choice itself, and knows its own pedal better than we do.
func (r *Reader) open(pad Pad) bool {
	switch {
	case pad == EitherHat, pad == OpenHat && r.pedalHeard && !r.closedNoteHeard:
		return r.pedalOpen
	default:
		return pad == OpenHat
	}
}

func (r *Reader) control(number, value uint8, emit func(Gesture)) {
	switch number {
	case PedalControl:
		if r.profile.Travel == (Travel{}) {
			r.travel.Closed = max(r.travel.Closed, value)
		}
		wasOpen := r.pedalOpen
		r.pedalHeard, r.pedalOpen = true, !r.travel.closedAt(value)
		if wasOpen && !r.pedalOpen && r.ringing {
			r.ringing = false
			emit(Gesture{Action: Choke, Lane: chart.HiHat})
		}
	case SustainControl:
		if down := value >= 64; down != r.sustained {
			r.sustained = down
			g := Gesture{Action: SustainOff, Lane: NoLane}
			if down {
				g.Action = SustainOn
			}
			emit(g)
		}
	}
}
