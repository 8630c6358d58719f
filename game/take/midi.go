package take

import (
	"math"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/midi"
)

// FromMIDI returns the gestures in a standard MIDI file whose time 0 is the song's start,
// read and filtered as if the kit were sending them live.
//
// A file with several channels does not say which are the player's. So there is a list of gestures for each way
// to read it, the likeliest first, and the caller keeps the one that fits the song best.
func FromMIDI(data []byte, profile kit.Profile) ([][]Event, error) {
	messages, err := midi.ReadFile(data)
	if err != nil {
		return nil, err
	}
	var readings [][]Event
	for _, channels := range playersChannels(messages, profile.Piano) {
		var events []Event
		reader := kit.NewReader(profile)
		for _, m := range messages {
			if channels.has(m.Channel()) {
				reader.Read(m.Message, m.Time, func(g kit.Gesture) {
					events = append(events, Event{Time: m.Time, Gesture: g})
				})
			}
		}
		readings = append(readings, events)
	}
	return readings, nil
}

// channels is a set of MIDI channels, which count from 1.
type channels uint32

const (
	everyChannel channels = math.MaxUint32
	// drumChannel is General MIDI's, on which a sequencer also puts its click.
	drumChannel channels = 1 << 10
)

func (c channels) has(channel int) bool { return c>>channel&1 == 1 }

// playersChannels returns the sets of channels that may be the player's. In a General MIDI arrangement, with
// drums on channel 10 and instruments chosen by program changes on others, the rest of the band is not.
func playersChannels(messages []midi.Timed, keys bool) []channels {
	var notes, programs channels
	for _, m := range messages {
		switch m.Kind() {
		case midi.NoteOn:
			notes |= 1 << m.Channel()
		case midi.Program:
			programs |= 1 << m.Channel()
		}
	}
	melodic := notes & programs &^ drumChannel
	switch {
	case notes&drumChannel == 0 || notes == drumChannel:
		return []channels{everyChannel}
	case melodic == 0:
		return []channels{everyChannel, ^drumChannel}
	case keys:
		return []channels{melodic}
	}
	sets := []channels{^melodic}
	for channel := range 17 { // A drum module sends a program change too, when its kit is chosen.
		if melodic.has(channel) {
			sets = append(sets, 1<<channel)
		}
	}
	return sets
}

// Remap returns a kit's gestures as they would have been under another profile.
func Remap(played []Event, profile kit.Profile) []Event {
	events := make([]Event, 0, len(played))
	reader := kit.NewReader(profile)
	for _, old := range played {
		var message midi.Message
		switch {
		case old.Key == 0 && (old.Action == kit.Press || old.Action == kit.Pedal || old.Action == kit.Choke):
			// No note was sent: it was autoplay, a key or the pedal's position.
			events = append(events, old)
			continue
		case old.Action == kit.Press:
			message = midi.Message{Status: midi.NoteOn, Data1: old.Key, Data2: old.Velocity}
		case old.Action == kit.Choke:
			message = midi.Message{Status: midi.KeyPressure, Data1: old.Key, Data2: 127}
		default: // The reader makes the rest again from the presses.
			continue
		}
		reader.Read(message, old.Time, func(g kit.Gesture) {
			if g.Action == kit.Press && g.Lane == chart.HiHat && old.Lane == chart.HiHat {
				g.Open = old.Open // It may have come from the pedal's position, which a take does not hold.
			}
			events = append(events, Event{Time: old.Time, Gesture: g})
		})
	}
	return events
}
