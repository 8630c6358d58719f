package songs

import (
	"errors"
	"io"

	"drumhero/game/chart"
	"drumhero/game/export"
	"drumhero/game/setlist"
	"drumhero/game/song"
	"drumhero/scenes/bareditor"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

var errLesson = errors.New("a lesson cannot be changed, as its pass depends on it: write an exercise of your own")

// openEditor shows the bar in which a song's drums begin.
func openEditor(a *shell.App, s *song.Song, level chart.Level) {
	options := a.Seat(chart.Drums, level).Options
	shell.Work(a, "Finding the bars", func(*shell.Job) (bar int, err error) {
		if !s.Editable(chart.Drums) {
			return 0, errLesson
		}
		return s.Grid().BarAt(s.Grid().DrumsBegin(s.Chart(options).Notes)), nil
	}, func(bar int) {
		bareditor.Open(a, s, options, bar, func(changed *song.Song) {
			if changed.Track != s.Track {
				Reveal(a, changed.Track)
			}
		})
	})
}

func newExercise(a *shell.App) {
	bareditor.NewExercise(a, func(saved *song.Song) { Reveal(a, saved.Track) })
}

func shareSong(a *shell.App, s *song.Song, _ chart.Level) {
	a.SaveFile("Packing the song", export.FileName(s.Title, "Drum Hero", ".zip"), func(job *shell.Job, w io.Writer) error {
		return setlist.ShareSong(w, a.Store, s, job.Progress)
	})
}

func swapCharts(a *shell.App, s *song.Song, _ chart.Level) {
	a.InOrder(func() {
		s.Found()                                                         // This may be slow, and is done before the store is locked.
		_ = a.Corrections.Update(func(c *song.Corrections) { c.Swap(s) }) // The store reports a failure itself.
		a.Later(func() {
			a.Refresh()
			a.UI.Toast("The other chart is in use. Swap again to undo that.", ui.Green)
		})
	})
}
