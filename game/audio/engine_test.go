package audio

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"drumhero/xmtools/ft2"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/xm/xmtest"
)

const ms = time.Millisecond

func tone(t testing.TB, gain float32) mix.Command {
	song, err := ft2.Play(xmtest.Module(xmtest.Beat("x..............."), xmtest.Tone()), nil)
	if err != nil {
		t.Fatal(err)
	}
	return mix.Command{Op: mix.Start, Gain: gain, Sound: mix.Sound{Bank: mix.NewBank(song)}}
}

// card plays a clock against a simulated sound card, whose callbacks come up to 3 ms late.
// Lost says how much time the card has lost to dropouts by a position.
func card(t *testing.T, length, period time.Duration, ppm float64,
	lost func(position time.Duration) time.Duration, each func(position, miss time.Duration)) (slips int) {
	random := rand.New(rand.NewPCG(1, uint64(period)))
	var c clock
	var now, last time.Duration
	for position := time.Duration(0); position < length; position += period {
		due := time.Duration(float64(position)/(1+ppm/1e6)) + lost(position)
		for ; now < due; now += period / 3 {
			reading := c.at(now)
			if reading < last {
				t.Fatalf("at %v the clock ran back by %v", now, last-reading)
			}
			last = reading
		}
		each(position, c.at(due)-position)
		late := due + time.Duration(random.Int64N(int64(3*ms)))
		if position == 0 {
			c.set(late, position)
			last = c.at(now)
		} else if c.observe(late, position) {
			slips++
		}
	}
	return slips
}

func TestClockStaysWithinAMillisecondForHalfAnHour(t *testing.T) {
	for _, period := range []time.Duration{2500 * time.Microsecond, 10 * ms} {
		for _, ppm := range []float64{-200, 200} {
			var worst time.Duration
			noLoss := func(time.Duration) time.Duration { return 0 }
			slips := card(t, 30*time.Minute, period, ppm, noLoss, func(position, miss time.Duration) {
				if position > time.Second { // A song starts after its count-in.
					worst = max(worst, miss.Abs())
				}
			})
			t.Logf("period %v, %v ppm: at worst %v out", period, ppm, worst)
			if worst > ms || slips > 0 {
				t.Errorf("over 1 ms, or %d dropouts imagined", slips)
			}
		}
	}
}

func TestClockRecoversFromADropout(t *testing.T) {
	for _, gap := range []time.Duration{10 * ms, 250 * ms} {
		lost := func(position time.Duration) time.Duration { return gap * min(1, position/(5*time.Second)) }
		slips := card(t, 10*time.Second, 5*ms, 0, lost, func(position, miss time.Duration) {
			if position > 5600*ms+gap && miss.Abs() > ms {
				t.Fatalf("after a gap of %v, still %v out at %v", gap, miss, position)
			}
		})
		if slips != 1 {
			t.Errorf("a gap of %v counted as %d dropouts", gap, slips)
		}
	}
}

func TestTheCallbackAllocatesNothingAndNeverClips(t *testing.T) {
	e := newEngine(defaultRate, Status{})
	e.started.Store(true)
	var now time.Duration
	e.now = func() time.Duration { return now }
	for i := range 50 {
		c := tone(t, 2)
		c.At = mix.Frame(1000 + 500*i)
		e.Do(c)
	}
	out := make([]float32, 2*120)
	var peak float32
	allocations := testing.AllocsPerRun(1, func() {
		for range 150 {
			now += 2500 * time.Microsecond
			e.fill(out)
			peak = max(peak, slices.Max(out))
		}
	})
	if allocations != 0 || peak < 0.5 || peak > 1 {
		t.Errorf("%v allocations, peak %v", allocations, peak)
	}
}

func TestTimeRunsOnWhileTheDeviceIsAway(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e := newEngine(defaultRate, Status{})
		e.buffer.Store(10 * ms)
		e.latency.Store(10 * ms)
		out := make([]float32, 2*240)
		e.fill(out)
		defer e.start(nil).Close()
		began, first := time.Now(), e.Clock(time.Now())
		pass := func(length time.Duration, calling bool, want error) {
			t.Helper()
			for range length / (5 * ms) {
				time.Sleep(5 * ms)
				if calling {
					e.fill(out)
				}
			}
			synctest.Wait()
			clock := e.Clock(time.Now())
			ahead := e.rate.Duration(e.mixer.Now()) - clock
			passed, err := time.Since(began), e.Status().Err
			if (clock-first-passed).Abs() > 15*ms || ahead < 0 || ahead >= e.Lead() || !errors.Is(err, want) {
				t.Fatalf("after %v the clock is %v, the mixer %v ahead and the error %v", passed, clock, ahead, err)
			}
		}
		pass(time.Second, true, nil)
		pass(3*time.Second, false, errLost)
		pass(time.Second, true, nil)
		e.fail(errLost)
		pass(time.Second, true, errLost)
	})
}

// When a stopped process or a sleeping computer goes on, the device may call before the watchdog has woken.
func TestSoundAndClockAgreeAfterTheProcessWasStopped(t *testing.T) {
	e := newEngine(defaultRate, Status{})
	var now time.Duration
	e.now = func() time.Duration { return now }
	out := make([]float32, 2*240)
	e.fill(out)
	e.started.Store(true)
	now += time.Minute
	for range 200 {
		now += 5 * ms
		e.fill(out)
		if e.stalled() {
			e.keepTime(out)
		}
	}
	if apart := e.clock.at(now) - e.rate.Duration(e.mixer.Now()); apart.Abs() > 10*ms || e.stalled() {
		t.Errorf("a second later the clock is %v ahead of the sound, and the device is passed over: %v", apart, e.stalled())
	}
}

func TestTheStatusTellsPlayingFromIdlenessAndAFreezeFromALateCall(t *testing.T) {
	e := newEngine(defaultRate, Status{})
	var now time.Duration
	e.now = func() time.Duration { return now }
	e.started.Store(true)
	run := func(length time.Duration) Status {
		for range length / (5 * ms) {
			now += 5 * ms
			e.fill(make([]float32, 2*240))
		}
		return e.Status()
	}
	if s := run(time.Second); !s.Idle || s.Played != 0 {
		t.Errorf("with nothing to play: %+v", s)
	}
	c := tone(t, 1)
	c.At = e.rate.Frames(3*time.Second, 1) // A rest in a song is no moment to change the buffer.
	e.Do(c)
	if s := run(time.Second); s.Idle || s.Played != time.Second {
		t.Errorf("with a sound to come: %+v", s)
	}
	for _, stall := range []time.Duration{10 * ms, 100 * ms} {
		now += stall
		run(2 * time.Second)
	}
	e.Do(mix.Command{Op: mix.Silence})
	if s := run(time.Second); !s.Idle || s.Freezes != 1 || s.Dropouts != 2 {
		t.Errorf("after two stalls and a silence: %+v", s)
	}
}

func TestHeardIsTheSoundAtTheClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		out := Silent(nil)
		defer out.Close()
		c := tone(t, 1)
		c.At = out.Rate().Frames(time.Second, 1)
		out.Do(c)
		heard := make([]float32, 480)
		for _, sounding := range []bool{false, true} {
			time.Sleep(990 * ms)
			out.Heard(heard)
			if slices.Max(heard) > 0 != sounding {
				t.Errorf("at %v the peak is %v", out.Clock(time.Now()), slices.Max(heard))
			}
		}
	})
}

func TestVirtualTimePassesAsItRenders(t *testing.T) {
	v := NewVirtual(48000)
	v.Do(tone(t, 20))
	out := make([]float32, 2*48000)
	v.Render(out)
	heard := make([]float32, 1)
	v.Heard(heard)
	last := (out[len(out)-2] + out[len(out)-1]) / 2
	if v.Clock(v.Now()) != time.Second || v.Clock(v.Instant(7*ms)) != 7*ms || slices.Max(out) <= 1 || heard[0] != last {
		t.Errorf("clock %v, peak %v, heard %v", v.Clock(v.Now()), slices.Max(out), heard)
	}
}

func TestNextBuffer(t *testing.T) {
	for from, want := range map[time.Duration]time.Duration{ms: 3 * ms, 5 * ms: 7 * ms, 12 * ms: 15 * ms, 50 * ms: 0} {
		if got, ok := NextBuffer(from); got != want || ok != (want > 0) {
			t.Errorf("after %v comes %v, %v", from, got, ok)
		}
	}
}

func BenchmarkCallback(b *testing.B) {
	e := newEngine(defaultRate, Status{})
	out := make([]float32, 2*120)
	for b.Loop() {
		e.fill(out)
	}
}
