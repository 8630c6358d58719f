package round_test

import (
	"math"
	"testing"
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

const (
	ms   = time.Millisecond
	rate = mix.Rate(48000)
	row  = 120 * ms
)

var expert = chart.Options{Level: chart.Expert, AsWritten: true}

const tacet = "................................"

// groove is two bars of a rock beat over a tone, and silence two bars of the tone alone.
var (
	groove = xmtest.Beat(
		"x.......x.x.....x.......x.x.....",
		"....x.......x.......x.......x..o",
		"x.x.x.x.x.x.x.x.x.x.x.x.x.x.x.x.",
		"o.......o.......o.......o.......")
	silence = xmtest.Beat(tacet, tacet, tacet, "o...............o...............")
)

// band returns a song of patterns for kick, snare, hi-hat and tone, with those roles whatever the finder says.
func band(t testing.TB, patterns ...xm.Pattern) *song.Song {
	t.Helper()
	s, err := song.FromModule("test", xmtest.Song(patterns, xmtest.Kick(), xmtest.Snare(), xmtest.Hihat(), xmtest.Tone()))
	if err != nil {
		t.Fatal(err)
	}
	return cast(s, drums.Kick, drums.Snare, drums.HiHat, drums.Melodic)
}

// cast gives a song's instruments their roles, in order.
func cast(s *song.Song, roles ...drums.Role) *song.Song {
	var corrections song.Corrections
	for instrument, role := range roles {
		corrections.SetRole(s, timeline.SoundID{Instrument: instrument}, role)
	}
	return s.Corrected(corrections)
}

// stage is a started round on a virtual clock, with all that it has sounded.
type stage struct {
	*round.Round
	out   *audio.Virtual
	sound []float32
	// zero is the output frame of song time zero since the last start, resume or skip.
	zero mix.Frame
}

func start(c round.Config) *stage {
	s := &stage{out: audio.NewVirtual(rate)}
	c.Output = s.out
	if c.Seats == nil {
		c.Seats = []round.Seat{{Options: expert}}
	}
	s.Round = round.New(c)
	s.Start(s.out.Now())
	s.findZero()
	return s
}

func (s *stage) findZero() { s.zero = s.frames() - rate.Frames(s.view().Time, s.Config().Speed) }

func (s *stage) frames() mix.Frame { return mix.Frame(len(s.sound) / 2) }

func (s *stage) view() round.View {
	v := round.View{Ahead: 2 * time.Second}
	s.View(s.out.Now(), 0, &v)
	return v
}

// wait lets some frames pass.
func (s *stage) wait(frames mix.Frame) {
	for frames > 0 {
		block := make([]float32, 2*min(frames, 2400))
		s.Advance(s.out.Now())
		s.out.Render(block)
		s.sound = append(s.sound, block...)
		frames -= mix.Frame(len(block) / 2)
	}
}

func (s *stage) frameOf(t time.Duration) mix.Frame { return s.zero + rate.Frames(t, s.Config().Speed) }

// until plays on to a song time.
func (s *stage) until(t time.Duration) { s.wait(s.frameOf(t) - s.frames()) }

func (s *stage) do(g kit.Gesture) { s.Input(kit.Input{Gesture: g, At: s.out.Now(), Device: "kit"}) }

// perform makes each gesture at its time.
func (s *stage) perform(events []take.Event) {
	for _, event := range events {
		s.until(event.Time)
		s.do(event.Gesture)
	}
}

func (s *stage) finish() *take.Take {
	for s.State(s.out.Now()) != round.Finished {
		s.wait(2400)
	}
	return s.Stop(s.out.Now())[0]
}

// heard returns the sound between two song times.
func (s *stage) heard(from, to time.Duration) []float32 {
	return s.sound[2*s.frameOf(from) : 2*s.frameOf(to)]
}

// original returns a song as written, at the game's level.
func original(s *song.Song, speed float64, treatment func(timeline.VoiceID) mix.Treatment) []float32 {
	passage := s.Bank.Passage(mix.Selection{To: s.Seq.Duration(), Speed: speed, Treatment: treatment, Onsets: s.Onsets}, rate)
	sound := make([]float32, 2*rate.Frames(s.Seq.Duration(), speed))
	mix.Sound{Kind: mix.Backing, Bank: s.Bank, Passage: passage}.Render(rate, sound)
	for i := range sound {
		sound[i] *= s.Bank.Level()
	}
	return sound
}

func peak(sound []float32) float64 { return difference(sound, make([]float32, len(sound))) }

func difference(a, b []float32) float64 {
	most := 0.0
	for i := range min(len(a), len(b)) {
		most = max(most, math.Abs(float64(a[i]-b[i])))
	}
	return most
}

func stroke(lane chart.Lane) kit.Gesture {
	return kit.Gesture{Lane: lane, Velocity: chart.PlainVelocity}
}

func perfect(s *song.Song, options chart.Options) []take.Event {
	return round.Perfect(s.Chart(options), 0, s.Seq.Duration())
}
