package shell

import (
	"slices"

	"drumhero/game/chart"
	"drumhero/game/library"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/internal/work"
)

// PlayableParts lists the drums, if there are any, and then those instruments that pass a test.
func PlayableParts(s *song.Song, drums bool, test func(song.Instrument) bool) (parts []song.Instrument, labels []string) {
	if drums {
		parts = append(parts, song.Instrument{Part: chart.Drums, Label: "Drums"})
	}
	parts = append(parts, slices.DeleteFunc(s.Instruments(), func(i song.Instrument) bool { return !test(i) })...)
	for _, part := range parts {
		labels = append(labels, part.Label)
	}
	return parts, labels
}

// LoadShare is about how much of getting a song ready is to load it.
const LoadShare = 0.4

// OpenSong opens a track, with the player's corrections, while the player waits. If it cannot, it says why.
func (a *App) OpenSong(track string, done func(*song.Song)) {
	Work(a, "Opening the song", func(job *Job) (*song.Song, error) { return a.LoadSong(track, job.Progress) }, done)
}

// LoadSong opens a track with the player's corrections. It is slow, and any goroutine may call it.
func (a *App) LoadSong(track string, progress work.Progress) (*song.Song, error) {
	return library.OpenSong(a.Store, track, progress)
}

// SongOf opens the song of a saved take, even if its file has been renamed. It is slow, and any goroutine may call it.
func (a *App) SongOf(job *Job, t take.Header) (*song.Song, error) {
	return library.SongOf(a.Store, t, job.Progress.Between(0, LoadShare))
}

// holdLibrary keeps the scan from competing with a song, or with the first picture. It is called at the end of each frame.
func (a *App) holdLibrary() {
	s, ok := a.Top().(busier)
	playing := ok && s.Busy()
	a.Library.Hold(a.frames < 2 || playing || a.hintsHidden || a.inputs.wanted != nil)
}
