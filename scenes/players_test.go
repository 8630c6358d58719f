package scenes

import (
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/take"
	"drumhero/internal/check"
	"drumhero/scenes/pick"
	"drumhero/scenes/play"
	"drumhero/scenes/progress"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/today"
	"drumhero/scenes/ui"
)

// playThrough drums the round on the screen to its end, on time, and waits until its results can be steered.
func playThrough(d *shelltest.Driver) {
	d.Settle()
	d.Drum(shelltest.Top[*play.Screen](d), 5*time.Minute, shelltest.OnTime)
	d.Settle()
	d.Wait(3 * time.Second)
}

func TestANewPlayersTakeIsTheirOwnAndCanBeDeletedBroughtBackAndMoved(t *testing.T) {
	d := newDriver(t)
	d.Settings.ScrollSpeed = 2
	pick.Player(d.App)
	d.Settle()
	d.Choose("Add a player")
	d.TypeText("Ad")
	d.Choose("Add the letter")
	d.Shots("name")
	d.Choose("Done")
	d.Settle()
	d.Shots("players")
	check.Same(t, d.PlayerName(), "Ada")
	check.Same(t, d.Settings.ScrollSpeed, 1)

	d.Home()
	play.Song(d.App, shelltest.BeatSong(t, "Beat", 0, 2), chart.Easy)
	playThrough(d)
	check.Same(t, d.OnlyTake().Player, "Ada")
	d.Choose("More")
	d.Choose("Delete this take")
	check.Same(t, len(d.History.Summaries()), 0)

	d.ShowTab(progress.Tab)
	d.Settle()
	d.Choose("Deleted takes")
	d.Press(ui.Choose)
	d.Settle()
	d.Choose("list")
	d.Choose("More")
	d.Choose("Move this take")
	d.Choose(take.UnnamedPlayer)
	check.Same(t, len(d.History.Summaries()), 0)

	check.Same(t, newDriverOn(t, d.Store).PlayerName(), "Ada")
	d.ShowTab(today.Tab)
	d.Settle()
	d.Choose("Player")
	d.Press(ui.Up, ui.Choose)
	d.Settle()
	check.Same(t, d.UI.HasFocus("Start"), true)
	check.Same(t, d.OnlyTake().Title, "Beat")
	check.Same(t, d.Settings.ScrollSpeed, 2)
}
