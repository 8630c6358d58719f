package jukebox

import (
	"drumhero/game/jukebox"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

func (s *jukeboxScreen) drawCaption(a *shell.App, area ui.Rect) {
	u, v := a.UI, &s.view
	white, muted := s.shadeCaption(u, area)

	title, state, clock, order, stageName := "", "", "", "", ""
	switch {
	case v.Count == 0:
		title, state = "Nothing to play", "None of these songs could be opened"
	case v.Offline:
		title, state = "No song could be downloaded", "Check the connection. Play tries again"
	case v.State == jukebox.Idle:
		title, state = "That was the last song", "Play starts the list again"
	case v.State == jukebox.Loading:
		state = "Opening the song"
	case v.State == jukebox.Paused:
		state = "Paused"
	}
	if v.State != jukebox.Idle {
		order = u.Join(u.Int(v.Number), " of ", u.Int(v.Count))
		if a.Settings.Jukebox.Shuffle {
			order = u.Join(order, ", shuffled")
		}
	}
	if current := a.Visuals.Alone.Current(); current != nil {
		stageName = u.Join("Stage: ", current.Label)
		if lane, ok := u.Pads.Lane(ui.Right); ok { // a kit's hints leave no room for this one
			stageName = u.Join(stageName, " (", lane.Label(), " / → changes it)")
		}
	}
	strip := area.CutBottom(34)
	if s.loading.Noticeable(u.Now) {
		u.Progress(strip.Centered(strip.W, 6), s.loading.Share(), ui.Accent.Fade(s.caption))
	}
	if v.Song != nil && v.Song == s.song {
		length := v.Song.Seq.Duration()
		title, clock = v.Song.Title, u.Join(u.Clock(v.Place), " / ", u.Clock(length))
		if s.caption > 0.6 {
			u.Wave(strip.Inset(0, 4), s.wave, 0, float32(v.Place)/float32(length))
		}
	}
	u.Text(area.CutBottom(32), u.Facts(state, clock, order, stageName), ui.Body.In(muted))
	u.Text(area.CutBottom(52), title, ui.Figure.In(white))
}
