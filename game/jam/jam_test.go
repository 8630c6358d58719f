package jam_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/export"
	"drumhero/game/jam"
	"drumhero/game/kit"
	"drumhero/game/library"
	"drumhero/game/midi"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/work"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

const (
	ms   = time.Millisecond
	tone = chart.Part(2)
)

// tune writes a song of a tick, which is a kick of 10 ms, and a tone that sounds until it is released.
func tune(t testing.TB) *song.Song {
	tick := xmtest.Instrument("kick", xmtest.PCM(80, func(float64) float64 { return 0.5 }))
	pattern := xmtest.Pattern("C-4 01 | C-4 02", "", "", "", "C-4 01 | E-4 02", "", "", "", "C-4 01 | G-4 02", "", "", "", "C-4 01", "", "", "")
	path := filepath.Join(t.TempDir(), "tune.xm")
	if err := os.WriteFile(path, xmtest.Bytes(xmtest.Module(pattern, tick, xmtest.Tone())), 0o600); err != nil {
		t.Fatal(err)
	}
	return corrected(must(library.OpenUncorrected(nil, path, nil)))
}

func roles(s *song.Song, c *song.Corrections) {
	c.SetRole(s, timeline.SoundID{}, drums.Kick)
	c.SetRole(s, timeline.SoundID{Instrument: 1}, drums.Melodic)
}

func corrected(s *song.Song) *song.Song {
	var c song.Corrections
	roles(s, &c)
	return s.Corrected(c)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A room is a jam in silence on a virtual output. It hears the frame on which each sound begins after a silence.
type room struct {
	*jam.Jam
	song   *song.Song
	out    *audio.Virtual
	frame  mix.Frame
	block  func() mix.Frame
	onsets []mix.Frame
	// loud is the latest frame that was not silent, and peak the greatest value.
	loud   mix.Frame
	peak   float32
	buffer []float32
}

func enter(s *song.Song, rate mix.Rate, loop *jam.Loop) *room {
	r := &room{song: s, out: audio.NewVirtual(rate), loud: -1000, block: func() mix.Frame { return 800 }}
	r.Jam = jam.New(jam.Config{Song: s, Output: r.out, Effects: take.Effects{NoMusic: true}, Loop: loop})
	r.SetFootswitch(jam.Footswitch{Pad: kit.Tom3, Sustain: true})
	r.Round().Start(r.out.Now())
	return r
}

func (r *room) wait(d time.Duration) { r.until(r.frame + r.out.Rate().Frames(d, 1)) }

func (r *room) until(end mix.Frame) {
	for r.frame < end {
		frames := min(r.block(), end-r.frame)
		r.buffer = slices.Grow(r.buffer[:0], int(2*frames))[:2*frames]
		r.Round().Advance(r.out.Now())
		r.out.Render(r.buffer)
		for i := range frames {
			if v := r.buffer[2*i]; v != 0 {
				if r.frame+i-r.loud > 100 {
					r.onsets = append(r.onsets, r.frame+i)
				}
				r.loud, r.peak = r.frame+i, max(r.peak, v)
			}
		}
		r.frame += frames
	}
}

func (r *room) do(g kit.Gesture) { r.Input(kit.Input{Gesture: g, At: r.out.Now()}) }

func (r *room) key(action kit.Action, key uint8) {
	r.Input(kit.Input{Gesture: kit.Gesture{Action: action, Lane: kit.NoLane, Key: key, Velocity: 90}, At: r.out.Now(), Piano: true})
}

func (r *room) kick() mix.Frame {
	r.do(kit.Gesture{Lane: chart.Kick, Velocity: 96})
	return r.frame
}

func (r *room) step() { r.do(kit.Gesture{Lane: chart.Tom3, Velocity: 96}) }

// heard returns the onsets of the next stretch of time, from its start.
func (r *room) heard(d time.Duration) []mix.Frame {
	from := r.frame
	r.onsets = nil
	r.wait(d)
	for i := range r.onsets {
		r.onsets[i] -= from
	}
	return r.onsets
}

func (r *room) view() (v jam.LoopView) {
	r.Looper.View(r.out.Now(), &v)
	return v
}

// record makes a loop of a second in free time, with kicks at its start and at some more frames.
func (r *room) record(more ...mix.Frame) {
	r.step()
	r.wait(400 * ms)
	origin := r.kick()
	for _, frame := range more {
		r.until(origin + frame)
		r.kick()
	}
	r.until(origin + mix.Frame(r.out.Rate()))
	r.step()
}

func expect(t *testing.T, what string, got []mix.Frame, want ...mix.Frame) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: notes begin on frames %v, want %v", what, got[:min(len(got), 12)], want[:min(len(want), 12)])
	}
}

func TestEveryNoteReturnsOnItsFrameForAThousandPasses(t *testing.T) {
	const passes, length = 1000, 14_713
	s, random := tune(t), rand.New(rand.NewPCG(1, 2))
	for name, block := range map[string]func() mix.Frame{
		"24 frames a second": func() mix.Frame { return 1837 },
		"240":                func() mix.Frame { return 184 },
		"stalls of a second": func() mix.Frame { return 1 + mix.Frame(random.IntN(44100)) },
	} {
		r := enter(s, 44100, nil)
		r.block = block
		r.step()
		r.wait(403 * ms)
		origin := r.kick()
		r.until(origin + 4999)
		r.kick()
		r.until(origin + length)
		r.step()
		r.until(origin + 3*length + 10)
		r.step()
		r.until(origin + 3*length + 9871)
		r.kick()
		r.until(origin + passes*length)

		var want []mix.Frame
		for pass := range mix.Frame(passes) {
			want = append(want, origin+pass*length, origin+pass*length+4999)
			if pass >= 3 {
				want = append(want, origin+pass*length+9871)
			}
		}
		expect(t, name, r.onsets, want...)
	}
}

func TestALoopOfBarsKeepsToTheClickBetweenFrames(t *testing.T) {
	s := song.Metronome(233).Borrowing(tune(t))
	r, rate := enter(s, 44100, nil), mix.Rate(44100)
	r.Looper.SetBars(1)
	r.step()
	bar := s.Grid().BarTime(1)
	r.until(r.Round().FrameOf(4*bar) - 500) // a downbeat that is rushed, where the song starts again
	r.kick()
	r.until(r.Round().FrameOf(5*bar) - 300) // and again, which is no new note
	r.kick()
	r.until(r.Round().FrameOf(1001*bar) - rate.Frames(100*ms, 1))
	got, v := r.onsets[len(r.onsets)-1], r.view()
	if want := r.Round().FrameOf(1000*bar) - 500; got < want-1 || got > want+1 || len(v.Layers[0].Marks) != 1 || v.State != jam.Playing || v.Beats != 4 {
		t.Errorf("after 996 passes the note is on frame %d, want %d; the loop is %+v", got, want, v)
	}
}

func TestALoopOverAShortBarHasEqualBeats(t *testing.T) {
	bar := xmtest.Beat("x...x...x...x...", "x.......x.......")
	m := xmtest.Song([]xm.Pattern{bar, {Rows: bar.Rows[:14]}, bar, bar}, xmtest.Kick(), xmtest.Tone())
	r := enter(corrected(must(song.FromModule("short.xm", m))), 48000, nil)
	r.Looper.SetBars(2)
	r.record()
	if v := r.view(); v.Beats != 15 || (v.Length-15*240*ms).Abs() > ms {
		t.Errorf("a bar of 4/4 and one of 7/8 make %d beats in %v, want 15 eighths", v.Beats, v.Length)
	}
}

func TestMuteUndoAndRedo(t *testing.T) {
	r := enter(tune(t), 48000, nil)
	r.record()
	r.wait(500 * ms)
	r.step()
	r.kick()
	r.wait(400 * ms)
	r.step()
	r.wait(100 * ms)
	expect(t, "two layers", r.heard(time.Second), 0, 24000)
	r.Looper.Mute(r.out.Now(), 0, true)
	expect(t, "the first muted", r.heard(time.Second), 24000)
	r.Looper.Mute(r.out.Now(), 0, false)
	r.step()
	expect(t, "heard again", r.heard(200*ms), 0)
	r.step()
	r.wait(800 * ms)
	expect(t, "undone by two strokes", r.heard(time.Second), 0)
	r.Looper.Redo(r.out.Now())
	expect(t, "redone", r.heard(time.Second), 0, 24000)
	r.Looper.Undo(r.out.Now())
	r.Looper.Undo(r.out.Now())
	expect(t, "all undone", r.heard(2*time.Second))
}

func TestQuantizeCanBeTakenBack(t *testing.T) {
	r := enter(tune(t), 48000, nil)
	r.record(13000, 35000)
	for _, c := range []struct {
		strength float64
		want     []mix.Frame
	}{{1, []mix.Frame{0, 12000, 36000}}, {0.5, []mix.Frame{0, 12500, 35500}}, {0, []mix.Frame{0, 13000, 35000}}} {
		r.Looper.SetGrid(r.out.Now(), 2, jam.Quantize{Strength: c.strength, Division: 2})
		expect(t, "quantized", r.heard(time.Second), c.want...)
	}
}

func TestCrosstalkIsNeitherRecordedNorWorksTheLooper(t *testing.T) {
	r := enter(tune(t), 48000, nil)
	r.record()
	r.wait(500 * ms)
	r.step()
	r.kick()
	r.do(kit.Gesture{Action: kit.Withdraw, Lane: chart.Kick, Doubt: kit.Crosstalk})
	r.wait(500 * ms)
	r.do(kit.Gesture{Lane: chart.Tom3, Velocity: 20})
	if expect(t, "withdrawn", r.heard(time.Second), 0); r.view().State != jam.Overdubbing {
		t.Error("a faint note ended the overdub")
	}
}

func TestAnyNumberOfNotesAtOneInstant(t *testing.T) {
	const notes = 3 * mix.MaxSounds
	r := enter(tune(t), 48000, nil)
	r.record()
	r.wait(500 * ms)
	one := r.peak
	r.step()
	for range notes {
		r.kick()
	}
	r.wait(600 * ms)
	r.peak = 0
	if expect(t, "together", r.heard(500*ms), 19200); math.Abs(float64(r.peak/one)-notes) > 1 {
		t.Errorf("they are as loud as %g notes, want %d", r.peak/one, notes)
	}
}

func TestALoopClosesItselfAtFiveMinutes(t *testing.T) {
	r := enter(tune(t), 8000, nil)
	r.step()
	r.wait(400 * ms)
	origin := r.kick()
	r.wait(jam.MaxLength - 300*ms)
	last := r.kick()
	r.wait(jam.MaxLength + 200*ms)
	const length = 300 * 8000
	expect(t, "the longest loop", r.onsets, origin, last, origin+length, last+length)
}

func TestNoKeyHangs(t *testing.T) {
	r := enter(tune(t), 48000, nil)
	r.Change(r.out.Now(), r.Prepare(r.song, tone))
	r.key(kit.SustainOn, 0)
	r.wait(400 * ms)
	r.key(kit.Press, 60) // Its keyboard is then unplugged, which pauses.
	r.wait(200 * ms)
	r.Pause(r.out.Now())
	r.key(kit.Press, 62)
	silent := func(when string, after time.Duration) {
		t.Helper()
		if r.wait(after); r.frame-r.loud < 1000 {
			t.Errorf("%s a key still sounds", when)
		}
	}
	silent("in the pause", 100*ms)

	// The output comes back at another rate.
	r.out, r.frame, r.loud = audio.NewVirtual(44100), 0, -1000
	r.Round().Resume(r.out.Now(), r.out)
	r.until(r.Round().FrameOf(200*ms + 340*ms + 1800*ms))
	r.key(kit.SustainOn, 0)
	if v := r.view(); v.Length != 2*time.Second || v.Layers[0].Marks[0].Held != 200*ms {
		t.Fatalf("the loop is %+v", v)
	}
	for range 3 {
		if got := r.heard(100 * ms); len(got) != 1 || got[0] > 2 {
			t.Errorf("the key returns on frames %v", got)
		}
		silent("after its return", 1900*ms)
	}
	r.wait(50 * ms)
	r.Looper.Undo(r.out.Now())
	silent("once it is undone", 400*ms)
}

func TestALoopKeepsItsPlaceThroughAPauseAndAnotherRate(t *testing.T) {
	r := enter(tune(t), 48000, nil)
	r.record(24000)
	r.wait(250 * ms)
	r.Pause(r.out.Now())
	expect(t, "paused", r.heard(3*time.Second))
	r.out, r.frame, r.loud = audio.NewVirtual(96000), 0, -1000
	r.Round().Resume(r.out.Now(), r.out)
	r.until(r.Round().FrameOf(1590 * ms))
	expect(t, "resumed", r.heard(1500*ms), 24000, 72000, 120000)
}

// saved returns a store with a loop of kicks and a key, whose song has since been renamed.
func saved(t *testing.T) *store.Store {
	s, home := tune(t), store.Memory()
	if err := song.OpenCorrections(home).Update(func(c *song.Corrections) { roles(s, c) }); err != nil {
		t.Fatal(err)
	}
	r := enter(s, 44100, nil)
	r.record(11025)
	r.Change(r.out.Now(), r.Prepare(s, tone))
	r.wait(500 * ms)
	r.key(kit.SustainOn, 0)
	r.key(kit.Press, 69)
	r.wait(100 * ms)
	r.key(kit.Release, 69)
	r.Stop(r.out.Now())
	if err := r.Looper.Loop(r.out.Now()).Save(home); err != nil {
		t.Fatal(err)
	}
	if err := os.Rename(s.Track, filepath.Join(filepath.Dir(s.Track), "renamed.xm")); err != nil {
		t.Fatal(err)
	}
	return home
}

func onsetsOf(left func(frame int) float32, frames int) (onsets []mix.Frame) {
	for frame, loud := 0, -1000; frame < frames; frame++ {
		if math.Abs(float64(left(frame))) > 0.002 {
			if frame-loud > 200 {
				onsets = append(onsets, mix.Frame(math.Round(float64(frame)/48))) // in milliseconds
			}
			loud = frame
		}
	}
	return onsets
}

func TestASavedLoopPlaysAndExports(t *testing.T) {
	home := saved(t)
	loop, s, err := must(jam.SavedLoops(home, nil))[0].Found(home, nil)
	if err != nil {
		t.Fatal(err)
	}
	r := enter(s, 48000, loop)
	r.until(r.Round().FrameOf(loop.Start))
	if got := r.heard(time.Second); len(got) != 3 || got[0] != 0 || got[1] != 12000 || got[2] > 24002 {
		t.Errorf("reopened, its notes begin on frames %v", got)
	}

	var wav, module, notes bytes.Buffer
	var shares []int
	progress := work.Until(t.Context(), func(done, total int) { shares = append(shares, 100*done/total) })
	for _, err := range []error{loop.WriteWAV(&wav, progress), loop.WriteXM(&module, nil), loop.WriteMIDI(&notes, nil)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if !slices.IsSorted(shares) || shares[0] != 0 || shares[len(shares)-1] != 99 {
		t.Errorf("the WAV's progress went %v", shares)
	}
	pcm := wav.Bytes()[bytes.Index(wav.Bytes(), []byte("data"))+8:]
	left := func(frame int) float32 { return float32(int16(binary.LittleEndian.Uint16(pcm[4*frame:]))) / 32768 }
	if expect(t, "WAV", onsetsOf(left, len(pcm)/4), 0, 250, 500); len(pcm) != 4*48000 {
		t.Errorf("the WAV has %d frames", len(pcm)/4)
	}
	expect(t, "XM", onsetsIn(must(song.Load("loop.xm", module.Bytes(), nil))), 0, 250, 500)
	var struck []mix.Frame
	for _, m := range must(midi.ReadFile(notes.Bytes())) {
		if m.Kind() == midi.NoteOn {
			struck = append(struck, mix.Frame(m.Time.Round(ms)/ms), mix.Frame(m.Data1))
		}
	}
	expect(t, "MIDI, with keys", struck, 0, 36, 250, 36, 500, 69)
}

func onsetsIn(s *song.Song) []mix.Frame {
	passage := s.Bank.Passage(mix.Selection{To: s.Seq.Duration()}, export.Rate)
	sound := make([]float32, 2*passage.Frames())
	mix.Sound{Kind: mix.Backing, Passage: passage}.Render(export.Rate, sound)
	return onsetsOf(func(frame int) float32 { return sound[2*frame] }, len(sound)/2)
}

func TestATakeInSilenceExportsOnlyWhatWasPlayed(t *testing.T) {
	r := enter(song.Metronome(120).Borrowing(tune(t)), 48000, nil)
	r.until(r.Round().FrameOf(9 * time.Second))
	r.Change(r.out.Now(), r.Prepare(r.song, chart.Drums))
	r.wait(500 * ms)
	r.kick()
	r.wait(500 * ms)
	var module bytes.Buffer
	if err := export.TakeXM(&module, r.song, r.Stop(r.out.Now()), nil); err != nil {
		t.Fatal(err)
	}
	expect(t, "a second and a half into the second pass", onsetsIn(must(song.Load("jam.xm", module.Bytes(), nil))), 1500)
}

func TestADamagedLoopIsReportedAndLeftAlone(t *testing.T) {
	home := saved(t)
	name := must(home.List("loops"))[0]
	file := must(home.Read(name))
	if err := home.Write(name, file[:len(file)-9]); err != nil {
		t.Fatal(err)
	}
	if loops := must(jam.SavedLoops(home, nil)); len(loops) != 0 || len(home.Problems()) != 1 {
		t.Errorf("%d loops and %d problems", len(loops), len(home.Problems()))
	}
}

func TestTheSignalThatPausesIsNotRecorded(t *testing.T) {
	r := enter(tune(t), 48000, nil)
	r.record()
	r.wait(500 * ms)
	r.step()
	for range kit.SignalStrokes / 2 {
		r.wait(300 * ms)
		r.do(kit.Gesture{Lane: chart.Crash})
		r.do(kit.Gesture{Lane: chart.HiHat})
	}
	r.do(kit.Gesture{Action: kit.Pause, Lane: kit.NoLane})
	if events, layers := r.Stop(r.out.Now()).Events, r.view().Layers; len(events) != 1 || len(layers) != 1 {
		t.Errorf("the take has %d events, and the loop %d layers", len(events), len(layers))
	}
}

func TestStrokesChangesAndSchedulingMayOverlap(t *testing.T) {
	r := enter(tune(t), 8000, nil)
	r.record()
	var group sync.WaitGroup
	for _, act := range []func(i int){
		func(int) { r.wait(20 * ms) },
		func(int) { r.key(kit.Press, 60) },
		func(i int) { r.Change(r.out.Now(), r.Prepare(r.song, chart.Part(i%2)*tone)) },
		func(i int) { r.Round().SetEffects(r.out.Now(), take.Effects{NoMusic: true, Transpose: i % 12}) },
		func(int) { r.Looper.Step(r.out.Now()) },
		func(int) { r.view() },
	} {
		group.Go(func() {
			for i := range 200 {
				act(i)
			}
		})
	}
	group.Wait()
	r.Stop(r.out.Now())
	r.wait(100 * ms)
	expect(t, "after the end", r.heard(2*time.Second))
	if r.frame-r.loud < 8000 {
		t.Error("a sound outlasts the jam")
	}
}
