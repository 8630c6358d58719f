//go:build unix || js

package scenes

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"drumhero/e2e/workload"
	"drumhero/game/chart"
	"drumhero/game/export"
	"drumhero/game/jukebox"
	"drumhero/game/library"
	"drumhero/game/looper"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/internal/check"
	"drumhero/scenes/ui"
)

// BenchmarkWaits goes once through all that a player waits for, on each size of song and of profile.
// The web package's benchmark of the same name runs it in a browser.
func BenchmarkWaits(b *testing.B) {
	for _, input := range workload.Songs() {
		b.Run(input.Name, func(b *testing.B) {
			for b.Loop() {
				emptyHome(b)
				w := startStopwatch(b, input.Name)
				s := w.addSong(input.File())
				w.songScreens(s)
				w.playing(s)
				w.takeScreens(s)
				w.jamScreens(s)
				w.packed(input.File())
			}
		})
	}
	for _, profile := range workload.Profiles() {
		b.Run(profile.Name, func(b *testing.B) {
			for b.Loop() {
				emptyHome(b)
				w := startStopwatch(b, profile.Name)
				w.history(profile)
				w.collection(profile)
				if library.HasFolders {
					w.folderPicker(profile)
					timeQuitting(b, profile)
				}
			}
		})
	}
}

// BenchmarkOpen adds each song of the folder DRUMHERO_SONGS, and times it from the store to its highway.
func BenchmarkOpen(b *testing.B) {
	emptyHome(b)
	w := startStopwatch(b, "real songs")
	var waits []time.Duration
	for file := realSong(0); file != nil; file = realSong(len(waits)) {
		track := w.Library.Drop(fstest.MapFS{"song.xm": {Data: file}}, nil).Tracks[0]
		waits = append(waits, w.play(fmt.Sprint("song ", len(waits)), track))
	}
	if slices.Sort(waits); len(waits) == 0 {
		b.Skip("DRUMHERO_SONGS names no folder of songs")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(waits[len(waits)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(waits[len(waits)-1].Seconds()*1000, "longest-ms")
}

func startStopwatch(b *testing.B, input string) stopwatch {
	s, err := store.Open()
	if err != nil {
		b.Fatal(err)
	}
	return stopwatch{driver: newDriverOn(b, s), input: input}
}

func (w stopwatch) bring(what, name string, file []byte) {
	w.time(what, func() { w.drop(fstest.MapFS{name: {Data: file}}) }, func() bool { return w.importing == 0 })
}

// button times the widget with a label.
func (w stopwatch) button(name, label string) {
	w.settle()
	w.focus(label)
	w.time(name, func() { w.UI.SendKey(-1, ui.Choose) }, secondFrame())
}

// show times the opening of a screen, and closes it.
func (w stopwatch) show(name string, open func()) {
	depth := len(w.stack)
	if w.time(name, open, secondFrame()); len(w.stack) != depth+1 {
		w.t.Fatalf("%s did not open", name)
	}
	w.Pop()
	w.settle()
}

// addSong drops a song on the game, and returns it as its card has opened it.
func (w stopwatch) addSong(file []byte) *song.Song {
	w.ShowTab("Settings")
	w.bring("add a song", "song.xm", file)
	songs := w.songsTab()
	track := songs.wanted
	w.time("its card", func() { songs.invite(track, "Song") }, func() bool { return songs.card.opened.track == track })
	s := songs.card.opened.song
	w.play("open it from elsewhere", track)
	return s
}

func (w stopwatch) play(name, track string) time.Duration {
	w.ShowTab("Settings")
	defer w.settle()
	defer w.Home()
	return w.time(name, func() { w.OpenSong(track, func(s *song.Song) { playSong(w.App, s, chart.Expert) }) }, nil)
}

func (w stopwatch) songScreens(s *song.Song) {
	for _, screen := range []struct {
		name string
		open func(*App, *song.Song, chart.Level)
	}{
		{"parts", openParts}, {"two players", openDuet}, {"practice", practiceSong}, {"sheet music", openSheet},
		{"sounds and beat", openSounds}, {"watch", watchSong}, {"jam", jamOn},
	} {
		asOnCard := s.Corrected(song.Corrections{})
		asOnCard.Chart(chart.Options{Level: chart.Expert})
		w.show(screen.name, func() { screen.open(w.App, asOnCard, chart.Hard) })
	}
	openSounds(w.App, s, 0)
	w.settle()
	sounds := top[*soundsScreen](w.driver)
	w.time("correct a role", func() { sounds.setRole(w.App, sounds.rows[0].Sound, offeredRoles[4]) }, w.drained())
	w.time("correct the beat", func() { sounds.setBeat(w.App, chart.Adjustment{Downbeat: 1}) }, w.drained())
	_ = w.Corrections.Update(func(c *song.Corrections) { *c = song.Corrections{} })
	w.Home()
	openSheet(w.App, s, chart.Expert)
	for _, format := range export.SheetFormats {
		w.button("sheet as "+format.Name, format.Name)
	}
	w.time("jukebox", func() { w.startJukebox(jukebox.Gathered{Tracks: []string{s.Track}}) }, func() bool {
		return top[*jukeboxScreen](w.driver).view.State == jukebox.Playing
	})
	w.ShowTab("Settings")
}

func (w stopwatch) playing(s *song.Song) {
	w.Settings.SheetMusic = true
	w.show("play from the staff", func() { playSong(w.App, s, chart.Expert) })
	w.Settings.SheetMusic = false
	if parts := s.Parts(); len(parts) > 0 {
		w.show("play a part", func() { w.Play(w.Setup(s, w.Seat(parts[0].Part, chart.Expert))) })
	}
	seat := w.Seat(chart.Drums, chart.Expert)
	seat.Autoplay = true
	setup := w.Setup(s, seat)
	w.time("play", func() { w.Play(setup) }, secondFrame())
	p := top[*playScreen](w.driver)
	w.wait(time.Second)
	w.time("pause", func() { p.pause(w.App, "") }, nil)
	w.show("effects", func() { openEffects(w.App, p) })
	w.time("resume", func() { p.resume(w.App) }, nil)
	setup.Speed, setup.Span.From = 0.7, s.Seq.Duration()*9/10
	w.time("seek and change speed", func() { p.Restart(w.App, setup) }, func() bool { return w.Top() != Screen(p) })
	w.Home()

	setup.Speed, setup.Span.From = 1, 0
	w.Play(setup)
	w.settle()
	p = top[*playScreen](w.driver)
	end := w.Now().Add(s.Seq.Duration() + 5*time.Second)
	for now := w.Now(); now.Before(end); now = now.Add(time.Second) {
		p.round.Advance(now)
	}
	w.time("results", func() { p.round.Stop(end) }, func() bool { return w.Top() != Screen(p) })
	w.Home()
	w.rounds = nil
}

func (w stopwatch) takeScreens(s *song.Song) {
	played := workload.Take(s)
	if err := w.History.Save(played); err != nil {
		w.t.Fatal(err)
	}
	w.time("a saved take", func() { openTake(w.App, played.ID) }, secondFrame())
	results := top[*resultsScreen](w.driver)
	w.show("listen back", func() { results.withSong(w.App, func(s *song.Song) { w.Play(replayOf(s, played)) }) })
	for _, format := range export.TakeFormats {
		results.exports.show()
		w.button("take as "+format.Name, format.Name)
	}
	w.Home()
}

func (w stopwatch) jamScreens(s *song.Song) {
	loop, played := workload.Loop(s), workload.Jam(s)
	check.OK(w.t, w.History.Save(played))
	w.show("replay a jam", func() { replayJam(w.App, played.Header) })
	w.show("open a loop", func() { openLoop(w.App, loop) })
	for _, format := range looper.Formats {
		w.time("loop as "+format.Name, func() { (&savedJam{loop: loop}).export(w.App, format) }, nil)
		w.time("jam as "+format.Name, func() { (&savedJam{take: played.Header}).export(w.App, format) }, nil)
	}
}

// packed backs the song up, and adds it again from that backup and from a zip.
func (w stopwatch) packed(file []byte) {
	w.backUp()
	var backup bytes.Buffer
	check.OK(w.t, w.Store.Backup(&backup, nil))
	for i, archive := range [][]byte{backup.Bytes(), workload.Zip("song.xm", file)} {
		stored, err := w.Store.List("songs")
		check.OK(w.t, err)
		check.OK(w.t, w.Store.Remove(stored[0]))
		w.ShowTab("Settings")
		w.bring([]string{"add it from a backup", "add it from a zip"}[i], "song.zip", archive)
	}
}

func (w stopwatch) backUp() {
	w.ShowSettings("Your data")
	w.patient = true
	w.button("back up", "Back up")
}
