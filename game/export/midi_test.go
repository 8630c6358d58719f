package export

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/game/midi"
	"drumhero/game/notation"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/take"
)

// throughMIDI returns a take as its exported file is read, and the file's messages.
func throughMIDI(t *testing.T, s *song.Song, played *take.Take) (*take.Take, []midi.Timed) {
	t.Helper()
	var file bytes.Buffer
	if err := TakeMIDI(&file, s, played, nil); err != nil {
		t.Fatal(err)
	}
	messages, err := midi.ReadFile(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	readings, err := take.FromMIDI(file.Bytes(), kit.PresetFor(""))
	if err != nil {
		t.Fatal(err)
	}
	return &take.Take{Header: played.Header, Events: readings[0]}, messages
}

func tallyOf(s *song.Song, t *take.Take) judge.Tally {
	return round.Score(round.Replay(s, t), 0)[0].Tally
}

func TestAnExportedTakeScoresTheSame(t *testing.T) {
	s := trickySong(t, "tempo and break")
	for seed := range uint64(30) {
		dice := rand.New(rand.NewPCG(seed, 2))
		played := sloppyTake(s, take.Header{Level: chart.Level(seed % 4), Speed: 1, Passes: 1 + int(seed%2)}, seed)
		// The strokes come from a kit with crosstalk, bounces and a pedal.
		var sent []midi.Timed
		noteOn := func(at time.Duration, key, velocity uint8) {
			sent = append(sent, midi.Timed{Time: max(at, 0), Message: midi.Message{Status: 0x99, Data1: key, Data2: velocity}})
		}
		for _, e := range played.Events {
			if e.Action != kit.Press {
				continue
			}
			switch noteOn(e.Time, notation.Key(e.Lane, false), e.Velocity); dice.IntN(8) {
			case 0:
				noteOn(e.Time+time.Duration(dice.IntN(12)-6)*ms, notation.Key(chart.Lane(dice.IntN(4)), false), 15)
			case 1:
				noteOn(e.Time+20*ms, notation.Key(e.Lane, false), 20)
			case 2:
				noteOn(e.Time+60*ms, notation.Key(chart.Pedal, false), 80)
			}
		}
		slices.SortStableFunc(sent, func(a, b midi.Timed) int { return int(a.Time - b.Time) })
		reader := kit.NewReader(kit.PresetFor(""))
		played.Events = nil
		for _, m := range sent {
			reader.Read(m.Message, m.Time, func(g kit.Gesture) { played.Events = append(played.Events, take.Event{Time: m.Time, Gesture: g}) })
		}
		if read, _ := throughMIDI(t, s, played); tallyOf(s, read) != tallyOf(s, played) || tallyOf(s, played).Hits() == 0 {
			t.Errorf("seed %d: %+v came back as %+v", seed, tallyOf(s, played), tallyOf(s, read))
		}
	}
}

func TestMIDIHoldsWhatSounded(t *testing.T) {
	s := trickySong(t, "plain")
	at := func(millis time.Duration, g kit.Gesture) take.Event { return take.Event{Time: millis * ms, Gesture: g} }
	for name, c := range map[string]struct {
		take.Take
		want []midi.Message
	}{
		"drums": {take.Take{Events: []take.Event{
			at(100, kit.Gesture{Lane: chart.Tom1, Velocity: 10, Doubt: kit.Crosstalk}),
			at(200, kit.Gesture{Lane: chart.Tom2, Velocity: 10}),
			at(202, kit.Gesture{Action: kit.Withdraw, Lane: chart.Tom2}),
			at(202, kit.Gesture{Lane: chart.Crash, Key: 55}),
			at(300, kit.Gesture{Action: kit.Choke, Lane: chart.Crash}),
			at(400, kit.Gesture{Action: kit.Pedal, Lane: chart.HiHat, Velocity: 70}),
		}}, []midi.Message{{Status: 0x99, Data1: 49, Data2: 96}, {Status: 0xA9, Data1: 49, Data2: 127}, {Status: 0x99, Data1: 44, Data2: 70}}},
		"keys": {take.Take{Header: take.Header{Part: tone + 1, Keyed: true}, Events: []take.Event{
			at(100, kit.Gesture{Key: 60, Velocity: 50, Doubt: kit.Crosstalk}),
			at(200, kit.Gesture{Action: kit.SustainOn}),
			at(300, kit.Gesture{Action: kit.Release, Key: 60}),
			at(400, kit.Gesture{Key: 62, Velocity: 60}),
		}}, []midi.Message{{Status: 0x90, Data1: 60, Data2: 50}, {Status: 0xB0, Data1: 64, Data2: 127}, {Status: 0x90, Data1: 62, Data2: 60}}},
	} {
		_, messages := throughMIDI(t, s, &c.Take)
		var begun []midi.Message
		for _, m := range messages {
			if m.Data2 > 0 && m.Kind() != midi.NoteOff {
				begun = append(begun, m.Message)
			}
		}
		if !slices.Equal(begun, c.want) || len(messages) != 2*len(begun) {
			t.Errorf("%s: got %v, want %v and an end to each", name, messages, c.want)
		}
	}
}

func TestAMelodyPlayedOnPadsIsExportedAsItsKeys(t *testing.T) {
	s := trickySong(t, "a shared channel")
	played := &take.Take{Header: take.Header{Part: tone + 1, Level: chart.Expert, Speed: 1}}
	notes := s.Chart(played.Options()).Notes
	for _, n := range notes {
		played.Events = append(played.Events, take.Event{Time: n.Time, Gesture: kit.Gesture{Lane: n.Lane, Key: 38}})
	}
	read, _ := throughMIDI(t, s, played)
	read.Keyed = true
	if tallyOf(s, read).Perfect != len(notes) || len(notes) == 0 {
		t.Errorf("%d notes came back as %+v", len(notes), tallyOf(s, read))
	}
}
