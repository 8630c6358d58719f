package export

import (
	"bytes"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/export/overdub"
	"drumhero/game/kit"
	"drumhero/game/library"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/game/voicer"
	"drumhero/internal/check"
	"drumhero/internal/work"
	"drumhero/xmtools/ft2"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

const ms = time.Millisecond

// The instruments and channels of the test songs, from 0.
const (
	kick = iota
	snare
	hihat
	tone
)

func rockBeat() *xm.Module {
	bar := xmtest.Beat("x.......x.x.....", "....x.......x...", "x.x.x.x.x.x.x.x.", "x.......x.......")
	m := xmtest.Song([]xm.Pattern{bar}, xmtest.Kick(), xmtest.Snare(), xmtest.Hihat(), xmtest.Tone())
	m.Orders = []uint8{0, 0, 0}
	return m
}

// trickySongs give the drums' cells the other jobs that they have in real songs.
var trickySongs = map[string]func(m *xm.Module, rows [][]xm.Cell){
	"plain": func(*xm.Module, [][]xm.Cell) {},
	"tempo and break": func(_ *xm.Module, rows [][]xm.Cell) {
		effect(&rows[0][kick], xm.SetSpeed, 150)
		effect(&rows[8][kick], xm.SetSpeed, 100)
		effect(&rows[14][hihat], xm.Break, 0)
	},
	"pattern loop": func(_ *xm.Module, rows [][]xm.Cell) {
		effect(&rows[0][hihat], xm.Extended, xm.PatternLoop<<4)
		effect(&rows[6][hihat], xm.Extended, xm.PatternLoop<<4|2)
	},
	"pattern delay and long rows": func(_ *xm.Module, rows [][]xm.Cell) {
		effect(&rows[4][snare], xm.Extended, xm.PatternDelay<<4|2)
		effect(&rows[9][snare], xm.SetSpeed, 24)
		effect(&rows[10][kick], xm.SetSpeed, 6)
	},
	"slides, pans and retriggers": func(_ *xm.Module, rows [][]xm.Cell) {
		effect(&rows[0][kick], xm.SlideDown, 20)
		effect(&rows[4][snare], xm.PanSlide, 0x0F)
		effect(&rows[6][hihat], xm.SetPan, 20)
		effect(&rows[12][snare], xm.Extended, xm.Retrigger<<4|3)
	},
	"a shared channel": func(_ *xm.Module, rows [][]xm.Cell) {
		effect(&rows[4][snare], xm.VolumeSlide, 2)
		rows[8][snare] = xm.Cell{Note: xm.C4 + 7, Instrument: tone + 1, Effect: xm.VolumeSlide}
		rows[10][kick].Instrument = 0
	},
	"global volume": func(_ *xm.Module, rows [][]xm.Cell) {
		effect(&rows[0][kick], xm.SetGlobalVolume, 48)
		effect(&rows[8][kick], xm.GlobalVolumeSlide, 0x04)
	},
	"FastTracker's rules": func(m *xm.Module, _ [][]xm.Cell) { m.Tracker, m.Linear = xm.FastTracker, false },
	"ProTracker's rules": func(m *xm.Module, rows [][]xm.Cell) {
		m.Tracker, m.Linear = xm.WideMOD, false
		effect(&rows[1][tone], xm.VolumeSlide, 4)
		effect(&rows[2][tone], xm.VolumeSlide, 0)
	},
}

func effect(c *xm.Cell, effect, param uint8) { c.Effect, c.Param = effect, param }

func songOf(t testing.TB, m *xm.Module) *song.Song {
	t.Helper()
	s, err := song.FromModule("test.xm", m)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func trickySong(t testing.TB, name string) *song.Song {
	m := rockBeat()
	trickySongs[name](m, m.Patterns[0].Rows)
	return songOf(t, m)
}

// sloppyTake is early, late, loud and soft, misses notes, adds strays on every pad, and grabs cymbals.
func sloppyTake(s *song.Song, h take.Header, seed uint64) *take.Take {
	dice, t := rand.New(rand.NewPCG(seed, 1)), &take.Take{Header: h}
	span := spanOf(s, t)
	for pass := range span.Passes {
		for _, e := range round.Perfect(s.Chart(h.Options()), span.From, span.To) {
			if e.Action == kit.Press && dice.IntN(8) == 0 {
				continue
			}
			if e.Action == kit.Release {
				e.Time -= 100 * ms // a key is up before it is struck again
			}
			e.Time = max(e.Time+time.Duration(pass)*span.Period()+time.Duration(dice.NormFloat64()*float64(15*ms)), span.From)
			e.Velocity = uint8(70 + dice.IntN(58))
			t.Events = append(t.Events, e)
			if !h.Keyed && dice.IntN(6) == 0 {
				stray := take.Event{Time: e.Time + 120*ms, Gesture: kit.Gesture{Lane: chart.Lane(dice.IntN(int(chart.NumLanes))), Velocity: 110}}
				t.Events = append(t.Events, stray)
				if stray.Lane == chart.Crash {
					t.Events = append(t.Events, take.Event{Time: stray.Time + 300*ms, Gesture: kit.Gesture{Action: kit.Choke, Lane: chart.Crash}})
				}
			}
		}
	}
	t.Events = inOrder(t.Events)
	return t
}

func exportXM(t testing.TB, s *song.Song, played *take.Take) *song.Song {
	t.Helper()
	var file bytes.Buffer
	if err := TakeXM(&file, s, played, nil); err != nil {
		t.Fatal(err)
	}
	out, err := song.Load("take.xm", file.Bytes(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// loudness returns each side's root mean square over 40 ms, every 10 ms.
func loudness(pcm []float32) (levels []float64) {
	const step, window = 2 * 480, 2 * 1920
	for at := 0; at+window <= len(pcm); at += step {
		var sides [2]float64
		for i, v := range pcm[at : at+window] {
			sides[i%2] += float64(v * v)
		}
		levels = append(levels, math.Sqrt(sides[0]), math.Sqrt(sides[1]))
	}
	return levels
}

// difference compares the loudness of two sounds, moment by moment, as a share of the second's.
func difference(got, want []float32) float64 {
	var wrong, all float64
	levels := loudness(got)
	for i, level := range loudness(want) {
		wrong, all = wrong+(levels[i]-level)*(levels[i]-level), all+level*level
	}
	return math.Sqrt(wrong / all)
}

// heardInGame is the take as the game plays it, less the song's levelling.
func heardInGame(s *song.Song, t *take.Take) []float32 {
	pcm := make([]float32, 2*Rate.Frames(lengthOf(s, t), 1))
	round.NewOffline(round.Replay(s, t), Rate).Render(pcm)
	for i := range pcm {
		pcm[i] /= s.Bank.Level()
	}
	return pcm
}

func heard(s *song.Song, samples int) []float32 {
	pcm := make([]float32, samples)
	mix.Sound{Kind: mix.Backing, Passage: s.Bank.Passage(mix.Selection{To: s.Seq.Duration()}, Rate)}.Render(Rate, pcm)
	return pcm
}

func TestTheCombinedXMSoundsAsTheGameDoes(t *testing.T) {
	for name := range trickySongs {
		t.Run(name, func(t *testing.T) {
			s := trickySong(t, name)
			for seed, level := range []chart.Level{chart.Expert, chart.Easy} {
				played := sloppyTake(s, take.Header{Level: level, Speed: 1}, uint64(seed))
				out, want := exportXM(t, s, played), heardInGame(s, played)
				if !slices.Equal(out.Seq.Times, s.Seq.Times) {
					t.Fatalf("it lasts %v, and the song %v", out.Seq.Duration(), s.Seq.Duration())
				}
				if got, original := difference(heard(out, len(want)), want), difference(heard(s, len(want)), want); got > min(0.02, original/4) {
					t.Errorf("at %v it differs by %.3f, where the song itself differs by %.3f", level, got, original)
				}
			}
		})
	}
}

func TestAPerfectTakeLeavesTheSongsVoicesAlone(t *testing.T) {
	s := trickySong(t, "slides, pans and retriggers")
	played := &take.Take{Header: take.Header{Level: chart.Hard, Speed: 1}}
	played.Events = round.Perfect(s.Chart(played.Options()), 0, s.Seq.Duration())
	out := exportXM(t, s, played)
	if samples := 2 * int(Rate.Frames(s.Seq.Duration(), 1)); !slices.Equal(heard(out, samples), heard(s, samples)) || len(ft2.ModuleOf(out.Seq).Patterns) != 1 {
		t.Errorf("the sound differs, or the one pattern became %d", len(ft2.ModuleOf(out.Seq).Patterns))
	}
}

func TestLoopsSlowedAndQuitTakesAndKeysAreCombined(t *testing.T) {
	s := trickySong(t, "tempo and break")
	bar := s.Seq.Duration() / 3
	for name, h := range map[string]take.Header{
		"loop":   {Speed: 1, From: bar, To: 2 * bar, Passes: 3},
		"slowed": {Speed: 0.8},
		"quit":   {Speed: 1, Reached: 2 * bar},
		"pads":   {Speed: 1, Part: tone + 1},
		"keys":   {Speed: 1, Part: tone + 1, Keyed: true},
	} {
		h.Level = chart.Expert
		played := sloppyTake(s, h, 3)
		for i, e := range played.Events {
			if h.Keyed { // they are written to the nearest tick
				played.Events[i].Time = s.Seq.Times[s.Seq.TickAt(e.Time)]
			}
		}
		out, want := exportXM(t, s, played), heardInGame(s, played)
		if got := difference(heard(out, len(want)), want); got > 0.04 || (out.Seq.Duration()-lengthOf(s, played)).Abs() > 5*ms {
			t.Errorf("%s: it differs by %.3f, and lasts %v, want %v", name, got, out.Seq.Duration(), lengthOf(s, played))
		}
	}
}

func TestAStrokeKeepsItsTimeWithinATick(t *testing.T) {
	p, dice := Performance{Title: "Loop", BPM: 97.3, Length: 20 * time.Second}, rand.New(rand.NewPCG(5, 6))
	for i := range 40 {
		at := mix.Frame(1000 + 24000*i + dice.IntN(9000))
		p.Commands = append(p.Commands, mix.Command{At: at, Gain: 0.5, Sound: song.BuiltIn().Sound(chart.HiHat, false)})
	}
	var file bytes.Buffer
	if err := p.WriteXM(&file, nil); err != nil {
		t.Fatal(err)
	}
	out, err := song.Load("loop.xm", file.Bytes(), nil)
	if err != nil {
		t.Fatal(err)
	}
	pcm := heard(out, 2*int(Rate.Frames(p.Length, 1)))
	for _, c := range p.Commands {
		from := c.At - 900
		onset := from + mix.Frame(slices.IndexFunc(pcm[2*from:], func(v float32) bool { return v > 0.002 || v < -0.002 })/2)
		if off := Rate.Duration(onset - c.At); off.Abs() > 300*time.Microsecond {
			t.Errorf("the stroke at frame %d is %v out", c.At, off)
		}
	}
}

func TestAPerformanceAsWAVIsItsReplay(t *testing.T) {
	s := trickySong(t, "plain")
	played := sloppyTake(s, take.Header{Level: chart.Medium, Speed: 1, To: s.Seq.Duration() / 3, Passes: 2}, 4)
	var got, want bytes.Buffer
	performance, err := performanceOf(s, played, nil)
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(performance.WriteWAV(&got), Mixdown{}.Take(&want, s, played, nil)); err != nil {
		t.Fatal(err)
	}
	if off := difference(pcmOf(want.Bytes()), pcmOf(got.Bytes())); off > 0.001 {
		t.Errorf("they differ by %v", off)
	}
}

// pcmOf reads a 16-bit WAV file.
func pcmOf(wav []byte) (pcm []float32) {
	for frame := range slices.Chunk(wav[bytes.Index(wav, []byte("data"))+8:], 2) {
		pcm = append(pcm, float32(int16(frame[0])|int16(frame[1])<<8)/(1<<15))
	}
	return pcm
}

func TestTheFormatsLimitsAreKeptOrNamed(t *testing.T) {
	m := rockBeat()
	m.Instruments, m.Speed, m.Orders = append(m.Instruments, make([]xm.Instrument, 124)...), 1, make([]uint8, 128)
	s := songOf(t, m)
	played := sloppyTake(s, take.Header{Level: chart.Expert, Speed: 1, Passes: 3}, 5)
	if out := exportXM(t, s, played).Seq; len(ft2.ModuleOf(out).Instruments) > 128 || len(ft2.ModuleOf(out).Patterns) > 256 || len(out.Rows) != 3*len(s.Seq.Rows) {
		t.Errorf("it has %d instruments, %d patterns and %d rows", len(ft2.ModuleOf(out).Instruments), len(ft2.ModuleOf(out).Patterns), len(out.Rows))
	}

	crowded, wide := rockBeat(), rockBeat()
	crowded.Patterns, crowded.Orders = append(crowded.Patterns, xm.NewPattern(128, crowded.Channels)), []uint8{0, 0, 1}
	for i, row := range crowded.Patterns[1].Rows {
		row[tone].Instrument = uint8(i + 1)
	}
	wide.Channels = xm.MaxChannels
	for want, c := range map[error]struct {
		*xm.Module
		passes int
	}{overdub.ErrManySounds: {crowded, 1}, overdub.ErrNoChannel: {wide, 1}, overdub.ErrTooLong: {rockBeat(), 1600}} {
		var file strings.Builder
		s := songOf(t, c.Module)
		if err := TakeXM(&file, s, sloppyTake(s, take.Header{Level: chart.Expert, Speed: 1, Passes: c.passes}, 6), nil); !errors.Is(err, want) || file.Len() > 0 {
			t.Errorf("got %v and %d bytes, want %v", err, file.Len(), want)
		}
	}
}

// BenchmarkTake exports a sloppy take of five minutes of a bundled song in each format.
func BenchmarkTake(b *testing.B) {
	s, err := library.OpenUncorrected(nil, "../../tracks/escape-velocity.xm", nil)
	if err != nil {
		b.Fatal(err)
	}
	const length = 5 * time.Minute
	played := sloppyTake(s, take.Header{Level: chart.Expert, Speed: 1, Passes: int(length/s.Seq.Duration()) + 1, Reached: length}, 7)
	played.Verdicts = round.Score(round.Replay(s, played), length)[0].Verdicts
	for _, format := range TakeFormats {
		b.Run(format.Name, func(b *testing.B) {
			for b.Loop() {
				if err := format.Write(io.Discard, s, played, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// A song keeps its takes when it is edited, so a take may reach past its end.
func TestATakeOfBarsThatTheSongHasLostIsWritten(t *testing.T) {
	s, err := song.FromModule("short.xm", rockBeat())
	check.OK(t, err)
	for _, from := range []time.Duration{0, time.Minute} {
		played := &take.Take{
			Header: take.Header{Mode: take.Practice, Level: chart.Expert, Speed: 1, From: from, To: 70 * time.Second, Passes: 2, Reached: 80 * time.Second},
			Events: []take.Event{{Time: 61 * time.Second, Gesture: kit.Gesture{Lane: chart.Snare, Velocity: 100}}},
		}
		for _, format := range TakeFormats {
			var file bytes.Buffer
			if err := format.Write(&file, s, played, nil); err != nil || file.Len() == 0 {
				t.Errorf("from %v as %s: %d bytes, %v", from, format.Name, file.Len(), err)
			}
		}
	}
}

func TestATakeIsRefusedOnceItsNotesHaveMoved(t *testing.T) {
	s := songOf(t, rockBeat())
	played := round.Score(round.Replay(s, sloppyTake(s, take.Header{Level: chart.Hard, Speed: 1}, 1)), 0)[0]
	longer, faster := rockBeat(), rockBeat()
	longer.Orders, faster.Tempo = append(longer.Orders, 0), 130
	for _, format := range TakeFormats {
		check.OK(t, format.Write(io.Discard, songOf(t, longer), played, nil))
		if err := format.Write(io.Discard, songOf(t, faster), played, nil); (err != nil) != format.NeedsSong {
			t.Errorf("as %s, at another tempo: %v", format.Name, err)
		}
	}
}

func TestAnXMTellsOfItsStepsBeforeItsFirstByte(t *testing.T) {
	s := songOf(t, rockBeat())
	var file bytes.Buffer
	var told []int
	check.OK(t, TakeXM(&file, s, sloppyTake(s, take.Header{Level: chart.Hard, Speed: 1}, 1), work.Until(t.Context(), func(done, total int) {
		if file.Len() == 0 {
			told = append(told, 100*done/total)
		}
	})))
	// The replay of the take, and then the three steps of writing.
	check.Same(t, slices.Compact(told), []int{0, 2, 5, 8, 11, 14, 17, 20, 23, 26, 47, 64, 82})
}

func TestAWAVTellsOfItsFramesAsTheyAreWritten(t *testing.T) {
	s := songOf(t, rockBeat())
	var file bytes.Buffer
	const wavHeader = 44
	var last, whole int
	check.OK(t, Mixdown{}.Take(&file, s, sloppyTake(s, take.Header{Level: chart.Hard, Speed: 1}, 1), work.Until(t.Context(), func(done, total int) {
		last, whole = done, total
		check.Same(t, file.Len(), wavHeader+4*done)
	})))
	if file.Len() != wavHeader+4*whole || last < whole*3/4 {
		t.Errorf("a file of %d bytes was last told of at frame %d of %d", file.Len(), last, whole)
	}
}

func TestTheSlicesOfALoopThatNoNoteOwnsStayInTheXM(t *testing.T) {
	s := songOf(t, xmtest.Module(xmtest.Beat("x..............."), xmtest.Tone()))
	slice := timeline.Piece{From: 240 * time.Millisecond, To: 480 * time.Millisecond}
	part := &chart.Chart{Notes: []chart.Note{{Time: slice.From, Velocity: chart.PlainVelocity, Pieces: []timeline.Piece{slice}}}}
	missed := &take.Take{Header: take.Header{Speed: 1, Finished: true}, Snapshot: take.NewSnapshot(s, part, voicer.BuiltInKit())}
	sound := heard(exportXM(t, s, missed), 2*int(Rate))
	for from, sounds := range map[time.Duration]bool{100: true, 300: false, 600: true} {
		at := 2 * Rate.Frames(from*time.Millisecond, 1)
		if peak := slices.Max(sound[at : at+4800]); peak > 0.01 != sounds {
			t.Errorf("at %d ms the peak is %g", from, peak)
		}
	}
}
