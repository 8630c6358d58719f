package listen

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/internal/check"
)

// room plays sound to a listener in packets of 10 ms, and counts the strokes that it finds.
type room struct {
	Listener
	now    time.Time
	counts [chart.NumLanes]int
}

func newRoom() *room { return &room{now: time.Unix(1000, 0)} }

func (r *room) play(length time.Duration, sound func(seconds float64) float64) {
	const packet = 10 * time.Millisecond
	stereo := make([]float32, 2*audio.MonitorRate/100)
	for at := time.Duration(0); at < length; at += packet {
		for i := range len(stereo) / 2 {
			v := float32(sound(at.Seconds() + float64(i)/float64(audio.MonitorRate)))
			stereo[2*i], stereo[2*i+1] = v, v
		}
		r.now = r.now.Add(packet)
		r.Hear(stereo, r.now)
		v := r.View(r.now)
		for _, s := range v.Pulse.Strokes() {
			if s.Age == 0 {
				r.counts[s.Lane]++
			}
		}
	}
}

func silence(float64) float64 { return 0 }

// groove is a kick and a snare in turn, on each beat, over a held chord.
func groove(gain, beat float64) func(float64) float64 {
	random := rand.New(rand.NewPCG(1, 2))
	return func(seconds float64) float64 {
		count, share := math.Modf(seconds / beat)
		age := share * beat
		v := 0.05*math.Sin(2*math.Pi*330*seconds) + 0.05*math.Sin(2*math.Pi*415*seconds)
		if int(count)%2 == 0 {
			return gain * (v + 0.6*math.Sin(2*math.Pi*60*age)*math.Exp(-age/0.07))
		}
		return gain * (v + 0.6*(2*random.Float64()-1)*math.Exp(-age/0.05))
	}
}

func TestDrumsAndTempoAreFoundAtAnyVolume(t *testing.T) {
	for _, gain := range []float64{1, 0.03} {
		for _, beat := range []float64{0.4, 0.625} {
			r := newRoom()
			r.play(time.Duration(32*beat*float64(time.Second)), groove(gain, beat))
			if kicks, snares := r.counts[chart.Kick], r.counts[chart.Snare]; kicks != 16 || snares < 16 || snares > 17 {
				t.Errorf("gain %v, beat %v s: %d kicks and %d snares, of 16 each", gain, beat, kicks, snares)
			}
			if got := r.View(r.now.Add(time.Second)).Pulse.Beat - r.View(r.now).Pulse.Beat; math.Abs(got*beat-1) > 0.03 {
				t.Errorf("gain %v: %.2f beats a second, not %.2f", gain, got, 1/beat)
			}
			if volume := float64(r.View(r.now).Volume) / gain; volume < 0.7 || volume > 1.6 {
				t.Errorf("gain %v is taken for %.2f times that", gain, volume)
			}
		}
	}
}

func TestSilenceIdlesAndAGapStartsANewSong(t *testing.T) {
	r := newRoom()
	check.Same(t, r.View(r.now).Silent, true)
	r.play(2*time.Second, groove(1, 0.5))
	r.play(600*time.Millisecond, silence)
	r.play(time.Second, groove(1, 0.5))
	check.Same(t, r.View(r.now).Songs, 1)

	// Windows passes nothing at all while nothing plays.
	r.now = r.now.Add(2 * time.Second)
	v, mono := r.View(r.now), make([]float32, 64)
	v.Heard(mono)
	check.Same(t, v.Silent, true)
	check.Same(t, mono, make([]float32, 64))
	r.play(time.Second, groove(1, 0.5))
	check.Same(t, r.View(r.now).Songs, 2)
}

func TestSoundThatIsNoNumberDoesNotDeafenIt(t *testing.T) {
	r := newRoom()
	r.play(100*time.Millisecond, func(float64) float64 { return math.NaN() })
	r.play(4*time.Second, groove(1, 0.5))
	check.Same(t, r.counts[chart.Kick], 4)
}

func TestAKitsStrokesTakeThePlaceOfGuessedOnes(t *testing.T) {
	r := newRoom()
	r.Input(kit.Input{Gesture: kit.Gesture{Action: kit.Press, Lane: chart.Crash, Velocity: 127}, At: r.now})
	r.play(time.Second, groove(1, 0.5))
	v := r.View(r.now)
	if strokes := v.Pulse.Strokes(); len(strokes) != 1 || strokes[0].Lane != chart.Crash {
		t.Errorf("the strokes are %v, not the crash alone", strokes)
	}
}

func TestASourceThatFailsIsToldOfAndTriedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var l Listener
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		failure, tries := errors.New("no output"), 0
		go l.Run(ctx, func(ctx context.Context, hear func([]float32)) error {
			tries++
			if tries == 1 {
				return failure
			}
			hear([]float32{0.5, 0.5})
			<-ctx.Done()
			return nil
		}, time.Now)
		synctest.Wait()
		if err := l.View(time.Now()).Problem; !errors.Is(err, failure) {
			t.Errorf("the problem is %v", err)
		}
		time.Sleep(1500 * time.Millisecond)
		if v := l.View(time.Now()); v.Problem != nil || v.Silent {
			t.Errorf("after the next try, the problem is %v and silence %v", v.Problem, v.Silent)
		}
	})
}

// BenchmarkHear takes in a second of sound.
func BenchmarkHear(b *testing.B) {
	var l Listener
	stereo, sound := make([]float32, 2*audio.MonitorRate), groove(1, 0.5)
	for i := range stereo {
		stereo[i] = float32(sound(float64(i/2) / float64(audio.MonitorRate)))
	}
	for b.Loop() {
		l.Hear(stereo, time.Now())
	}
}
