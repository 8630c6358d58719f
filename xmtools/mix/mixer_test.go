package mix

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"
	"weak"

	"drumhero/xmtools/timeline"
)

// drone is two seconds at a level of 0.5.
func drone() Sound { return solo(pulse(100*tickFrames), plain(0, 100)) }

// busyMixer has a passage and hundreds of commands of every kind waiting, out of order.
func busyMixer(b *Bank, whole Selection) *Mixer {
	r := rand.New(rand.NewPCG(5, 6))
	whole.Treatment = everyTreatment
	m := mixerWith(Command{Gain: 0.8, ID: 1, Sound: backing(b, whole)})
	for range 300 {
		m.Do(Command{
			Op: Op(r.IntN(2) * r.IntN(int(Silence))), At: Frame(r.IntN(48000)), ID: ID(r.IntN(20)), Bus: Bus(r.IntN(int(NumBuses))),
			Gain: r.Float32(), Fade: time.Duration(r.IntN(50)) * time.Millisecond,
			Sound: Sound{Kind: SoundKind(r.IntN(3)), Bank: b, Voice: timeline.VoiceID(r.IntN(len(b.song.Voices))), Instrument: r.IntN(9), Key: timeline.MiddleC},
		})
	}
	return m
}

func TestOutputIsIndependentOfBlockSize(t *testing.T) {
	eachRandomBank(t, func(r *rand.Rand, b *Bank, whole Selection) {
		want := render(busyMixer(b, whole), 60000)
		m, got := busyMixer(b, whole), make([]float32, len(want))
		for rest := got; len(rest) > 0; {
			n := min(2*r.IntN(1<<r.IntN(12)+1), len(rest))
			m.Render(rest[:n])
			rest = rest[n:]
		}
		wantSame(t, got, want, 0)
	})
}

func TestRenderAllocatesNothing(t *testing.T) {
	eachRandomBank(t, func(_ *rand.Rand, b *Bank, whole Selection) {
		mixers, out := make([]*Mixer, allocRuns+1), make([]float32, 2*50000)
		for i := range mixers {
			mixers[i] = busyMixer(b, whole)
		}
		if n := testing.AllocsPerRun(allocRuns, func() { mixers[0].Render(out); mixers = mixers[1:] }); n != 0 {
			t.Errorf("made %v allocations", n)
		}
	})
}

func TestCommands(t *testing.T) {
	start := Command{ID: 1, Bus: PlayerBus, Gain: 1, Sound: drone()}
	later := start
	later.At = 2000
	for name, c := range map[string]struct {
		commands []Command
		want     map[Frame]float64
	}{
		"choke":               {[]Command{start, {Op: Choke, ID: 1, At: 100}}, map[Frame]float64{100: 0.5, 100 + fadeFrames/2: 0.25, 100 + fadeFrames: 0}},
		"slow choke":          {[]Command{start, {Op: Choke, ID: 1, At: 100, Fade: tickTime}}, map[Frame]float64{580: 0.25, 1060: 0}},
		"choke of another":    {[]Command{start, {Op: Choke, ID: 2, At: 100}}, map[Frame]float64{999: 0.5}},
		"choke of none":       {[]Command{{Gain: 1, Sound: drone()}, {Op: Choke, At: 100}}, map[Frame]float64{999: 0.5}},
		"choke cancels":       {[]Command{later, {Op: Choke, ID: 1, At: 100}}, map[Frame]float64{2000: 0}},
		"choke on its frame":  {[]Command{later, {Op: Choke, ID: 1, At: 2000}}, map[Frame]float64{2000: 0}},
		"ID used again":       {[]Command{{Op: Choke, ID: 1, At: 100}, later}, map[Frame]float64{2999: 0.5}},
		"choke then start":    {[]Command{{Op: Choke, ID: 1}, start}, map[Frame]float64{0: 0.5, 999: 0.5}},
		"choke is not undone": {[]Command{start, {Op: Choke, ID: 1, At: 1}, {Op: SetGain, ID: 1, At: 2, Gain: 1}, {Op: Choke, ID: 1, At: 3, Fade: time.Second}}, map[Frame]float64{1 + fadeFrames: 0}},
		"gain":                {[]Command{start, {Op: SetGain, ID: 1, At: 100, Gain: 0.5}}, map[Frame]float64{100 + fadeFrames/2: 0.375, 999: 0.25}},
		"gain and back":       {[]Command{start, {Op: SetGain, ID: 1, At: 100}, {Op: SetGain, ID: 1, At: 1000, Gain: 1}}, map[Frame]float64{999: 0, 1999: 0.5}},
		"gain of NaN":         {[]Command{start, {Op: SetGain, ID: 1, At: 100, Gain: float32(math.NaN())}}, map[Frame]float64{999: 0}},
		"bus":                 {[]Command{start, {Op: SetBus, Bus: PlayerBus, At: 100, Gain: 0.5}, {Op: SetBus, Bus: MusicBus}}, map[Frame]float64{100: 0.5, 999: 0.25}},
		"bus while idle":      {[]Command{{Op: SetBus, Bus: PlayerBus, Gain: 0.5}, later}, map[Frame]float64{2000: 0.25}},
		"no such bus":         {[]Command{{Bus: NumBuses, Gain: 1, Sound: drone()}, {Op: SetBus, Bus: NumBuses}}, map[Frame]float64{0: 0}},
	} {
		t.Run(name, func(t *testing.T) {
			out := render(mixerWith(c.commands...), 3000)
			wantLeft(t, out, c.want)
			wantSmooth(t, out[:2*2000], 0.5/fadeFrames)
		})
	}
}

func TestSilenceDropsWhatWaitsButNotWhatFollows(t *testing.T) {
	m := mixerWith(Command{Gain: 1, Sound: drone()}, Command{Gain: 1, Sound: drone(), At: 600}, Command{Op: SetBus, At: 700})
	render(m, 100)
	m.Do(Command{Op: SetBus, Gain: 0.5})
	if at := m.Do(Command{Op: Silence, At: 5000}); at != 100 {
		t.Errorf("silence falls on frame %d, want at once", at)
	}
	m.Do(Command{Gain: 1, Sound: drone(), At: 1100})
	wantLeft(t, render(m, 2000), map[Frame]float64{0: 0.5, fadeFrames: 0, 999: 0, 1000: 0.25})
}

func TestPastTheLimitTheLeastAudibleMakesWay(t *testing.T) {
	sound := drone()
	m := mixerWith(Command{Gain: 1e-6, Sound: backing(sound.Bank, Selection{To: time.Second})})
	for i := range MaxSounds - 1 {
		m.Do(Command{ID: ID(i + 1), Gain: 1 + float32((i+500)%(MaxSounds-1)), Sound: sound})
	}
	m.Do(Command{ID: 5000, Gain: 0.1, Sound: sound})
	render(m, 10)
	has := func(id ID) bool { return slices.ContainsFunc(m.sounds, func(s playing) bool { return s.id == id }) }
	if len(m.sounds) != MaxSounds || !has(0) || !has(5000) || has(MaxSounds-500) {
		t.Errorf("%d sounds; passage kept %v, newest kept %v, faintest kept %v", len(m.sounds), has(0), has(5000), has(MaxSounds-500))
	}
}

func TestFloodNeitherGrowsMemoryNorLosesTheNewest(t *testing.T) {
	m, sound, out := New(testRate), drone(), make([]float32, 2*48)
	var id ID
	flood := func() {
		for range 200 {
			for range 3 { // 3,000 a second
				id++
				m.Do(Command{ID: id, Gain: 1 / float32(id), Sound: sound})
			}
			m.Render(out)
			if newest := m.sounds[len(m.sounds)-1].id; newest != id {
				t.Fatalf("the newest sound is %d, want %d", newest, id)
			}
		}
	}
	if n := testing.AllocsPerRun(allocRuns, flood); n != 0 {
		t.Errorf("made %v allocations", n)
	}
}

func TestFinishedSoundsLetGoOfTheirBanks(t *testing.T) {
	m := New(testRate)
	play := func(at Frame, id ID) weak.Pointer[timeline.Song] {
		s := solo(flat(10), plain(0, 1))
		m.Do(Command{At: at, ID: id, Gain: 1, Sound: s})
		m.Do(Command{At: at, ID: id, Gain: 1, Sound: backing(s.Bank, Selection{To: tickTime})})
		return weak.Make(s.Bank.song)
	}
	played, cancelled := play(0, 1), play(1<<30, 2)
	m.Do(Command{Op: Choke, ID: 2})
	render(m, 9000)
	runtime.GC()
	if played.Value() != nil || cancelled.Value() != nil {
		t.Errorf("kept the played song: %v; the cancelled one: %v", played.Value() != nil, cancelled.Value() != nil)
	}
	runtime.KeepAlive(m)
}
