package songs

import (
	"cmp"
	"fmt"
	"strings"

	"drumhero/game/chart"
	"drumhero/game/song"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// soundsScreen gives the player the last word on which of a song's sounds are which drums, and on its beat.
type soundsScreen struct {
	soundsView
	list    ui.List
	preview preview
	// adjustment is the beat that was last asked for, which the view may not have caught up with.
	adjustment chart.Adjustment
	// clicking reports that the song is to play with a click, and toList that the list is to take the focus.
	clicking, toList bool
	// choosing reports that the focus went from the list to the roles, so Back returns it.
	choosing bool
}

// soundsView is what the screen draws of a corrected song, worked out off the frame.
type soundsView struct {
	song  *song.Song
	rows  []soundRow
	grid  chart.Grid
	notes []chart.Note
	level float32
}

type soundRow struct {
	drums.Sound
	name  string
	notes int
	found drums.Role
	// contents tells of a loop's slices, or of the notes that play another role. It is empty for most sounds.
	contents string
}

func contentsOf(sound *drums.Sound) string {
	others := sound.OtherRoles()
	for role := range drums.NumRoles {
		if others[role] == len(sound.Uses) && others[role] > 0 {
			return fmt.Sprint(others[role], " as ", strings.ToLower(role.Label()))
		}
	}
	switch {
	case len(sound.Uses) > 0:
		return fmt.Sprint(len(sound.Uses), " in other roles")
	case len(sound.Slices) > 1:
		return fmt.Sprint(len(sound.Slices), " slices")
	}
	return ""
}

func viewSounds(s *song.Song) soundsView {
	v := soundsView{song: s, grid: s.Grid(), notes: s.Chart(chart.Options{Level: chart.Expert}).Notes, level: s.Bank.Level()}
	for i, sound := range s.Sounds() {
		number := fmt.Sprint(sound.ID.Instrument + 1)
		if len(s.Seq.Instruments[sound.ID.Instrument].Samples) > 1 {
			number = fmt.Sprint(number, ".", sound.ID.Sample+1)
		}
		name := number + "  " + cmp.Or(strings.TrimSpace(sound.Name), "(no name)")
		v.rows = append(v.rows, soundRow{sound, name, s.NotesOf(&sound), s.Found()[i].Role, contentsOf(&sound)})
	}
	return v
}

func openSounds(a *shell.App, s *song.Song, _ chart.Level) { openSoundsOn(a, s, nil) }

// openSoundsOn opens the screen on what a doubt is about, if there is one.
func openSoundsOn(a *shell.App, s *song.Song, doubt *chart.Doubt) {
	shell.Work(a, "Listening to the song", func(*shell.Job) (*soundsScreen, error) {
		return &soundsScreen{soundsView: viewSounds(s), adjustment: s.Adjustment()}, nil
	}, func(screen *soundsScreen) {
		a.Push(screen)
		if doubt != nil {
			screen.show(a, doubt)
		}
	})
}

func (s *soundsScreen) Leave(*shell.App) {
	s.clicking = false
	s.preview.stop()
}

// correct saves a change, and shows the song as it then is.
func (s *soundsScreen) correct(a *shell.App, change func(*song.Corrections, *song.Song)) {
	before := s.song
	a.InOrder(func() {
		// The store reports a failure itself, and the change holds meanwhile.
		_ = a.Corrections.Update(func(c *song.Corrections) { change(c, before) })
		view := viewSounds(before.Corrected(a.Corrections.Get()))
		a.Later(func() {
			s.soundsView = view
			s.playWithClick(a)
		})
	})
}

func (s *soundsScreen) Frame(a *shell.App, area ui.Rect) {
	u := a.UI
	u.Header(&area, "Sounds and beat", u.Facts(s.song.Title, u.Counted(len(s.notes), "drum note"), "your choices are kept"))
	var left ui.Rect
	if u.Narrow() {
		left = area.CutTop(area.H - 510)
		area.CutTop(ui.Gap)
	} else {
		left = area.CutLeft(area.W * 0.48)
		area.CutLeft(2 * ui.Gap)
	}
	beat := area.CutBottom(ui.Clamp(area.H*0.48, 236, 280))
	area.CutBottom(ui.Gap)
	if len(s.rows) == 0 {
		u.Empty(left, "No sounds", "This song is silent.")
	} else {
		s.drawRoles(a, area, s.drawList(a, left))
	}
	s.drawBeat(a, beat)
}

// drawList reports that the selected sound was chosen.
func (s *soundsScreen) drawList(a *shell.App, area ui.Rect) (chosen bool) {
	u, was := a.UI, s.list.Selected
	s.choosing = s.choosing && !s.list.Focused
	if s.choosing && u.Pressed(ui.Back) {
		s.toList = true
	}
	chosen = u.List(&s.list, area, len(s.rows), 56, func(i int, r ui.Rect) {
		row := &s.rows[i]
		u.Circle(r.CutLeft(26).At(0.25, 0.5), 6, ui.RoleColor(row.Role))
		u.Text(r.CutRight(110), row.Role.Label(), ui.Body.Sized(16).In(ui.RoleColor(row.Role)).Right())
		sure := "your choice"
		if !row.Corrected {
			sure = u.Join(u.Percent(row.Confidence, 0), " sure")
		}
		r = r.Inset(0, 7)
		u.Text(r.CutTop(23), row.name, ui.Body)
		u.Text(r, u.Facts(u.Counted(row.notes, "note"), row.contents, sure), ui.Small)
	})
	if s.toList {
		u.FocusLast()
		s.toList = false
	}
	if chosen && !u.Pointing() {
		s.choosing, s.list.Focused = true, false
	} else if s.list.Focused {
		u.Hint(ui.Choose, "hear and change")
	}
	if chosen || s.list.Selected != was {
		s.hear(a)
	}
	return chosen
}

func (s *soundsScreen) hear(a *shell.App) {
	s.clicking = false
	s.preview.sound(a, mix.Sound{Kind: mix.Uncut, Bank: s.song.Bank, Voice: s.rows[s.list.Selected].Typical}, s.level)
}

// offeredRoles fill the grid in reading order.
var offeredRoles = [...]drums.Role{
	drums.Kick, drums.Snare, drums.HiHat, drums.OpenHat, drums.Tom,
	drums.Crash, drums.Ride, drums.Perc, drums.Loop, drums.Melodic,
}

func (s *soundsScreen) drawRoles(a *shell.App, area ui.Rect, takeFocus bool) {
	const columns, rows = 4, 3
	u, row := a.UI, &s.rows[s.list.Selected]
	id := row.ID
	area = u.Card(area, "This sound is")
	cell := func(i int) ui.Rect { return area.Row(i/columns, rows, ui.RowGap).Column(i%columns, columns, ui.RowGap) }
	for i, role := range offeredRoles {
		var detail string
		if role == row.found && row.Corrected {
			detail = "as found"
		}
		if u.Option(cell(i), role.Label(), detail, role == row.Role) {
			s.toList = !u.Pointing()
			s.setRole(a, row.Sound, role)
		}
		if takeFocus && role == row.Role && !u.Pointing() {
			u.FocusLast()
		}
	}
	if u.Button(cell(len(offeredRoles)), "Hear it") {
		s.hear(a)
	}
	u.Disable(!row.Corrected)
	if u.Button(cell(len(offeredRoles)+1), "Reset") {
		s.clearRole(a, id)
	}
	u.Disable(false)
}

func (s *soundsScreen) setRole(a *shell.App, sound drums.Sound, role drums.Role) {
	// Choosing the role that it has settles a doubt, and gives that role to all of its notes.
	if role != sound.Role || sound.Doubtful() || len(sound.Uses) > 0 {
		s.correct(a, func(c *song.Corrections, of *song.Song) { c.SetRole(of, sound.ID, role) })
	}
}

func (s *soundsScreen) clearRole(a *shell.App, id timeline.SoundID) {
	s.correct(a, func(c *song.Corrections, of *song.Song) { c.ClearRole(of, id) })
}
