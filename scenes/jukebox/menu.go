package jukebox

import (
	"path/filepath"

	"drumhero/game/jukebox"
	"drumhero/game/library"
	"drumhero/scenes/pick"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// Tab is where the jukebox is started.
var Tab = &shell.Tab{Label: "Jukebox", Open: newJukeboxMenu}

// jukeboxMenu chooses what the jukebox plays, and how.
type jukeboxMenu struct {
	scroll ui.Scroll
	// folder is where the picker was left.
	folder string
	// skipped holds what the latest list had to leave out.
	skipped []string
}

func newJukeboxMenu(*shell.App) shell.Screen { return new(jukeboxMenu) }

func (m *jukeboxMenu) Frame(a *shell.App, area ui.Rect) {
	u, s := a.UI, &a.Settings.Jukebox
	u.Scrolled(&m.scroll, area, func(area *ui.Rect) {
		const about = "Songs one after another, on a stage that fills the screen. " +
			"Pads, keys or a controller are the remote, and one press starts drumming the song."
		u.Paragraph(area.NextRow(u.ParagraphHeight(area.W, about, ui.Body)+ui.Gap), about, ui.Body.In(ui.Muted))
		buttons := area.NextRow(64)
		main := buttons
		if library.HasFolders {
			main = buttons.Column(0, 2, ui.Gap)
		}
		if u.Primary(main, "Play the library") {
			m.playLibrary(a)
		}
		if library.HasFolders && u.Button(buttons.Column(1, 2, ui.Gap), "Play a folder or a list") {
			m.pick(a)
		}
		area.CutTop(ui.RowGap)
		if u.Action(ui.SettingRow(area), "Listen to this computer\nThe stage and the lights follow any music. Nothing is stored", "") {
			Listen(a)
		}
		u.Toggle(ui.SettingRow(area), "Shuffle\nEvery song once, in a new order each time round", &s.Shuffle)
		u.Toggle(ui.SettingRow(area), "Repeat\nOtherwise the stage idles after the last song", &s.Repeat)
		ui.EnumChoice(u, ui.SettingRow(area), "Change the stage", &s.Rotation, jukebox.RotationLabels...)
		if len(m.skipped) > 0 {
			u.Group(area, "Skipped last time")
		}
		for _, reason := range m.skipped {
			u.Banner(area, reason, ui.Red)
		}
	})
}

func (m *jukeboxMenu) playLibrary(a *shell.App) {
	shell.Work(a, "Listing the songs", func(job *shell.Job) (jukebox.Gathered, error) {
		tracks, troubles := library.AllTracks(a.Store, job.Progress)
		return jukebox.Gathered{Tracks: tracks, Skipped: troubles}, nil
	}, func(g jukebox.Gathered) { m.play(a, g) })
}

func (m *jukeboxMenu) pick(a *shell.App) {
	pick.Path(a, m.folder, pick.Request{
		Title:      "Jukebox",
		Advice:     "Pick a folder, a zip, an .m3u list or a song",
		Action:     "Play this folder",
		Extensions: jukebox.ListExtensions,
		Picked: func(path string) {
			m.folder = filepath.Dir(path)
			shell.Work(a, "Listing the songs", func(*shell.Job) (jukebox.Gathered, error) {
				g := jukebox.Gather(path)
				return g, g.Err()
			}, func(g jukebox.Gathered) { m.play(a, g) })
		},
	})
}

func (m *jukeboxMenu) play(a *shell.App, g jukebox.Gathered) {
	m.skipped = nil
	for _, err := range g.Skipped {
		m.skip(a, err)
	}
	a.Push(newJukeboxScreen(a, g.Tracks, func(err error) { a.Later(func() { m.skip(a, err) }) }))
}

func (m *jukeboxMenu) skip(a *shell.App, reason error) {
	const mostListed = 50
	a.UI.Toast("Skipped "+reason.Error(), ui.Red)
	if len(m.skipped) < mostListed {
		m.skipped = append(m.skipped, reason.Error())
	}
}

// Start plays some songs or, if there are none, the library.
func Start(a *shell.App, g jukebox.Gathered) {
	if m := a.ShowTab(Tab).(*jukeboxMenu); len(g.Tracks) == 0 {
		m.playLibrary(a)
	} else {
		m.play(a, g)
	}
}
