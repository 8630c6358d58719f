package kit

import (
	"testing"
	"time"

	"drumhero/game/midi"
)

// pressed returns the note-ons that a game kit sends as its buttons pass through some states, 100 ms apart.
func pressed(states ...Buttons) (w wire) {
	var k GameKit
	for i, state := range states {
		k.Update(state, func(m midi.Message) {
			if m.Kind() == midi.NoteOn {
				w = append(w, midi.Timed{Time: time.Duration(i) * 100 * time.Millisecond, Message: m})
			}
		})
	}
	return w
}

func TestEveryZoneOfARockBandKitHasItsOwnNote(t *testing.T) {
	const (
		yellowUp = Yellow | CymbalFlag | DPadUp
		blueDown = Blue | CymbalFlag | DPadDown
	)
	for name, c := range map[string]struct {
		states []Buttons
		want   string
	}{
		"pads":                        {[]Buttons{Red | PadFlag, 0, Yellow | PadFlag, 0, Blue | Green | PadFlag}, "snare tom1 tom2 tom3"},
		"a kit with no flags":         {[]Buttons{Red | FirstPedal, 0, Yellow}, "snare kick tom1"},
		"cymbals":                     {[]Buttons{yellowUp, 0, blueDown, 0, Green | CymbalFlag}, "hihat ride crash"},
		"two cymbals":                 {[]Buttons{yellowUp | Green}, "hihat crash"},
		"the snare under the hi-hat":  {[]Buttons{yellowUp, yellowUp | Red | PadFlag, Red | PadFlag}, "hihat snare"},
		"a pad and another's cymbal":  {[]Buttons{blueDown | Yellow | PadFlag, 0, Green | CymbalFlag | Blue | PadFlag}, "tom1 ride tom2 crash"},
		"a pad and its own cymbal":    {[]Buttons{yellowUp | PadFlag}, "tom1 hihat"},
		"a color let go early":        {[]Buttons{yellowUp, CymbalFlag | DPadUp, 0}, "hihat"},
		"no d-pad, as in a browser":   {[]Buttons{Yellow | CymbalFlag | Red | PadFlag}, "snare hihat"},
		"a held pedal is struck once": {[]Buttons{FirstPedal, FirstPedal, FirstPedal | SecondPedal}, "kick kick"},
		"the d-pad alone":             {[]Buttons{DPadUp, DPadDown}, ""},
	} {
		if got := heard(preset("gm"), pressed(c.states...)...); got != c.want {
			t.Errorf("%s: heard %q, want %q", name, got, c.want)
		}
	}
}

func TestGameKitsPlayWithNoSetUp(t *testing.T) {
	for _, c := range []struct {
		name   string
		states []Buttons
		want   string
	}{
		{RockBand, []Buttons{FirstPedal, Red, Yellow, Blue, Green, StartButton}, "kick snare hihat tom2 crash pause"},
		{GuitarHero + " #2", []Buttons{FirstPedal, Red, Yellow, Blue, Orange, Green}, "kick snare hihat tom2 crash tom3"},
	} {
		if got := heard(PresetFor(c.name), pressed(c.states...)...); got != c.want {
			t.Errorf("%s: heard %q, want %q", c.name, got, c.want)
		}
	}
}

func TestGameKitsAreToldFromOtherControllers(t *testing.T) {
	for _, c := range []struct {
		name, guid          string
		standard, stickDown bool
		want                *GameKitModel
	}{
		{"Harmonix Drum Kit for PlayStation(R)3", "03000000ba1200001002000011010000", false, false, &ps3RockBand},
		{"Harmonix Drum Controller for Nintendo Wii (Vendor: 1bad Product: 3110)", "", false, false, &ps3RockBand},
		{"12ba-0120-Guitar Hero5 for PlayStation (R) 3", "", false, false, &ps3GuitarHero},
		{"Guitar Hero5 for PlayStation (R) 3", "03000000ba1200000001000000000000", false, false, nil}, // the guitar
		{"XInput Drum Kit", "78696e70757408000000000000000000", true, false, &xboxRockBand},
		{"XInput Drum Kit", "78696e70757408000000000000000000", true, true, &xboxGuitarHero},
		{"Xbox Controller", "78696e70757401000000000000000000", true, true, nil},
	} {
		if got := IdentifyGameKit(c.name, c.guid, c.standard, c.stickDown); got != c.want {
			t.Errorf("%s is %+v, want %+v", c.name, got, c.want)
		}
	}
}
