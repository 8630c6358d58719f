// Package smftest builds small MIDI files for tests.
package smftest

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"drumhero/xmtools/smf"
)

// Quarter is the ticks in a quarter note, which lasts half a second unless a Tempo says otherwise.
const Quarter = 480

// DrumChannel is General MIDI's, counted from 1 as the channels here are.
const DrumChannel = 10

// Event is some bytes at a number of quarter notes from the start.
type Event struct {
	Beat  float64
	Bytes []byte
}

// Send returns a channel message.
func Send(beat float64, kind, channel byte, data ...byte) []Event {
	return []Event{{beat, append([]byte{kind | (channel - 1)}, data...)}}
}

// Note returns a note's two messages.
func Note(beat, beats float64, channel, key, velocity byte) []Event {
	return slices.Concat(Send(beat, smf.NoteOn, channel, key, velocity), Send(beat+beats, smf.NoteOff, channel, key, 0))
}

// Drum returns a short note on the drum channel.
func Drum(beat float64, key, velocity byte) []Event {
	return Note(beat, 0.1, DrumChannel, key, velocity)
}

// Meta returns a meta event.
func Meta(beat float64, kind byte, body string) []Event {
	return []Event{{beat, append([]byte{smf.Meta, kind, byte(len(body))}, body...)}}
}

// Exclusive returns a system exclusive message at the start, given what lies between its first and last bytes.
func Exclusive(body ...byte) []Event {
	return []Event{{0, slices.Concat([]byte{smf.SystemExclusive, byte(len(body) + 1)}, body, []byte{0xF7})}}
}

// Tempo returns a change of tempo.
func Tempo(beat, bpm float64) []Event {
	return Meta(beat, smf.Tempo, string(binary.BigEndian.AppendUint32(nil, uint32(math.Round(60e6/bpm)))[1:]))
}

// Meter returns a time signature.
func Meter(beat float64, beats, unit int) []Event {
	return Meta(beat, smf.TimeSignature, string([]byte{byte(beats), byte(math.Log2(float64(unit))), 24, 8}))
}

// Rock returns some bars of kick, snare and hi-hat in eighths.
func Rock(bars int) (events []Event) {
	for eighth := range 8 * bars {
		events = append(events, Drum(float64(eighth)/2, 42, 80)...)
		if eighth%2 == 0 {
			events = append(events, Drum(float64(eighth)/2, byte(36+eighth%4), 100)...)
		}
	}
	return events
}

// Bytes returns a file of one track. Events on one beat keep their order.
func Bytes(events ...[]Event) []byte {
	all := slices.Concat(events...)
	slices.SortStableFunc(all, func(a, b Event) int { return cmp.Compare(a.Beat, b.Beat) })
	var track []byte
	now := 0
	for _, e := range all {
		wait := int(math.Round(e.Beat*Quarter)) - now
		now += wait
		for shift := 21; shift > 0; shift -= 7 {
			if wait>>shift > 0 {
				track = append(track, byte(wait>>shift)|0x80)
			}
		}
		track = append(append(track, byte(wait&0x7F)), e.Bytes...)
	}
	track = append(track, 0, smf.Meta, 0x2F, 0)
	file := binary.BigEndian.AppendUint16([]byte("MThd\x00\x00\x00\x06\x00\x00\x00\x01"), Quarter)
	return append(binary.BigEndian.AppendUint32(append(file, "MTrk"...), uint32(len(track))), track...)
}
