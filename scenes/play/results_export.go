package play

import (
	"io"

	"drumhero/game/export"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/scenes/shell"
)

func (s *ResultsScreen) drawExports(a *shell.App, t *take.Take) {
	u := a.UI
	chosen := s.exports.Draw(u, "Export this take", len(export.TakeFormats), func(i int) string {
		return u.Join(export.TakeFormats[i].Name, "\n", export.TakeFormats[i].Use)
	})
	if chosen < 0 {
		return
	}
	format := export.TakeFormats[chosen]
	save := func(sg *song.Song) {
		name := export.FileName(t.Title, t.Started.Format("take 2006-01-02 1504"), format.Extension)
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
