package jam

import (
	"cmp"
	"io"
	"time"

	"drumhero/game/export"
	"drumhero/game/jam"
	"drumhero/game/library"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/scenes/play"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

// A savedJam is a loop, or else a take.
type savedJam struct {
	when  time.Time
	title string
	loop  *jam.Loop
	take  take.Header
}

func (s *savedJam) drawRow(u *ui.UI, r ui.Rect) {
	r = r.Inset(0, 10)
	kind, col := "Take", ui.Violet
	if s.loop != nil {
		kind, col = "Loop", ui.Green
	}
	tag := r.CutRight(58).Centered(58, 24)
	u.Pill(tag, col.Fade(0.16))
	u.Text(tag, kind, ui.Caption.In(col).Centered())
	u.Text(r.CutTop(23), s.title, ui.Heading.Sized(18))
	u.Text(r, s.facts(u), ui.Small)
}

func (s *savedJam) facts(u *ui.UI) string {
	when := u.Date(s.when.Local(), true)
	if s.loop != nil {
		return u.Facts(when, u.Counted(len(s.loop.Layers), "layer"), u.Join(u.Fixed(s.loop.Duration().Seconds(), 1), " s"))
	}
	return u.Facts(when, cmp.Or(wording.Instrument(u, s.take.Part), "Drums"), u.Clock(s.take.Played))
}

// drawDialog offers what can be done with a loop or a take, and reports that it has closed.
func (t *tabScreen) drawDialog(a *shell.App, s *savedJam) (closed bool) {
	const formats = len(jam.LoopFormats) // A take has these too, and its others hold only verdicts.
	u := a.UI
	area := u.Dialog(s.title, s.facts(u), 520, 3*ui.RowHeight+ui.RowGap+ui.Gap+38)
	if main := area.NextRow(ui.RowHeight); s.loop != nil && u.Primary(main, "Open in a jam") {
		openLoop(a, s.loop)
	} else if s.loop == nil && u.Primary(main, "Replay") {
		replayJam(a, s.take)
	}
	u.Group(&area, "Export as")
	row := area.CutTop(ui.RowHeight)
	for i, format := range jam.LoopFormats {
		if u.Button(row.Column(i, formats, ui.RowGap), format.Name) {
			s.export(a, format)
		}
	}
	last := area.CutBottom(ui.RowHeight)
	if s.loop != nil {
		if u.Button(last.CutLeft(last.W/3), "Delete") {
			a.Confirm("Delete this loop?", "It cannot be brought back.", "Delete", func() {
				a.Save(func() error { return jam.RemoveLoop(a.Store, s.loop.ID) })
				t.Enter(a)
			})
			closed = true
		}
		last.CutLeft(ui.RowGap)
	}
	u.Hint(ui.Back, "close")
	return u.Button(last, "Close") || u.Pressed(ui.Back) || closed
}

func (s *savedJam) export(a *shell.App, format jam.LoopFormat) {
	loop, header, kind := s.loop, s.take, "Jam"
	if loop != nil {
		kind = "Loop"
	}
	a.SaveFile("Exporting", export.FileName(s.title, kind, format.Extension), func(job *shell.Job, w io.Writer) error {
		if loop != nil {
			found, _, err := loop.Found(a.Store, job.Progress.Between(0, shell.LoadShare))
			if err != nil {
				return err
			}
			return format.Write(found, w, job.Progress.Between(shell.LoadShare, 1))
		}
		replay, played, err := loadJam(a, job, header)
		if err != nil {
			return err
		}
		same, _ := export.FormatOf(export.TakeFormats[:], format.Extension)
		return same.Write(w, replay, played, job.Progress.Between(shell.LoadShare, 1))
	})
}

func loadJam(a *shell.App, job *shell.Job, h take.Header) (*song.Song, *take.Take, error) {
	played, err := a.History.Load(h.ID)
	if err != nil {
		return nil, nil, err
	}
	s, err := a.SongOf(job, h)
	return s, played, err
}

func replayJam(a *shell.App, h take.Header) {
	shell.Work(a, "Opening the take", func(job *shell.Job) (play.Setup, error) {
		s, played, err := loadJam(a, job, h)
		if err != nil {
			return play.Setup{}, err
		}
		return play.Setup{Config: round.Replay(s, played)}, nil
	}, func(setup play.Setup) { play.Start(a, setup) })
}

// openLoop goes on with a saved loop, on the instrument of its latest layer.
func openLoop(a *shell.App, saved *jam.Loop) {
	shell.Work(a, "Finding the loop's sounds", func(job *shell.Job) (jam.Config, error) {
		loop, s, err := saved.Found(a.Store, job.Progress.Between(0, shell.LoadShare))
		if err != nil {
			return jam.Config{}, err
		}
		last := loop.Layers[len(loop.Layers)-1]
		s, err = library.WithKit(a.Store, s, last.Kit)
		return jam.Config{Song: s, Part: last.Part, Effects: loop.Effects, Loop: loop}, err
	}, func(c jam.Config) { open(a, c) })
}
