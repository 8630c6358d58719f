package drums

import (
	"strings"
	"testing"

	"drumhero/xmtools/timeline"
)

func TestPlainNames(t *testing.T) {
	for role, names := range map[Role]string{
		Kick:    "kick|BD|BDr|Bass Drum 2|st-01:bassdrum3|base drum|909-BD2.WAV|[kik]|DeepKick.wav|bass kick",
		Snare:   "Snare|st-01:PopSnare2|sd.wav|Claps1|Hand Clap|Side Stick|RimShot|reverbsnare",
		HiHat:   "HH|Hi-hat|HiHat2|hat|High Hat|closed hh|chh.wav",
		OpenHat: "Open Hi-Hat|909OpenHH|hihatopen|HH_OP|[ohh]|O-HIHAT.1",
		Tom:     "tom|Low Floor Tom|Tom006.smp|tomtom|synth tom",
		Crash:   "crash|Crash Cymbal|cymbal|909 Crash",
		Ride:    "Ride|Ride Cymbal|ride bell",
		Perc:    "cowbell|Tambourine|st-01:shaker|Low Bongo",
		Loop:    "drumloop|Break4.wav|hat loop",
		Melodic: "bass|Bass2|synth bass|Lead1|strings|Piano.wav|DJScratch2|laser|Orch. Hit|SFX",
	} {
		for name := range strings.SplitSeq(names, "|") {
			if got := readName(name); got.Role != role || got.Trust != Plain {
				t.Errorf("%q reads as %+v, want a plain %s", name, got, role)
			}
		}
	}
}

func TestOtherTextIsNoPlainName(t *testing.T) {
	for name := range strings.SplitSeq("|--------|what is that|chat|hate|oh hatred|atomic|custom|tomorrow|pride|stride|"+
		"greets to tom|by tom|kick ass|take a ride|night ride|it may crash|give me a break|rimini|ahhh|untitled|"+
		"base + hihat|BD+Hi Hat|Reverse Cymbal|rev. snare|revsnare|made from scratch", "|") {
		if got := readName(name); got.Trust == Plain {
			t.Errorf("%q reads as a plain %s", name, got.Role)
		}
	}
}

func TestWhichNameCounts(t *testing.T) {
	// A sample is given as its name, a slash and its file's name.
	instrument := func(name string, samples ...string) timeline.Instrument {
		in := timeline.Instrument{Name: name}
		for _, sample := range samples {
			name, file, _ := strings.Cut(sample, "/")
			in.Samples = append(in.Samples, timeline.Sample{Name: name, FileName: file, PCM: []int16{1}})
		}
		return in
	}
	for _, c := range []struct {
		in   timeline.Instrument
		name string
		clue Clue
	}{
		{instrument("hello to all", "bd.wav"), "bd.wav", Clue{Role: Kick, Trust: Plain}},
		{instrument("snare", "untitled"), "snare", Clue{Role: Snare, Trust: Plain}},
		{instrument("snare", "piano"), "snare", Clue{Role: Snare, Trust: Loose}},
		{instrument("kick", "tom", ""), "tom", Clue{Role: Tom, Trust: Plain}},
		{instrument("kick", "", ""), "kick", Clue{Role: Kick, Trust: Loose}},
		{instrument("", "thanks for listening/SNARE2.WAV"), "SNARE2.WAV", Clue{Role: Snare, Trust: Plain}},
		{instrument("", "thanks/X1.WAV"), "thanks", Clue{}},
		{instrument("", "/X1.WAV"), "X1.WAV", Clue{}},
	} {
		if name, clue := ReadNames(&c.in, 0); name != c.name || clue != c.clue {
			t.Errorf("%q and %q gave %q, %+v", c.in.Name, c.in.Samples[0].Name, name, clue)
		}
	}
}
