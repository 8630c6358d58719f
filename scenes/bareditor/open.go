// Package bareditor is the screen on which a bar of a song is fixed, or an exercise is written.
package bareditor

import (
	"errors"

	"drumhero/game/chart"
	"drumhero/game/editor"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// Open shows one bar, from 0, of a song that is Editable. If the player changes the song,
// changed is given the new one once the screen has closed.
func Open(a *shell.App, s *song.Song, options chart.Options, bar int, changed func(*song.Song)) {
	shell.Work(a, "Finding the bars", func(*shell.Job) (shell.Screen, error) {
		e := editor.Open(s, options, bar)
		return newScreen(e, s, changed), nil
	}, a.Push)
}

// NewExercise starts an exercise from nothing. If the player saves it, saved is given its song.
func NewExercise(a *shell.App, saved func(*song.Song)) {
	shell.Work(a, "Starting an exercise", func(*shell.Job) (shell.Screen, error) {
		s := newScreen(editor.OpenExercise(editor.NewExercise(a.Library.NewExerciseName()), 0), nil, saved)
		s.dialog = settingUp
		return s, nil
	}, a.Push)
}

func newScreen(e *editor.Editor, of *song.Song, changed func(*song.Song)) *screen {
	s := &screen{editor: e, song: of, sound: editor.NewPreview(of), changed: changed, stored: e.Edits()}
	if e.Exercise() != nil {
		s.opened = e.Exercise().Text()
	}
	return s
}

// storeEdits saves a song's edits if they have changed. An exercise is saved only when the player asks.
func (s *screen) storeEdits(a *shell.App) {
	edits := s.editor.Edits()
	if s.editor.Exercise() != nil || edits.Equal(s.stored) {
		return
	}
	s.stored = edits
	a.Save(func() error { return a.Corrections.Update(func(c *song.Corrections) { c.SetEdits(s.song, edits) }) })
}

// close leaves a song's editor, and hands on the song as it now is.
func (s *screen) close(a *shell.App) {
	a.Pop()
	if !s.stored.Equal(s.song.Edits()) {
		s.changed(s.song.WithEdits(s.stored))
	}
}

// saveExercise puts the exercise in the library, and leaves.
func (s *screen) saveExercise(a *shell.App) {
	exercise := *s.editor.Exercise()
	if s.song != nil && !s.unsaved() {
		a.Pop()
		return
	}
	file, err := editor.File(exercise)
	if a.Report(err) {
		return
	}
	held := false
	shell.Work(a, "Saving the exercise", func(job *shell.Job) (*song.Song, error) {
		track, err := a.Library.SaveExercise(exercise.Name, file, s.track())
		held = errors.Is(err, store.ErrHeld) // The store has told the player.
		if err != nil && !held {
			return nil, err
		}
		return a.LoadSong(track, job.Progress)
	}, func(saved *song.Song) {
		if !held {
			a.UI.Toast("Saved “"+saved.Title+"” in Songs.", ui.Green)
		}
		s.opened = exercise.Text()
		a.Pop()
		s.changed(saved)
	})
}

// unsaved reports an exercise that has changes which the library lacks.
func (s *screen) unsaved() bool {
	x := s.editor.Exercise()
	return x != nil && x.Text() != s.opened && (s.song != nil || x.Notes() > 0)
}

// track returns the one that was opened, which a new exercise lacks.
func (s *screen) track() string {
	if s.song == nil {
		return ""
	}
	return s.song.Track
}

// Close saves an exercise that the player has had no chance to, as when the window is closed.
func (s *screen) Close(a *shell.App) {
	if !s.unsaved() {
		return
	}
	exercise := *s.editor.Exercise()
	a.Save(func() error {
		file, err := editor.File(exercise)
		if err == nil {
			_, err = a.Library.SaveExercise(exercise.Name, file, s.track())
		}
		return err
	})
}
