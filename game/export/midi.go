package export

import (
	"cmp"
	"io"
	"slices"
	"time"

	"gitlab.com/gomidi/midi/midimessage/channel"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/notation"
	"drumhero/game/take"
	"drumhero/internal/work"
)

// MIDI is playing on a tempo map. Its times are from the grid's start.
type MIDI struct {
	Title string
	Grid  chart.Grid
	// Drums go on channel 10 by their lanes, as General MIDI, and Keys on channel 1 by their keys.
	Drums, Keys []take.Event
}

const (
	fullValue = 127
	// moment is how long a choke's pressure lasts, and the least that a key is held for.
	moment = 20 * time.Millisecond
)

// Write writes a standard MIDI file.
func (m MIDI) Write(w io.Writer, progress work.Progress) error {
	file := &notation.MIDIFile{Title: m.Title, Grid: m.Grid}
	addDrums(file, inOrder(m.Drums))
	addKeys(file, inOrder(m.Keys))
	return file.Write(w, progress)
}

// addDrums adds strokes and chokes. A note ends no later than the next stroke on its drum.
func addDrums(file *notation.MIDIFile, events []take.Event) {
	var noteOffs [chart.NumKeys]int // the index, from 1, of each drum's latest note-off
	strike := func(e take.Event, key uint8) {
		if i := noteOffs[key] - 1; i >= 0 {
			file.Events[i].Time = min(file.Events[i].Time, e.Time)
		}
		file.Strike(e.Time, key, velocityOf(e))
		noteOffs[key] = len(file.Events)
	}
	drums := channel.Channel9
	for _, e := range events {
		switch {
		case e.Lane >= chart.NumLanes:
		case e.Action == kit.Press || e.Action == kit.Pedal:
			strike(e, notation.Key(e.Plays(), e.Open))
		case e.Action == kit.Choke:
			// Kits send a choke as pressure on the cymbal's key, and drum samplers read it so.
			key := notation.Key(e.Lane, true)
			file.Add(e.Time, drums.PolyAftertouch(key, fullValue))
			file.Add(e.Time+moment, drums.PolyAftertouch(key, 0))
		}
	}
}

// addKeys adds a keyboard's playing, and lifts the keys and the pedal that are still down at its end.
func addKeys(file *notation.MIDIFile, events []take.Event) {
	keys := channel.Channel0
	var down [chart.NumKeys]bool
	var sustained bool
	var last time.Duration
	lift := func(at time.Duration, key uint8) {
		if down[key] {
			file.Add(at, keys.NoteOff(key))
		}
		down[key] = false
	}
	for _, e := range events {
		last = e.Time
		switch key := e.Key % chart.NumKeys; e.Action {
		case kit.Press:
			lift(e.Time, key)
			file.Add(e.Time, keys.NoteOn(key, velocityOf(e)))
			down[key] = true
		case kit.Release:
			lift(e.Time, key)
		case kit.SustainOn:
			file.Add(e.Time, keys.ControlChange(kit.SustainControl, fullValue))
			sustained = true
		case kit.SustainOff:
			file.Add(e.Time, keys.ControlChange(kit.SustainControl, 0))
			sustained = false
		default:
		}
	}
	for key := range down {
		lift(last+moment, uint8(key))
	}
	if sustained {
		file.Add(last+moment, keys.ControlChange(kit.SustainControl, 0))
	}
}

func inOrder(events []take.Event) []take.Event {
	return slices.SortedStableFunc(slices.Values(events), func(a, b take.Event) int { return cmp.Compare(a.Time, b.Time) })
}

func velocityOf(e take.Event) uint8 { return min(cmp.Or(e.Velocity, chart.PlainVelocity), fullValue) }
