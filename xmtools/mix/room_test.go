package mix

import (
	"math"
	"math/rand/v2"
	"testing"

	"drumhero/xmtools/timeline"
)

// burst is 10 ms of noise.
func burst() Sound {
	return solo(timeline.Sample{PCM: noise(rand.New(rand.NewPCG(1, 1)), 480)}, plain(0, 1))
}

func TestRoomRingsAfterThePlayerWithoutDelayingIt(t *testing.T) {
	const at, tenth = 1000, 2 * 4800
	stroke := Command{At: at, Bus: PlayerBus, Gain: 1, Sound: burst()}
	m := mixerWith(Command{Op: SetReverb, Gain: 1}, stroke)
	wet, dry := render(m, 96000)[2*at:], render(mixerWith(stroke), 96000)[2*at:]
	wantSame(t, wet[:2*400], dry[:2*400], 1e-9)

	fall := 20 * math.Log10(rms(wet[2*tenth:3*tenth])/rms(wet[3*tenth:4*tenth]))
	if fall < 9 || fall > 16 {
		t.Errorf("falls by %.1f dB in a tenth of a second, want about 12", fall)
	}
	var both, left, right, room float64
	for i := 0; i < len(wet); i += 2 {
		l, r := float64(wet[i]-dry[i]), float64(wet[i+1]-dry[i+1])
		both, left, right, room = both+l*r, left+l*l, right+r*r, room+(l*l+r*r)/float64(len(wet))
	}
	if alike, balance := both/math.Sqrt(left*right), left/right; math.Abs(alike) > 0.3 || balance < 0.8 || balance > 1.25 {
		t.Errorf("the sides have a correlation of %.2f and a balance of %.2f, want wide and even", alike, balance)
	}
	if level := 20 * math.Log10(math.Sqrt(room)/rms(dry)); level < -8 || level > -6 {
		t.Errorf("the room is at %.1f dB, want about -7", level)
	}
	if m.room.awake() || rms(wet[15*tenth:]) != 0 {
		t.Error("the room never falls silent")
	}
}

func TestRoomLeavesOtherBusesAndAZeroSendDry(t *testing.T) {
	for bus, send := range map[Bus]float32{MusicBus: 1, ClickBus: 1, PlayerBus: 0} {
		m := mixerWith(Command{Op: SetReverb, Gain: send}, Command{Bus: bus, Gain: 1, Sound: burst()})
		wantSame(t, render(m, 9600), renderSound(burst(), 9600), 0)
	}
}

func TestRoomHoldsNoDenormals(t *testing.T) {
	m := mixerWith(Command{Op: SetReverb, Gain: 1}, Command{Bus: PlayerBus, Gain: 1e-12, Sound: burst()})
	for range 150 {
		render(m, 480)
		values := append(m.room.dull[:], m.room.rumble)
		for _, d := range append(m.room.lines[:], m.room.diffusers[:]...) {
			values = append(values, d.oldest())
		}
		for _, v := range values {
			if v != 0 && math.Abs(float64(v)) < 0x1p-126 {
				t.Fatalf("holds %g at frame %d", v, m.Now())
			}
		}
	}
}
