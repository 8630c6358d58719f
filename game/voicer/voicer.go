package voicer

import (
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// Voicer plays one player's gestures on an instrument, and remembers what is still sounding.
// It is not safe for concurrent use.
type Voicer struct {
	instrument *Instrument
	// ringing holds the latest sounds of each drum of the kit, and latest the last of each pad.
	ringing [len(Kit{})]recentSounds
	latest  [chart.NumLanes]mix.ID
	// struck holds the notes that were last sounded. unsounded is room for the pieces of the next.
	struck    [chart.NumLanes]judge.Target
	unsounded []timeline.Piece
	keys      heldKeys
}

// New returns a voicer with nothing sounding.
func New(i *Instrument) *Voicer {
	const usualLayers = 16
	return &Voicer{instrument: i, unsounded: make([]timeline.Piece, 0, usualLayers)}
}

// recentSounds is a ring of sounds that may not have died away.
type recentSounds struct {
	sounds [24]ringingSound
	next   int
}

type ringingSound struct {
	id mix.ID
	// written means that the song itself says when the sound ends.
	written bool
}

const (
	closeFade = 25 * time.Millisecond
	grabFade  = 70 * time.Millisecond
)

// Play sounds a judged gesture at an output frame, or at once for frame zero.
func (v *Voicer) Play(sink Sink, at mix.Frame, g kit.Gesture, outcome judge.Outcome) {
	switch {
	case v.instrument.chart.Keyed:
		v.keys.play(sink, at, g, &v.instrument.keyboard)
	case g.Lane >= chart.NumLanes:
	case g.Action == kit.Press && !outcome.Dropped:
		v.strike(sink, at, g, outcome)
	case g.Action == kit.Pedal:
		g.Lane, g.Open = chart.Pedal, false
		v.strike(sink, at, g, outcome)
		v.ringing[OpenHat].choke(sink, at, closeFade, true)
	case g.Action == kit.Choke && g.Lane == chart.HiHat:
		v.ringing[OpenHat].choke(sink, at, closeFade, true)
	case g.Action == kit.Choke:
		v.ringing[g.Lane].choke(sink, at, grabFade, true)
	case g.Action == kit.Withdraw && outcome.Dropped:
		sink.Do(mix.Command{Op: mix.Choke, At: at, ID: v.latest[g.Lane]})
	}
}

// ReleaseKeys lets go of every key that is down.
func (v *Voicer) ReleaseKeys(sink Sink) {
	for key := range uint8(chart.NumKeys) {
		v.keys.release(sink, 0, key)
	}
}

func (v *Voicer) strike(sink Sink, at mix.Frame, g kit.Gesture, outcome judge.Outcome) {
	start := mix.Command{At: at, ID: mix.NewID(), Bus: mix.PlayerBus}
	written, open := false, g.Open
	if note := outcome.Target.Note; note != nil {
		written, open = v.instrument.playsOwnSound(note), note.Open
		start.Gain = loudness(g.Velocity, note.Velocity)
		v.instrument.StartNote(sink, start, note, v.claim(outcome, at != 0))
	} else {
		start.Sound, start.Gain = v.instrument.Sound(g)
		sink.Do(start)
	}

	if outcome.Replaces {
		sink.Do(mix.Command{Op: mix.Choke, At: at, ID: v.latest[g.Lane]})
	}
	v.latest[g.Lane] = start.ID
	drum := g.Lane
	switch {
	case open:
		drum = OpenHat
	case g.Lane == chart.HiHat && v.instrument.chart.Part == chart.Drums:
		// Between two of the song's own notes the song decides, or a perfect take would differ from it.
		v.ringing[OpenHat].choke(sink, at, closeFade, !written)
	}
	v.ringing[drum].add(ringingSound{start.ID, written})
}

// claim returns the pieces of a note that are still to be sounded. A slice of a drum loop that holds two drums
// belongs to both of their notes, and sounds with whichever is struck first. A stroke that takes its note
// from another sounds it all, as the other was faint.
// A player's flam is two strokes that each sound. The song's own grace notes lead only into a lone stroke
// that is known in advance and is exactly on time, as autoplay's are.
func (v *Voicer) claim(outcome judge.Outcome, foreseen bool) []timeline.Piece {
	target := outcome.Target
	v.unsounded = append(v.unsounded[:0], target.Note.Pieces...)
	if !foreseen || outcome.Retakes || outcome.Offset.Abs() >= time.Millisecond {
		v.unsounded = slices.DeleteFunc(v.unsounded, func(p timeline.Piece) bool {
			return v.instrument.isGrace(target.Note, p)
		})
	}
	for _, other := range v.struck {
		if other.Note != nil && other.Time == target.Time && !outcome.Retakes {
			v.unsounded = slices.DeleteFunc(v.unsounded, func(p timeline.Piece) bool {
				return slices.Contains(other.Note.Pieces, p)
			})
		}
	}
	v.struck[target.Note.Lane%chart.NumLanes] = target
	return v.unsounded
}

func (r *recentSounds) add(sound ringingSound) {
	r.sounds[r.next] = sound
	r.next = (r.next + 1) % len(r.sounds)
}

// choke fades the sounds out, passing over the song's own unless all is set.
func (r *recentSounds) choke(sink Sink, at mix.Frame, fade time.Duration, all bool) {
	for i, sound := range r.sounds {
		if sound.id != 0 && (all || !sound.written) {
			sink.Do(mix.Command{Op: mix.Choke, At: at, ID: sound.id, Fade: fade})
			r.sounds[i] = ringingSound{}
		}
	}
}
