package drums

import (
	"strings"
	"testing"

	"drumhero/xmtools/timeline"
)

func TestPlainNames(t *testing.T) {
	for role, names := range map[Role]string{
		Kick:    "kick|BD|BDr|Bass Drum 2|st-01:bassdrum3|base drum|909-BD2.WAV|[kik]|DeepKick.wav|bass kick",
		Snare:   "Snare|st-01:PopSnare2|sd.wav|Claps1|Hand Clap|Side Stick|RimShot",
		HiHat:   "HH|Hi-hat|HiHat2|hat|High Hat|closed hh|chh.wav",
		OpenHat: "Open Hi-Hat|909OpenHH|hihatopen|HH_OP|[ohh]|O-HIHAT.1",
		Tom:     "tom|Low Floor Tom|Tom006.smp|tomtom|synth tom",
		Crash:   "crash|Crash Cymbal|cymbal|909 Crash",
		Ride:    "Ride|Ride Cymbal|ride bell",
		Perc:    "cowbell|Tambourine|st-01:shaker|Low Bongo",
		Loop:    "drumloop|Break4.wav|hat loop",
		Melodic: "bass|Bass2|synth bass|Lead1|strings|Piano.wav",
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
		"greets to tom|by tom|kick ass|take a ride|night ride|it may crash|give me a break|rimini|ahhh|untitled", "|") {
		if got := readName(name); got.Trust == Plain {
			t.Errorf("%q reads as a plain %s", name, got.Role)
		}
	}
}

func TestWhichNameCounts(t *testing.T) {
	sample := func(name string) timeline.Sample { return timeline.Sample{Name: name, PCM: []int16{1}} }
	for _, c := range []struct {
		in   timeline.Instrument
		name string
		clue Clue
	}{
		{timeline.Instrument{Name: "hello to all", Samples: []timeline.Sample{sample("bd.wav")}}, "bd.wav", Clue{Role: Kick, Trust: Plain}},
		{timeline.Instrument{Name: "snare", Samples: []timeline.Sample{sample("untitled")}}, "snare", Clue{Role: Snare, Trust: Plain}},
		{timeline.Instrument{Name: "snare", Samples: []timeline.Sample{sample("piano")}}, "snare", Clue{Role: Snare, Trust: Loose}},
		{timeline.Instrument{Name: "kick", Samples: []timeline.Sample{sample("tom"), sample("")}}, "tom", Clue{Role: Tom, Trust: Plain}},
		{timeline.Instrument{Name: "kick", Samples: []timeline.Sample{sample(""), sample("")}}, "kick", Clue{Role: Kick, Trust: Loose}},
	} {
		if name, clue := ReadNames(&c.in, 0); name != c.name || clue != c.clue {
			t.Errorf("%q and %q gave %q, %+v", c.in.Name, c.in.Samples[0].Name, name, clue)
		}
	}
}
