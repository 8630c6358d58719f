package kit

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Presets names the presets. The first is the default.
var Presets = []string{"gm", "roland", "alesis", "yamaha"}

// Preset returns the profile for a make of kit. An empty name gives the default.
func Preset(name string) (Profile, error) {
	name = cmp.Or(name, Presets[0])
	if !slices.Contains(Presets, name) {
		return Profile{}, fmt.Errorf("no kit is called %q: use %s", name, strings.Join(Presets, ", "))
	}
	return preset(name), nil
}

// noteLists holds the notes of each pad.
type noteLists [numPads][]uint8

// generalMIDI holds the drums of General MIDI that a kit has pads for, each pad's usual one first.
var generalMIDI = noteLists{
	Kick: {36, 35}, Snare: {38, 37, 40}, ClosedHat: {42}, OpenHat: {46}, HatPedal: {44},
	Tom1: {48, 50}, Tom2: {45, 47}, Tom3: {43, 41}, Crash: {49, 52, 55, 57}, Ride: {51, 53, 59},
}

// extraNotes holds what each preset adds to General MIDI, or changes in it. They come from the manuals of the
// Roland TD-17, the Alesis Nitro and DM10, and the Yamaha DTX502 and DTXplorer.
var extraNotes = map[string]noteLists{
	// A kit behind a MIDI interface could be of any make, so the default has the additions that are most often met.
	"gm": {
		Kick: {33}, Snare: {31, 34}, ClosedHat: {22, 79, 86}, OpenHat: {23, 26, 78}, EitherHat: {8},
		HatPedal: {21, 83, 85}, Tom3: {58},
	},
	// Roland's 31 to 34 are added pads, which could be anything. Its one AUX pad is most often a second crash.
	"roland": {ClosedHat: {22}, OpenHat: {26}, Tom3: {58}, Crash: {27, 28}},
	"alesis": {OpenHat: {23}, EitherHat: {8}, HatPedal: {21}, Tom3: {39, 58}},
	"yamaha": {
		Kick: {33}, Snare: {27, 31, 34}, ClosedHat: {79, 86}, OpenHat: {78, 85}, HatPedal: {83},
		Crash: {59}, Ride: {52},
	},
}

func preset(name string) Profile {
	p := Profile{Preset: name}
	p.Notes.add(generalMIDI)
	p.Notes.add(extraNotes[name])
	return p
}

func (n *Notes) add(lists noteLists) {
	for pad, keys := range lists {
		for _, key := range keys {
			n[key] = Pad(pad)
		}
	}
}

// A maker's name alone is not enough for Yamaha, whose MIDI interfaces carry other makers' kits.
var makes = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?P<yamaha>\bdtx|\bead ?\d|yamaha.*drum)` +
		`|(?P<roland>\b(?:td|hd|tm|vad)-?\d|\bspd|v-?drums|roland)` +
		`|(?P<alesis>alesis|\bdm\d|\b(?:nitro|surge|crimson|strike|strata)\b)`)
})

var pianos = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)piano|keyboard|synth\b|clavinova|key(?:station|lab|step)|(?:launch|micro|nano)key` +
		`|minilab|\bmpk|oxygen|kontrol [sam]\d|\b(?:psr|juno|fp|rd)-|\b(?:25|32|37|49|61|76|88) ?keys?\b`)
})

// PresetFor returns the preset that suits a port's name, or the default.
func PresetFor(port string) Profile {
	if p, ok := gameKitPreset(port); ok {
		return p
	}
	if pianos().MatchString(port) {
		p := preset("gm")
		p.Piano = true
		return p
	}
	for i, match := range makes().FindStringSubmatch(port) {
		if i > 0 && match != "" {
			return preset(makes().SubexpNames()[i])
		}
	}
	return preset("gm")
}

// GeneralMIDI returns the General MIDI key of the pad that a maker's own note means. Any other key is returned as it is.
func (n Notes) GeneralMIDI(key uint8) uint8 {
	keys := generalMIDI[n[key]]
	if n[key] == EitherHat {
		keys = generalMIDI[ClosedHat]
	}
	if len(keys) == 0 || slices.Contains(keys, key) {
		return key
	}
	return keys[0]
}
