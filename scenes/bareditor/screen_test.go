package bareditor

import (
	"slices"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/editor"
	"drumhero/game/kit"
	"drumhero/game/library"
	"drumhero/game/song"
	"drumhero/game/source"
	"drumhero/internal/check"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/ui"
)

var expert = chart.Options{Level: chart.Expert}

// open shows the second bar of a rock beat. The result is the song as it is once the screen has closed.
func open(t *testing.T, d *shelltest.Driver) (result func() *song.Song) {
	s := shelltest.BeatSong(t, "Beat", 0, 4)
	Open(d.App, s, expert, 1, func(changed *song.Song) { s = changed })
	d.Settle()
	return func() *song.Song { return s }
}

// times returns those of a lane's notes, in the beat's sixteenths.
func times(s *song.Song, lane chart.Lane) (steps []int) {
	for _, n := range s.Chart(expert).Notes {
		if n.Lane == lane {
			steps = append(steps, int(n.Time/(120*time.Millisecond)))
		}
	}
	return steps
}

func TestANoteIsAddedToEveryLikeBarByEachWayOfPlayingAlone(t *testing.T) {
	for name, way := range map[string]struct {
		hands shelltest.Hands
		// add switches on the high tom's last step.
		add func(*shelltest.Driver)
	}{
		"keys": {shelltest.Keys(), func(d *shelltest.Driver) { d.Press(ui.Up, ui.Up, ui.Left, ui.Choose) }},
		"a full kit": {
			shelltest.Pads(kit.Kick, kit.Snare, kit.ClosedHat, kit.Tom1, kit.Tom2, kit.Tom3, kit.Crash, kit.Ride),
			func(d *shelltest.Driver) { d.Strike(chart.Tom1, chart.Tom1, chart.HiHat, chart.Snare) },
		},
		"three pads": {shelltest.Pads(kit.Kick, kit.Snare, kit.ClosedHat), func(d *shelltest.Driver) {
			shelltest.Pads(kit.Kick).Reach(d, "High tom")
			d.Strike(chart.Snare)
			d.Strike(slices.Repeat([]chart.Lane{chart.HiHat}, 15)...)
			d.Strike(chart.Snare)
		}},
		"a phone": {shelltest.Fingers(shelltest.Phone), func(d *shelltest.Driver) {
			d.Tap("More beats")
			row, _ := d.Control("High tom")
			d.Click(row.Box.Right()-10, row.Box.Center().Y)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			d := shelltest.New(t)
			way.hands.Begin(d)
			result := open(t, d)
			way.add(d)
			const apply = "Apply to all 4 like it"
			check.Same(t, way.hands.Reach(d, apply) && way.hands.Choose(d, apply) && way.hands.Back(d), true)
			d.Settle()
			check.Same(t, d.AtTabs(), true)
			check.Same(t, times(result(), chart.Tom1), []int{15, 31, 47, 63})
			check.Same(t, times(result().Corrected(d.Corrections.Get()), chart.Tom1), []int{15, 31, 47, 63})
		})
	}
}

func TestChangesAreNeverDroppedUnaskedAndUndoIsStored(t *testing.T) {
	d := shelltest.New(t)
	result := open(t, d)
	d.Press(ui.Choose)
	d.Choose("Bar")
	d.Choose("Apply")
	check.Same(t, []any{d.Shows("3 of 4"), len(d.Corrections.Get().Edits)}, []any{true, 1})
	d.Choose("Undo")
	check.Same(t, []any{d.Shows("2 of 4"), len(d.Corrections.Get().Edits)}, []any{true, 0})
	d.Press(ui.Back)
	d.Shots("question")
	d.Choose("Discard")
	check.Same(t, []any{d.AtTabs(), len(result().Edits())}, []any{true, 0})
}

func TestEveryMarkIsShownAndHeard(t *testing.T) {
	d := shelltest.New(t)
	open(t, d)
	e := shelltest.Top[*screen](d).editor
	e.Redivide(3)
	e.Redivide(3)
	for step := range 6 {
		for range 1 + step%2 {
			e.Use(editor.Sticking, 3, step, chart.Tom1+chart.Lane(step/3))
		}
	}
	e.Use(editor.Accents, 3, 0, chart.Tom1)
	e.Use(editor.Accents, 1, 0, chart.Snare)
	e.Use(editor.Flams, 1, 0, chart.Snare)
	e.Use(editor.Ghosts, 1, 3, chart.Snare)
	e.Use(editor.Sticking, 1, 3, chart.Snare)
	e.Use(editor.OpenHats, 0, 2, chart.HiHat)
	d.Choose("Hear")
	check.Same(t, slices.Max(d.Sound) > 0.01, true)
	d.Focus("Snare")
	d.Shots("marks")
	d.AllocatesNothing()
}

func TestAnExerciseIsNamedWrittenAndSaved(t *testing.T) {
	d := shelltest.New(t)
	var saved *song.Song
	NewExercise(d.App, func(s *song.Song) { saved = s })
	d.Settle()
	d.Shots("settings")
	d.Choose("Name")
	d.TypeText("b")
	d.Press(ui.Choose)
	d.Choose("Tempo, in BPM")
	d.Choose("Exact tempo")
	d.Choose("Bars")
	d.Choose("Done")
	d.Choose("Save")
	check.Same(t, d.Shows("has no notes yet"), true)
	d.Wait(8 * time.Second)
	d.Choose("Snare")
	d.Choose("Copy to all 2 like it")
	d.Shots("exercise")
	d.Press(ui.Back)
	d.Press(ui.Choose)
	check.Same(t, saved.Title, "Exercise 1b")
	check.Same(t, []int{int(saved.Grid().BPM + 0.5), len(saved.Chart(expert).Notes)}, []int{96, 16})

	// One that is open when the game ends is saved too.
	Open(d.App, saved, expert, 0, nil)
	d.Settle()
	d.Choose("Kick")
	d.Home()
	d.Settle()
	all, _ := library.AllTracks(d.Store, nil)
	all = slices.DeleteFunc(all, func(track string) bool { return !source.IsImported(track) })
	check.Same(t, []int{len(all), len(d.Song(all[0]).Chart(expert).Notes)}, []int{1, 24})
}
