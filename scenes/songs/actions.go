package songs

import (
	"drumhero/game/chart"
	"drumhero/game/library"
	"drumhero/game/practice"
	"drumhero/game/song"
	"drumhero/scenes/jam"
	"drumhero/scenes/play"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// A songAction is something to do with the selected song, at the selected level.
type songAction struct {
	// label may have a line of explanation after a newline.
	label string
	run   func(*shell.App, *song.Song, chart.Level)
}

// songActions lists what a song's More button offers.
func songActions(a *shell.App, e *library.Entry) []songAction {
	actions := []songAction{
		{"Watch\nSee and hear it played perfectly", play.Watch},
		{"Play a part\nThe bass or the lead, on a keyboard or on pads", openParts},
		{"Two players\nA device, a part and a score each", openDuet},
		{"Jam\nPlay freely on its sounds, with a looper", jam.OnSong},
		{"Sheet music\nSave it as a PDF, MusicXML, a drum tab or MIDI", openSheet},
		{"Sounds and beat\nSay which sounds are drums, and where the bars fall", openSounds},
		{"Fix a bar\nChange the notes of a song or an exercise", openEditor},
		{"Share\nSave it with your edits, as one file to give", shareSong},
	}
	_, setAside := a.Corrections.Get().Aside[e.ID]
	if setAside {
		actions = append(actions, songAction{"Swap charts\nBetween your own edits and a shared file's", swapCharts})
	}
	return actions
}

// withSong runs an action on an entry's song: at once if the card has opened it.
func (c *songCard) withSong(a *shell.App, e *library.Entry, run func(*shell.App, *song.Song, chart.Level)) {
	level := practice.LevelFor(e.Track, a.Settings.Level)
	if !e.IsLesson() {
		a.Settings.LastSong = e.Track
	}
	if c.fresh && c.opened.track == e.Track && c.opened.song != nil {
		run(a, c.opened.song, level)
	} else {
		a.OpenSong(e.Track, func(s *song.Song) { run(a, s, level) })
	}
}

func (c *songCard) drawButtons(a *shell.App, row ui.Rect, e *library.Entry, noDrums, chosen bool) {
	u := a.UI
	more := row.CutRight(row.W * 0.2)
	row.CutRight(12)
	label, run, second, runSecond, share := "Play", play.Song, "Practice", play.PracticeSong, float32(0.36)
	if noDrums {
		label = "Play a part"
		run = openParts
		second = "Choose the drums"
		runSecond = openSounds
		share = 0.5
	}
	practice := row.CutRight(row.W * share)
	row.CutRight(12)
	if u.Primary(row, label) || chosen && u.Pointing() && !u.Narrow() {
		c.withSong(a, e, run)
	} else if chosen {
		u.FocusLast()
	}
	if u.Button(practice, second) {
		c.withSong(a, e, runSecond)
	}
	if u.Button(more, "More") {
		c.menu = songMenu{entry: e, actions: songActions(a, e)}
		c.menu.Show()
	} else if c.menu.Open {
		c.drawMenu(a)
	}
}

func (c *songCard) offerRemoval(a *shell.App, e *library.Entry) {
	message := "The game's copy of " + e.Title + " is deleted. Its scores stay, and your own file is not touched."
	if s := c.opened.song; s != nil && c.opened.track == e.Track && s.Exercise() != nil {
		message = e.Title + " was written in the game. Unless you have shared it or made a backup, this is its only copy."
	}
	a.Confirm("Remove this song?", message, "Remove", func() { a.InOrder(func() { a.Library.Remove(e) }) })
}

// A songMenu is the dialog behind the More button.
type songMenu struct {
	ui.Menu
	entry   *library.Entry
	actions []songAction
}

func (c *songCard) drawMenu(a *shell.App) {
	m, e := &c.menu, c.menu.entry
	rows := len(m.actions)
	if e.Imported() {
		rows++
	}
	chosen := m.Draw(a.UI, e.Title, rows, func(i int) string {
		if i < len(m.actions) {
			return m.actions[i].label
		}
		return "Remove\nDelete the game's copy of this song"
	})
	if chosen == len(m.actions) {
		c.offerRemoval(a, e)
	} else if chosen >= 0 {
		c.withSong(a, e, m.actions[chosen].run)
	}
}
