package rig

import (
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"drumhero/game/audio"
	"drumhero/game/midi/miditest"
	"drumhero/game/store"
	"drumhero/internal/check"
)

// machine plays three-minute songs, with rests between, through a bufferSizer.
type machine struct {
	sizer  bufferSizer
	status audio.Status
	random *rand.Rand
	// playedAt is how long each size has played, and midSong counts the changes that were made during a song.
	playedAt map[time.Duration]time.Duration
	midSong  int
}

func newMachine(seed uint64, seamless bool) *machine {
	return &machine{
		sizer:    bufferSizer{learned: learnedBuffer{Size: audio.DefaultBuffer}, inUse: audio.DefaultBuffer},
		status:   audio.Status{Buffer: audio.DefaultBuffer, Seamless: seamless},
		random:   rand.New(rand.NewPCG(seed, 1)),
		playedAt: map[time.Duration]time.Duration{},
	}
}

// play runs for a time, with dropouts at random. perMinute gives how many there are with a buffer.
func (m *machine) play(length time.Duration, perMinute func(buffer time.Duration) float64) {
	const song, rest = 3 * time.Minute, 10 * time.Second
	for at := time.Duration(0); at < length; at += scanPeriod {
		s := &m.status
		s.Idle = at%(song+rest) >= song
		if !s.Idle {
			s.Played += scanPeriod
			m.playedAt[s.Buffer] += scanPeriod
		}
		if m.random.Float64() < perMinute(s.Buffer)*scanPeriod.Minutes() {
			s.Dropouts += 1 + m.random.IntN(3) // One stall often runs the device dry several times.
		}
		if size := m.sizer.observe(*s); size != 0 {
			s.Buffer = size
			if !s.Idle {
				m.midSong++
			}
		}
	}
}

func (m *machine) shareAt(buffer time.Duration) float64 {
	return float64(m.playedAt[buffer]) / float64(m.status.Played)
}

// needing is a machine that drops out at some rate with any buffer under a size.
func needing(size time.Duration, perMinute float64) func(time.Duration) float64 {
	return func(buffer time.Duration) float64 {
		if buffer < size {
			return perMinute
		}
		return 0
	}
}

func TestAStallNowAndThenLeavesTheBufferSmall(t *testing.T) {
	for seed := range uint64(20) {
		m := newMachine(seed, true)
		m.play(10*time.Hour, needing(time.Second, 2))
		if share := m.shareAt(audio.DefaultBuffer); share < 0.9 || m.midSong > 0 {
			t.Errorf("seed %d: smallest for %.2f of the time, with %d changes in a song", seed, share, m.midSong)
		}
		m = newMachine(seed, true)
		m.play(2*time.Minute, needing(time.Second, 7))
		if m.midSong > 0 {
			t.Errorf("seed %d: a bad two minutes changed the buffer in a song", seed)
		}
	}
}

func TestCracklingIsCuredWithinSecondsOnlyIfThatMakesNoGap(t *testing.T) {
	for _, seamless := range []bool{true, false} {
		m := newMachine(1, seamless)
		m.play(20*time.Second, needing(10*ms, 180))
		if want := map[bool]time.Duration{true: 7 * ms, false: 5 * ms}[seamless]; m.status.Buffer != want {
			t.Errorf("seamless %v: after 20 s the buffer is %v", seamless, m.status.Buffer)
		}
		m.play(7*time.Minute, needing(10*ms, 180))
		if m.status.Buffer != 10*ms || m.midSong > 0 != seamless {
			t.Errorf("seamless %v: two songs later it is %v, after %d changes in a song", seamless, m.status.Buffer, m.midSong)
		}
	}
}

func TestASmallerBufferIsTriedEverMoreRarely(t *testing.T) {
	m := newMachine(1, false)
	m.play(20*time.Hour, needing(10*ms, 12))
	if share := m.shareAt(10 * ms); share < 0.97 || m.playedAt[7*ms] < 9*time.Minute {
		t.Errorf("the right size had %.2f of the time: %v", share, m.playedAt)
	}
}

func TestTheBufferShrinksOnceTheTroubleHasPassedAndStaysPlayable(t *testing.T) {
	m := newMachine(1, true)
	m.play(30*time.Minute, needing(time.Second, 240))
	if m.status.Buffer != audio.LargestPlayableBuffer {
		t.Errorf("endless dropouts gave %v", m.status.Buffer)
	}
	m.midSong = 0
	m.play(75*time.Minute, needing(0, 0))
	if m.status.Buffer != audio.DefaultBuffer || m.midSong > 0 {
		t.Errorf("a quiet while later it is %v, after %d changes in a song", m.status.Buffer, m.midSong)
	}
}

func TestDropoutsInSilenceOrInAFreezeDoNotCount(t *testing.T) {
	for name, step := range map[string]func(*audio.Status){
		"silence": func(*audio.Status) {},
		"freezes": func(s *audio.Status) { s.Played, s.Freezes = s.Played+time.Second, s.Freezes+1 },
	} {
		m := newMachine(1, true)
		for range 100 {
			m.status.Dropouts++
			step(&m.status)
			m.sizer.observe(m.status)
		}
		if m.sizer.learned.Size != audio.DefaultBuffer {
			t.Errorf("%s gave %v", name, m.sizer.learned.Size)
		}
	}
}

func TestEachOutputsBufferIsRememberedUnlessThePlayerFixesOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		disk, c := store.MemoryBackend(), &cards{[]string{"Speakers", "Module"}}
		start := func() *Rig { return open(store.New(disk), Options{MIDI: &miditest.Driver{}}, c.open, c.list) }
		crackle := func(r *Rig) {
			out := r.Output().(*card)
			for range 10 {
				out.status.Played += time.Second
				out.status.Dropouts++
				r.Scan()
			}
		}
		r := start()
		crackle(r)
		check.Same(t, r.Output().Status().Buffer, 5*ms) // The song is not over, and the game is closed in it.
		check.OK(t, r.Close())

		r = start()
		defer r.Close()
		check.Same(t, r.Output().Status().Buffer, 7*ms)
		check.OK(t, r.Change(func(s *Settings) { s.Output = "Module" }))
		check.Same(t, r.Output().Status().Buffer, 5*ms)
		check.OK(t, r.SetBuffer(3*ms))
		crackle(r)
		r.Output().(*card).status.Idle = true
		r.Scan()
		check.Same(t, r.Output().Status().Buffer, 3*ms)
		check.OK(t, r.Change(func(s *Settings) { s.Output, s.BufferMS = "", 0 }))
		check.Same(t, r.Output().Status().Buffer, 7*ms)
	})
}

func TestTheFirstReleasesDefaultBufferIsNotTakenForAChoice(t *testing.T) {
	for saved, want := range map[string]time.Duration{"10": 0, "15": 15 * ms} {
		disk := store.MemoryBackend()
		check.OK(t, disk.Write("rig.json", []byte(`{"version": 1, "data": {"buffer_ms": `+saved+`}}`)))
		check.Same(t, OpenSettings(store.New(disk)).Get().Buffer(), want)
	}
}
