package scenes

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/session"
	"drumhero/game/setlist"
	"drumhero/game/store"
	"drumhero/internal/check"
	"drumhero/scenes/jam"
	"drumhero/scenes/play"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/ui"

	"github.com/hajimehoshi/ebiten/v2"
)

// usedGame returns a way to start the game on a profile that has a take, a jam and a loop, so that their screens can be found.
func usedGame(t *testing.T) func() *shelltest.Driver {
	for _, name := range []string{"HOME", "USERPROFILE"} {
		t.Setenv(name, t.TempDir()) // exports go there, and the picker starts there
	}
	d := newDriver(t)
	d.Settings.Stage.Choice = session.NoStage // its analysis would take most of the time
	added := d.Library.Drop(fstest.MapFS{"beat.xm": {Data: shelltest.BeatFile("Beat")}}, store.Rules{}, nil)
	item := setlist.ItemOf(d.Song("backbeat"))
	check.OK(t, setlist.Open(d.Store).Update(func(shelf *setlist.Shelf) {
		item.First, item.Target, item.Note = 2, 0.9, "Count aloud, and keep the hi-hat even."
		shelf.Lists["Week 1"] = setlist.List{Items: []setlist.Item{item, item}}
	}))
	check.OK(t, d.Players.Add("Ada"))
	jam.Start(d.App, "")
	d.Settle()
	d.PressKey(ebiten.KeyEnter, ui.Choose)
	d.Strike(chart.Kick, chart.Snare)
	d.Wait(time.Second)
	d.PressKey(ebiten.KeyEnter, ui.Choose)
	d.Home()
	play.Song(d.App, d.Song(added.Tracks[0]), chart.Expert)
	d.Settle()
	d.Drum(shelltest.Top[*play.Screen](d), time.Minute, func(n chart.Note) time.Duration { return n.Time / 300 })
	d.Settle()
	return func() *shelltest.Driver { return newDriverOn(t, copyOf(t, d.Store)) }
}

func copyOf(t *testing.T, from *store.Store) *store.Store {
	to := store.Memory()
	names, err := from.List(".")
	check.OK(t, err)
	for _, name := range names {
		data, err := from.Read(name)
		check.OK(t, err)
		check.OK(t, to.Write(name, data))
	}
	return to
}

// expectedPlaces guards against an exploration that passes because it found little. A new screen need not be listed.
var expectedPlaces = []string{
	"Today", "today.itemScreen", "pick.playersScreen", "Songs", "Lessons", "Jam", "Progress", "Jukebox", "Settings", "play.Screen > Paused", "play.ResultsScreen",
	"play.practiceScreen", "play.effectsScreen", "songs.partsScreen", "songs.soundsScreen", "songs.sheetScreen",
	"songs.duetScreen", "jam.jamScreen", "jukebox.", "pick.songPicker", "pick.foldersScreen", "kitsetup.calibration",
}

var fullKit = []kit.Pad{kit.Kick, kit.Snare, kit.ClosedHat, kit.Tom1, kit.Tom2, kit.Tom3, kit.Crash, kit.Ride}

// avoided is not chosen: a kit that is called a keyboard stops steering, as the row itself says.
var avoided = []string{"It is a keyboard"}

func TestEveryControlIsReachedAndLeftByEachWayOfPlayingAlone(t *testing.T) {
	start := usedGame(t)
	for name, hands := range map[string]shelltest.Hands{
		"keys":             shelltest.Keys(),
		"a full kit":       shelltest.Pads(fullKit...),
		"three pads":       shelltest.Pads(fullKit[:3]...),
		"an upright phone": shelltest.Fingers(shelltest.Phone),
		"a phone sideways": shelltest.Fingers(shelltest.PhoneSideways),
	} {
		t.Run(name, func(t *testing.T) {
			explorer := shelltest.Explorer{Start: start, Hands: hands, Avoid: avoided}
			places := explorer.Run(t)
			for _, want := range expectedPlaces {
				if !slices.ContainsFunc(places, func(place string) bool { return strings.Contains(place, want) }) {
					t.Errorf("%s was not found among %q", want, places)
				}
			}
		})
	}
}

func TestNoTextIsCutOffOrOverlapsOnAnyScreenAtAnySize(t *testing.T) {
	start := usedGame(t)
	for name, hands := range map[string]shelltest.Hands{"kit": shelltest.Pads(fullKit...), "touch": shelltest.Fingers(shelltest.Phone)} {
		t.Run(name, func(t *testing.T) {
			explorer := shelltest.Explorer{
				Start: start, Hands: hands, Avoid: avoided,
				Found: func(d *shelltest.Driver, view string) { d.Shots(name + "-" + view) },
			}
			explorer.Run(t)
		})
	}
}
