package play

import (
	"io"
	"slices"

	"drumhero/game/export"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/scenes/shell"
)

// offerExports shows the formats that the take's song allows. If the song cannot be opened they are all shown,
// and one that needs it says why it fails.
func (s *ResultsScreen) offerExports(a *shell.App) {
	show := func(sg *song.Song) {
		s.setup.Song = sg
		s.formats = slices.DeleteFunc(slices.Clone(export.TakeFormats[:]), func(f export.TakeFormat) bool {
			return sg != nil && !f.Can(sg)
		})
		s.exports.Show()
	}
	if s.setup.Song != nil {
		show(s.setup.Song)
		return
	}
	header := s.reviews[0].Header
	shell.Work(a, "Opening the song", func(job *shell.Job) (*song.Song, error) {
		opened, _ := a.SongOf(job, header)
		return opened, nil
	}, show)
}

func (s *ResultsScreen) drawExports(a *shell.App, t *take.Take) {
	u := a.UI
	chosen := s.exports.Draw(u, "Export this take", len(s.formats), func(i int) string {
		return u.Join(s.formats[i].Name, "\n", s.formats[i].Use)
	})
	if chosen < 0 {
		return
	}
	format := s.formats[chosen]
	save := func(sg *song.Song) {
		name := export.TakeFileName(&t.Header, format.Extension)
		a.SaveFile("Exporting the take", name, func(job *shell.Job, w io.Writer) error {
			return format.Write(w, sg, t, job.Progress)
		})
	}
	if format.NeedsSong {
		s.withSong(a, save)
	} else {
		save(nil)
	}
}
