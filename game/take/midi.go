package take

import (
	"slices"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/midi"
)

// FromMIDI returns the gestures in a standard MIDI file whose time 0 is the song's start,
// read and filtered as if the kit were sending them live.
func FromMIDI(data []byte, profile kit.Profile) ([]Event, error) {
	messages, err := midi.ReadFile(data)
	if err != nil {
		return nil, err
	}
	events := make([]Event, 0, len(messages))
	reader := kit.NewReader(profile)
	for _, m := range playersShare(messages, profile.Piano) {
		reader.Read(m.Message, m.Time, func(g kit.Gesture) { events = append(events, Event{Time: m.Time, Gesture: g}) })
	}
	return events, nil
}

// playersShare drops the rest of the band from a General MIDI arrangement: a file with drums on channel 10,
// and instruments chosen by program changes on others. In any other file every channel is the player's.
func playersShare(messages []midi.Timed, keys bool) []midi.Timed {
	const drumChannel = 10
	var notes, programs [17]bool
	for _, m := range messages {
		notes[m.Channel()] = notes[m.Channel()] || m.Kind() == midi.NoteOn
		programs[m.Channel()] = programs[m.Channel()] || m.Kind() == midi.Program
	}
	var melodic [17]bool
	for channel := range melodic {
		melodic[channel] = channel != drumChannel && notes[channel] && programs[channel]
	}
	if !notes[drumChannel] || !slices.Contains(melodic[:], true) {
		return messages
	}
	return slices.DeleteFunc(messages, func(m midi.Timed) bool { return melodic[m.Channel()] != keys })
}

// Remap returns a kit's gestures as they would have been under another profile.
func Remap(played []Event, profile kit.Profile) []Event {
	events := make([]Event, 0, len(played))
	reader := kit.NewReader(profile)
	for _, old := range played {
		var message midi.Message
		switch {
		case old.Key == 0 && (old.Action == kit.Press || old.Action == kit.Choke):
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
