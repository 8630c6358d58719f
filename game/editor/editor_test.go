package editor_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"drumhero/game/audio"
	"drumhero/game/beat/beattest"
	"drumhero/game/chart"
	"drumhero/game/edit"
	"drumhero/game/editor"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/internal/check"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

const row = 120 * time.Millisecond

var expert = chart.Options{Level: chart.Expert}

func songOf(t testing.TB, patterns ...xm.Pattern) *song.Song {
	t.Helper()
	s, err := song.FromModule("beat.xm", xmtest.Song(patterns, xmtest.Kick(), xmtest.Snare(), xmtest.Hihat()))
	check.OK(t, err)
	return s
}

// rock has four bars of one beat and then four of another.
func rock(t *testing.T) *song.Song {
	return songOf(t, beattest.Rock(), beattest.Bars(4, "x.......x.......", "....x.......x...", "x.x.x.x.x.x.x.x."))
}

// tab draws one lane of a bar of 16 rows: x is a note, g a ghost, X an accent, and R or L one with sticking.
func tab(s *song.Song, o chart.Options, bar int, lane chart.Lane) string {
	line := []byte(strings.Repeat(".", 16))
	for _, n := range s.Chart(o).Notes {
		at := int(math.Round(float64(n.Time)/float64(row))) - 16*bar
		if n.Lane == lane && at >= 0 && at < len(line) {
			line[at] = (n.Hand.String() + "xgX"[n.Dynamic:])[0]
		}
	}
	return string(line)
}

// stored returns the song with an editor's edits, as they come back from a file.
func stored(t *testing.T, s *song.Song, e *editor.Editor) *song.Song {
	t.Helper()
	text, err := json.Marshal(e.Edits())
	check.OK(t, err)
	var edits edit.Edits
	check.OK(t, json.Unmarshal(text, &edits))
	check.Same(t, edits.Equal(e.Edits()), true)
	return s.WithEdits(edits)
}

func TestABarIsFixedOnItsLevelOnceItIsApplied(t *testing.T) {
	s := rock(t)
	e := editor.Open(s, expert, 1)
	e.Use(editor.Notes, 1, 2, chart.Kick)
	e.Use(editor.Ghosts, 1, 3, chart.Snare)
	e.Use(editor.Accents, 1, 0, chart.Snare)
	e.Use(editor.Sticking, 3, 0, chart.Snare)
	e.Use(editor.Sticking, 3, 0, chart.Snare)
	e.Use(editor.Sticking, 0, 1, chart.Kick)
	check.Same(t, []any{e.Unapplied(), len(e.Edits())}, []any{true, 0})
	e.Apply()
	check.Same(t, []bool{e.Unapplied(), e.Fixed()}, []bool{false, true})

	fixed := stored(t, s, e)
	for _, o := range []chart.Options{expert, {Level: chart.Expert, AsWritten: true}} {
		check.Same(t, tab(fixed, o, 1, chart.Kick), "x.......x.......")
		check.Same(t, tab(fixed, o, 1, chart.Snare), "....X..g....L...")
		check.Same(t, tab(fixed, o, 2, chart.Kick), "x.....x.x.......")
	}
	hard := chart.Options{Level: chart.Hard}
	check.Same(t, take.ChartIDOf(fixed, hard), take.ChartIDOf(s, hard))
	if take.ChartIDOf(fixed, expert) == take.ChartIDOf(s, expert) {
		t.Error("the fixed chart has the old one's identity, and so its bests")
	}
	for _, n := range fixed.Chart(expert).Notes {
		if n.Added != (n.Dynamic == chart.Ghost) || n.Edited != (s.Grid().BarAt(n.Time) == 1) {
			t.Errorf("the chart has %+v", n)
		}
	}
}

func TestAllAlikeOnEveryLevelAndBackAgain(t *testing.T) {
	s := rock(t)
	e := editor.Open(s, expert, 5)
	e.EveryLevel = true
	e.Use(editor.Notes, 3, 3, chart.Kick)
	e.Apply()
	e.ApplyToAlike()
	check.Same(t, e.Alike(), 4)
	fixed := stored(t, s, e)
	for bar := 4; bar < 8; bar++ {
		check.Same(t, tab(fixed, chart.Options{}, bar, chart.Kick), "x.......x......x")
	}
	check.Same(t, tab(fixed, expert, 3, chart.Kick), "x.....x.x.......")
	e.Undo()
	check.Same(t, len(e.Edits()), int(chart.NumLevels))

	e = editor.Open(fixed, expert, 4)
	e.Reset()
	check.Same(t, e.Unapplied(), true)
	e.Apply()
	check.Same(t, tab(stored(t, s, e), expert, 4, chart.Kick), "x.......x.......")
	e.EveryLevel = true
	e.ApplyToAlike()
	check.Same(t, len(e.Edits()), 0)
	for e.CanUndo() {
		e.Undo()
	}
	check.Same(t, e.Edits().Equal(fixed.Edits()), true)
}

func TestAnEditOutlastsOtherBarLinesAndAnotherTempo(t *testing.T) {
	s := rock(t)
	e := editor.Open(s, expert, 1)
	e.Use(editor.Notes, 0, 1, chart.Tom1)
	e.Use(editor.Notes, 3, 1, chart.Tom1)
	e.Apply()
	var c song.Corrections
	c.SetEdits(s, e.Edits())
	c.SetBeat(s, chart.Adjustment{Downbeat: 2})
	moved := s.Corrected(c)
	check.Same(t, tab(moved, expert, 1, chart.Tom1), ".x...........x..")

	// A bar of the new count holds half of the old edit, and resetting it leaves the other half.
	e = editor.Open(moved, expert, moved.Grid().BarAt(29*row))
	e.Reset()
	e.Apply()
	check.Same(t, tab(stored(t, moved, e), expert, 1, chart.Tom1), ".x..............")

	slow := songOf(t, beattest.WithEffect(beattest.Rock(), 0, 0, 64, "F0C")).WithEdits(moved.Edits())
	check.Same(t, tab(slow, expert, 2, chart.Tom1), "..x.............")
}

func TestTripletsSwingAndOddMeters(t *testing.T) {
	e := editor.Open(songOf(t, beattest.SevenEight(8)), expert, 1)
	var steps []int
	for _, beat := range e.Bar().Beats {
		steps = append(steps, len(beat.Steps))
	}
	check.Same(t, steps, []int{4, 4, 6})

	s := rock(t)
	e = editor.Open(s, expert, 0)
	for range 5 {
		e.Redivide(0)
	}
	check.Same(t, e.Unapplied(), false)
	e.Redivide(2)
	e.Use(editor.Notes, 2, 1, chart.Tom3)
	e.Apply()
	fixed := stored(t, s, e)
	notes := fixed.Chart(expert).Notes
	tom := notes[slices.IndexFunc(notes, func(n chart.Note) bool { return n.Lane == chart.Tom3 })]
	check.Same(t, tom.Time.Round(time.Millisecond), 8*row+4*row/3)
	check.Same(t, editor.Open(fixed, expert, 0).Bar().Beats[2].Division, editor.Triplets)

	swung := beattest.Bars(4, "x.......x.......", "....x.......x...", "xxxxxxxxxxxxxxxx")
	s = songOf(t, beattest.WithEffect(beattest.WithEffect(swung, 0, 0, 2, "F07"), 0, 1, 2, "F05"))
	e = editor.Open(s, expert, 0)
	check.Same(t, e.Bar().Beats[0].Division, editor.Sixteenths)
	e.Use(editor.Notes, 0, 1, chart.Tom1)
	e.Apply()
	notes = stored(t, s, e).Chart(expert).Notes
	tom = notes[slices.IndexFunc(notes, func(n chart.Note) bool { return n.Lane == chart.Tom1 })]
	check.Same(t, tom.Time, 140*time.Millisecond)
}

// TestAnyEditIsChartedAsShown also wants no piece of the song to belong to two notes, and none to be lost.
func TestAnyEditIsChartedAsShown(t *testing.T) {
	dice := rand.New(rand.NewPCG(2, 1))
	for range 40 {
		s := songOf(t, beattest.Rock(), beattest.Random(dice, 3), beattest.Random(dice, 3))
		o := chart.Options{Level: chart.Level(dice.IntN(4)), AsWritten: dice.IntN(2) == 0}
		e := editor.Open(s, o, dice.IntN(len(s.Grid().Bars)))
		for range 12 {
			beat := dice.IntN(len(e.Bar().Beats))
			tool, lane := editor.Tool(dice.IntN(len(editor.ToolLabels))), chart.Lane(dice.IntN(int(chart.NumLanes)))
			e.Use(tool, beat, dice.IntN(len(e.Bar().Beats[beat].Steps)), lane)
		}
		e.ApplyToAlike()
		span, c := e.Bar().Span(), stored(t, s, e).Chart(o)
		charted := slices.DeleteFunc(slices.Clone(c.Notes), func(n chart.Note) bool { return !span.Holds(n.Time) })
		shown := slices.DeleteFunc(span.Notes, func(n chart.Note) bool {
			return !span.Holds(n.Time) || n.Time >= s.Seq.Duration()
		})
		check.Same(t, len(charted), len(shown))
		for _, want := range shown {
			if !slices.ContainsFunc(charted, func(n chart.Note) bool {
				return n.Lane == want.Lane && edit.MarksOf(&n) == edit.MarksOf(&want) && (n.Time-want.Time).Abs() < row/2
			}) {
				t.Fatalf("%+v is not among %+v", want, charted)
			}
		}
		owned := map[timeline.Piece]bool{}
		for _, n := range slices.Concat(c.Notes, c.LeftOut) {
			check.Same(t, n.Added, len(n.Pieces) == 0)
			for _, piece := range n.Pieces {
				check.Same(t, owned[piece], false)
				owned[piece] = true
			}
		}
	}
}

func TestALessonIsNeverEdited(t *testing.T) {
	s := rock(t)
	check.Same(t, []bool{s.Editable(chart.Drums), s.Editable(1)}, []bool{true, false})
	metronome := song.Metronome(90)
	check.Same(t, metronome.Editable(chart.Drums), false)
	e := editor.Open(s, expert, 0)
	e.Apply()
	check.Same(t, len(metronome.WithEdits(e.Edits()).Chart(expert).Notes), 0)
}

func TestAnExerciseIsASongThatCanBeEditedAgain(t *testing.T) {
	e := editor.OpenExercise(editor.NewExercise("Paradiddle"), 0)
	_, err := editor.File(*e.Exercise())
	check.Same(t, err.Error(), "the exercise has no notes yet: switch one on")
	x := *e.Exercise()
	x.BPM, x.Times, x.Bars = 125, 3, make([]edit.Notes, 2)
	e.SetExercise(x)
	for step, hand := range []int{1, 2, 1, 1} {
		for range hand {
			e.Use(editor.Sticking, 0, step, chart.Snare)
		}
	}
	e.Use(editor.Accents, 3, 0, chart.Tom2)
	e.Use(editor.Ghosts, 3, 1, chart.Tom3)
	e.Use(editor.Notes, 3, 2, chart.Pedal)
	e.ApplyToAlike()
	e.Show(1)
	e.Use(editor.Notes, 2, 0, chart.Kick)

	load := func() *song.Song {
		file, err := editor.File(*e.Exercise())
		check.OK(t, err)
		s, err := song.Load("exercise.mid", file, nil)
		check.OK(t, err)
		return s
	}
	s := load()
	check.Same(t, []any{s.Title, s.Grid().BPM, len(s.Grid().Bars)}, []any{"Paradiddle", 125.0, 6})
	for level := range chart.NumLevels {
		o := chart.Options{Level: level}
		check.Same(t, tab(s, o, 4, chart.Snare), "RLRR............")
		check.Same(t, tab(s, o, 4, chart.Tom2)+tab(s, o, 4, chart.Tom3), "............X................g..")
		check.Same(t, tab(s, o, 4, chart.Pedal), "..............x.")
		check.Same(t, tab(s, o, 4, chart.Kick)+tab(s, o, 5, chart.Kick), "........................x.......")
		check.Same(t, slices.ContainsFunc(s.Chart(o).Notes, func(n chart.Note) bool { return n.Added }), false)
	}

	check.Same(t, len(s.Chart(expert).Notes), 3*15)

	e = editor.Open(s, chart.Options{}, 3)
	check.Same(t, e.Index(), 1)
	x = *e.Exercise()
	x.Name, x.Beats = "Waltz", 3
	e.SetExercise(x)
	again := load()
	check.Same(t, []any{again.ID(), again.Title, len(again.Chart(expert).Notes)}, []any{s.ID(), "Waltz", 3 * 9})
}

func TestHearingPlaysTheGridAndNotTheSongsOwnDrums(t *testing.T) {
	s := songOf(t, beattest.Bars(4, "x.......x.......", "....x.......x..."))
	for _, of := range []*song.Song{s, nil} {
		e, sound, out := editor.Open(s, chart.Options{AsWritten: true}, 0), editor.NewPreview(of), audio.NewVirtual(48000)
		e.Use(editor.Notes, 0, 0, chart.Kick)
		e.Use(editor.Accents, 0, 2, chart.Snare)
		sound.Play(sound.Ready(out, e.Bar()), e.Bar(), out.Now())
		heard := make([]float32, 2*48*400)
		out.Render(heard)
		before, after := slices.Max(heard[2*48*150:2*48*240]), slices.Max(heard[2*48*240:])
		if before > 0.01 || after < 0.1 || of != nil && slices.Max(heard[:2*48*150]) > 0 {
			t.Errorf("the peak is %v before the snare and %v after it", before, after)
		}
	}
}

// BenchmarkApplyToAlike opens a bar of a four-minute song, and writes it to all 128 on every level.
func BenchmarkApplyToAlike(b *testing.B) {
	s := songOf(b, slices.Repeat([]xm.Pattern{beattest.Rock()}, 32)...)
	e := editor.Open(s, expert, 0)
	e.EveryLevel = true
	for b.Loop() {
		e.Show(1)
		e.ApplyToAlike()
	}
}
