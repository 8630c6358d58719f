package kit

import (
	"encoding/json"
	"strings"
	"testing"

	"drumhero/game/chart"
)

func TestEachPresetHasItsMakersNotes(t *testing.T) {
	common := map[string][]byte{
		"kick": {35, 36}, "snare": {37, 38, 40}, "hihat": {42}, "openhat": {46}, "pedal:hihat": {44},
		"tom1": {48, 50}, "tom2": {45, 47}, "tom3": {41, 43}, "crash": {49, 52, 55, 57}, "ride": {51, 53, 59},
	}
	extras := map[string]map[string][]byte{
		"gm": {
			"kick": {33}, "snare": {31, 34}, "hihat": {8, 22, 79, 86}, "openhat": {23, 26, 78},
			"pedal:hihat": {21, 83, 85}, "tom3": {58},
		},
		"roland": {"hihat": {22}, "openhat": {26}, "tom3": {58}, "crash": {27, 28}},
		"alesis": {"hihat": {8}, "openhat": {23}, "pedal:hihat": {21}, "tom3": {39, 58}},
		"yamaha": {
			"kick": {33}, "snare": {27, 31, 34}, "hihat": {79, 86}, "openhat": {78, 85},
			"pedal:hihat": {83}, "crash": {59}, "ride": {52},
		},
	}
	for _, name := range Presets {
		p, err := Preset(name)
		if err != nil || p.Pads() != chart.AllLanes {
			t.Fatalf("%s: pads %b, %v", name, p.Pads(), err)
		}
		want := map[byte]string{}
		for _, notes := range []map[string][]byte{common, extras[name]} {
			for word, keys := range notes {
				for _, key := range keys {
					want[key] = word
				}
			}
		}
		for key := range byte(128) {
			if got := heard(p, on(0, key, 100)); got != want[key] {
				t.Errorf("%s: note %d is %q, want %q", name, key, got, want[key])
			}
		}
	}
	if _, err := Preset("ludwig"); err == nil || !strings.Contains(err.Error(), "yamaha") {
		t.Errorf("an unknown preset gave %v", err)
	}
}

func TestAKitIsKnownByItsNameWithoutTheNumbers(t *testing.T) {
	for _, c := range []struct{ port, name, preset string }{
		{"TD-17 MIDI 1 20:0", "TD-17 MIDI 1", "roland"},
		{"TD-17 MIDI 1 24:0", "TD-17 MIDI 1", "roland"},
		{"2- TD-17", "TD-17", "roland"},
		{"MIDIIN2 (12- TD-50X)", "MIDIIN2 (TD-50X)", "roland"},
		{"3- DTX drums-1", "DTX drums-1", "yamaha"},
		{"Yamaha UX16-1", "Yamaha UX16-1", "gm"},
		{"Alesis Nitro ", "Alesis Nitro", "alesis"},
		{"USB\x1b[2J MIDI", "USB [2J MIDI", "gm"},
	} {
		if name, preset := Name(c.port), PresetFor(c.port).Preset; name != c.name || preset != c.preset {
			t.Errorf("%q is %q with preset %s", c.port, name, preset)
		}
	}
}

func TestSoftAndLoudAreThePlayersOwn(t *testing.T) {
	for _, d := range []Dynamics{{Soft: 12, Usual: 50, Loud: 75}, {Soft: 70, Usual: 115, Loud: 127}} {
		if got := [...]uint8{d.Scale(d.Soft), d.Scale(d.Usual), d.Scale(d.Loud)}; got != [...]uint8{40, 96, 127} {
			t.Errorf("%+v scales to %v", d, got)
		}
		for sent := uint8(1); sent < 127; sent++ {
			if d.Scale(sent) < 1 || d.Scale(sent+1) < d.Scale(sent) {
				t.Errorf("%+v scales %d to %d", d, sent, d.Scale(sent))
			}
		}
	}
}

func TestAProfileSurvivesJSON(t *testing.T) {
	p := preset("yamaha")
	p.Notes[127], p.Floors[chart.Ride], p.Dynamics, p.Travel = Spare, 9, Dynamics{1, 2, 3}, Travel{4, 5}
	data, err := json.Marshal(p)
	if err != nil || !strings.Contains(string(data), `"spare":[127]`) {
		t.Fatalf("%s, %v", data, err)
	}
	var back Profile
	if err := json.Unmarshal(data, &back); err != nil || back != p {
		t.Errorf("read back %+v, %v", back, err)
	}
}

func TestPortsOfOneModule(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"TD-17 MIDI 1", "TD-17 MIDI 2", true},
		{"TD-50X", "MIDIIN2 (TD-50X)", true},
		{"DTX drums-1", "DTX drums-2", true},
		{"TD-17", "TD-27", false},
		{"TD-17", "TD-17 #2", false},
		{"TD-17 MIDI 1", "USB Device MIDI 1", false},
	} {
		if SameModule(c.a, c.b) != c.same {
			t.Errorf("%q and %q: want %v", c.a, c.b, c.same)
		}
	}
}
