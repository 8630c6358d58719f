package drums_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"drumhero/xmtools/drums"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

func roles(sounds []drums.Sound) string {
	var names []string
	for _, s := range sounds {
		names = append(names, s.Role.String())
	}
	return strings.Join(names, " ")
}

func expect(t *testing.T, want string, p xm.Pattern, instruments ...xm.Instrument) []drums.Sound {
	t.Helper()
	sounds := drums.Find(bank(t, xmtest.Module(p, instruments...)))
	if got := roles(sounds); got != want {
		t.Fatalf("got  %s\nwant %s", got, want)
	}
	return sounds
}

func bars(n int, lines ...string) xm.Pattern {
	for i := range lines {
		lines[i] = strings.Repeat(lines[i], n)
	}
	return xmtest.Beat(lines...)
}

func rock(n int) xm.Pattern {
	return tune(bars(n, "x.......x.x.....", "....x.......x...", "x.x.x.x.x.x.x.x.", "x...x...x...x..."), 3, 0, 0, 3, 5)
}

func TestPlainBands(t *testing.T) {
	white := func(seconds float64) xm.Instrument { return burst(seconds, noise()) }
	for name, band := range map[string][]xm.Instrument{
		"sine bass":   {kick(), snare(), burst(0.05, hiss()), pluck(55, sine)},
		"white noise": {kick(), white(0.2), white(0.04), pluck(110, saw)},
		"8 kHz":       {named("", xmtest.Kick()), named("", xmtest.Snare()), named("", xmtest.Hihat()), named("", xmtest.Tone())},
		"named":       {xmtest.Kick(), xmtest.Snare(), xmtest.Hihat(), xmtest.Tone()},
	} {
		for _, n := range []int{1, 4} {
			t.Run(fmt.Sprint(name, n), func(t *testing.T) { expect(t, "kick snare hihat melodic", rock(n), band...) })
		}
	}
}

func TestOneSoundAlone(t *testing.T) {
	for _, c := range []struct {
		want string
		in   xm.Instrument
	}{
		{"kick", kick()},
		{"kick", named("", xmtest.Kick())},
		{"kick", recorded(0.06, func(t float64) float64 {
			return sine(0.25+55*t+1.2*(1-math.Exp(-90*t))) * (1 - t/0.06) * (1 - t/0.06)
		})},
		{"snare", snare()},
		{"snare", named("", xmtest.Snare())},
		{"hihat", burst(0.05, hiss())},
		{"melodic", cycle(32, sine)},
		{"melodic", cycle(128, sine)},
		{"melodic", pluck(220, saw)},
	} {
		for _, line := range []string{"x...............", "x...x...x...x...", "....x.......x...", "x.x.x.x.x.x.x.x."} {
			t.Run(c.want+line, func(t *testing.T) { expect(t, c.want, xmtest.Beat(line), c.in) })
		}
	}
}

func TestWholeKit(t *testing.T) {
	sounds := expect(t, "kick snare hihat openhat tom tom crash ride", bars(2,
		"x.......x.x.....x.......x.......",
		"....x.......x.......x...........",
		"x.x.x.x.x.x.x...................",
		"..............x.................",
		"........................xxxx....",
		"............................xxxx",
		"x...............................",
		"................x.x.x.x.x.x.x.x.",
	), kick(), snare(), burst(0.05, hiss()), burst(0.5, hiss()), tom(160), tom(100), burst(2, noise()), ride())
	if high, low := sounds[4].Timbre.Body, sounds[5].Timbre.Body; high < 160 || high > 240 || low < 100 || low > 150 {
		t.Errorf("toms that fall to 160 and 100 Hz have bodies of %.0f and %.0f Hz", high, low)
	}
	for _, s := range sounds {
		if s.Confidence < 0.4 || s.Confidence > 1 || !slices.Contains(s.Voices, s.Typical) {
			t.Errorf("%s: confidence %.2f, typical voice %d of %v", s.Role, s.Confidence, s.Typical, s.Voices)
		}
	}
}

func ride() xm.Instrument {
	wash := hiss()
	return recorded(1.5, func(t float64) float64 {
		return (0.5*wash() + 0.15*(sine(3170*t)+sine(4730*t)+sine(6890*t))) * (0.4*math.Exp(-2.5*t) + 0.6*math.Exp(-30*t))
	})
}

func TestKitInOneInstrument(t *testing.T) {
	kit := xm.Instrument{Name: "drums"}
	for i, in := range []xm.Instrument{kick(), snare(), burst(0.05, hiss())} {
		in.Samples[0].Transpose -= int8(i)
		kit.Samples, kit.Keymap[int(xm.C4)-1+i] = append(kit.Samples, in.Samples[0]), uint8(i)
	}
	p := bars(4, "x.......x.x.....", "....x.......x...", "x.x.x.x.x.x.x.x.")
	for _, row := range p.Rows {
		for channel := range row {
			if row[channel].Note != xm.NoNote {
				row[channel] = xm.Cell{Note: xm.C4 + xm.Note(channel), Instrument: 1}
			}
		}
	}
	expect(t, "kick snare hihat", p, kit)
}

func TestChipKickFromASlide(t *testing.T) {
	drum := cycle(32, square)
	drum.Volume = xm.Envelope{On: true, Points: []xm.Point{{Tick: 0, Value: 64}, {Tick: 6, Value: 0}}}
	p := tune(bars(4, "x...x...x...x...", "..x...x...x..xx."), 1, 0, 0, 3, -2, 5)
	for r := 0; r < len(p.Rows); r += 4 {
		p.Rows[r][0].Effect, p.Rows[r][0].Param = xm.SlideDown, 0x80
	}
	expect(t, "kick melodic", p, drum, cycle(128, square))
}

func TestNames(t *testing.T) {
	t.Run("settle what the ear cannot", func(t *testing.T) {
		band := []xm.Instrument{kick(), named("Floor Tom", kick()), named("ride", burst(0.05, hiss())), pluck(55, sine)}
		expect(t, "kick tom ride melodic", rock(4), band...)
	})
	t.Run("are ignored in a message", func(t *testing.T) {
		band := []xm.Instrument{
			named("bass by me", kick()), named("greets to tom", snare()),
			named("that was all", burst(0.05, hiss())), named("kick ass!", pluck(55, sine)),
		}
		expect(t, "kick snare hihat melodic", rock(4), band...)
	})
	t.Run("do not steal a tune", func(t *testing.T) {
		expect(t, "melodic", tune(bars(4, "x.x.x.x.x.x.x.x."), 0, 0, 2, 3, 5, 7, 10), named("snare", cycle(32, saw)))
	})
}

func TestPercussion(t *testing.T) {
	cowbell := recorded(0.2, func(t float64) float64 { return (sine(560*t) + sine(845*t)) / 2 * math.Exp(-22*t) })
	expect(t, "kick snare hihat perc", bars(4, "x.......x.x.....", "....x.......x...", "x.x.x.x.x.x.x.x.", "x..x..x...x..x.."),
		kick(), snare(), burst(0.05, hiss()), cowbell)
}

func TestReversedCymbalIsNoStroke(t *testing.T) {
	reversed := burst(1.2, hiss())
	slices.Reverse(reversed.Samples[0].PCM)
	s := drums.Find(bank(t, xmtest.Module(bars(2, "....x..........."), named("crash", reversed))))[0]
	if s.Role.Kit() || !s.Timbre.Swell {
		t.Errorf("found a %s, with %+v", s.Role, s.Timbre)
	}
}

func TestAnySampleGetsASoundVerdict(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 150 {
		level := []float64{0, 0.001, 1}[random.IntN(3)]
		waves := []func(float64) float64{
			func(float64) float64 { return 1 }, func(t float64) float64 { return sine(2000 * t) }, crack(),
		}
		wave := waves[random.IntN(len(waves))]
		frames := 1 << random.IntN(13)
		in := xmtest.Instrument("", xmtest.PCM(frames, func(t float64) float64 { return level * wave(t) }))
		sample := &in.Samples[0]
		sample.Loop, sample.LoopEnd, sample.Volume = xm.Loop(random.IntN(3)), frames, uint8(64*random.IntN(2))
		b := bank(t, xmtest.Module(tune(xmtest.Beat("x.xx"[:1+random.IntN(4)]), 0, random.IntN(95)-47), in))
		for _, s := range drums.Find(b) {
			if !(s.Confidence >= 0 && s.Confidence <= 1) || !s.Like.Kit() || math.IsNaN(s.Timbre.Body+s.Timbre.Brightness) {
				t.Fatalf("%d frames at level %g gave %+v", frames, level, s)
			}
			if (level == 0 || sample.Volume == 0) && s.Role != drums.Melodic {
				t.Fatalf("silence is a %s", s.Role)
			}
			if offset, _ := drums.Pitch(b, s); math.IsNaN(offset) || math.IsInf(offset, 0) {
				t.Fatalf("%d frames at level %g have a pitch of %g", frames, level, offset)
			}
		}
	}
}

func TestNoNotes(t *testing.T) {
	expect(t, "", xmtest.Beat("...."), kick())
}

func TestRoleText(t *testing.T) {
	for role := range drums.NumRoles {
		text, _ := role.MarshalText()
		var back drums.Role
		if err := back.UnmarshalText(text); err != nil || back != role {
			t.Errorf("%s came back as %s, %v", role, back, err)
		}
	}
	if err := new(drums.Role).UnmarshalText([]byte("gong")); err == nil || !strings.Contains(err.Error(), "openhat") {
		t.Errorf("an unknown role gave %v", err)
	}
}

// BenchmarkFind is a song of sixteen sounds, about the usual number.
func BenchmarkFind(b *testing.B) {
	var band []xm.Instrument
	var lines []string
	for range 2 {
		band = append(band, kick(), snare(), burst(0.05, hiss()), burst(2, noise()))
		band = append(band, pluck(55, sine), pluck(440, saw), cycle(32, saw), cycle(64, square))
		lines = append(lines, "x...", "..x.", "x.x.", "x...", "xx.x", "x..x", ".x..", "x...")
	}
	song := bank(b, xmtest.Song(slices.Repeat([]xm.Pattern{bars(16, lines...)}, 16), band...))
	for b.Loop() {
		drums.Find(song)
	}
}
