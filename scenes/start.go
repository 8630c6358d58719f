package scenes

import (
	"drumhero/game/chart"
	"drumhero/game/jukebox"
	"drumhero/game/practice"
	"drumhero/game/rig"
	"drumhero/game/session"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/scenes/jam"
	jukeboxscreens "drumhero/scenes/jukebox"
	"drumhero/scenes/play"
	"drumhero/scenes/shell"
)

// Options say what the game runs on, and how it starts.
type Options struct {
	Store *store.Store
	Rig   *rig.Rig
	// Player is who is playing at the start. If it is empty, that is whoever was chosen last.
	Player string
	// Track is a song to open. With Play it starts at once, as the fields that follow say.
	Track   string
	Play    bool
	Request session.Request
	// Level takes the place of the request's. If it is nil, that is the one last chosen in the game.
	Level *chart.Level
	Speed float64
	// Jam starts free play, on Track if there is one.
	Jam bool
	// Jukebox, if set, is played at once: the library, if it has no tracks. Shuffle, if set, changes that setting.
	Jukebox *jukebox.Gathered
	Shuffle *bool
	// Listen has the jukebox follow what the computer is playing instead.
	Listen bool
	// TrialCommand runs stage.RunTrial in another process, to try each of the player's own stages.
	TrialCommand []string
	// Quit ends the game when it is closed, as closing the window does.
	Quit <-chan struct{}
}

// start begins the library's scan, and goes to the song that the options name, if any.
func start(a *shell.App, o Options) {
	a.Library.Hold(true) // until the first picture has been drawn
	a.Library.Start()
	if o.Shuffle != nil {
		a.Settings.Jukebox.Shuffle = *o.Shuffle
	}
	switch {
	case o.Jam:
		jam.Start(a, o.Track)
	case o.Listen:
		jukeboxscreens.Listen(a)
	case o.Jukebox != nil:
		jukeboxscreens.Start(a, *o.Jukebox)
	case o.Track == "":
	case o.Play:
		a.OpenSong(o.Track, func(s *song.Song) {
			request := o.Request
			request.Level = practice.LevelFor(o.Track, a.Settings.Level)
			if o.Level != nil {
				request.Level = *o.Level
			}
			setup := play.NewSetup(a, s, request.Seat(a.Rig))
			setup.Speed = o.Speed
			play.Start(a, setup)
		})
	default:
		showTrack(a, o.Track)
	}
}
