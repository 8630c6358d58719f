package songs

import (
	"slices"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/take"
	"drumhero/internal/check"
	"drumhero/scenes/play"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/ui"
)

func TestAPartIsPlayedByKeyAndThatIsRememberedOfTheDevice(t *testing.T) {
	d := newDriver(t)
	port := d.Plug("USB MIDI")
	openParts(d.App, d.Song("first-light"), chart.Easy)
	d.Settle()
	parts := shelltest.Top[*partsScreen](d)
	d.Wait(2 * time.Second)
	if !d.Sounding() || parts.keyed {
		t.Errorf("the part is heard: %v; an unknown device plays by key: %v", d.Sounding(), parts.keyed)
	}
	d.Choose("Keys")
	d.Choose("Hard")
	d.Shots("parts")
	d.AllocatesNothing()
	d.Choose("Play")
	p := shelltest.Top[*play.Screen](d)
	d.PlayKeys(port, p.View(0), 9*time.Second)
	d.Shots("part-keys")

	d.Note(port, 60, 100)
	port.Unplug()
	d.Rig.Scan()
	d.Wait(time.Second)
	if d.Sounding() || !p.Paused() {
		t.Error("a key sounds on after its keyboard is unplugged")
	}
	d.Choose("Quit")
	d.Shots("part-results")
	if played := d.OnlyTake(); !played.Keyed || played.Tally.Perfect < 4 || played.Tally.Missed > 0 {
		t.Errorf("the take is %+v", played.Header)
	}
	d.Plug("USB MIDI")
	if !d.Seat(parts.parts[0].Part, chart.Easy).Options.Keyed {
		t.Error("the device is not remembered as a keyboard")
	}
}

func TestTwoPlayersJoinByStrikingAndAreScoredApart(t *testing.T) {
	d := newDriver(t)
	pads, keys := d.Plug("TD-17"), d.Plug("Digital Piano")
	openDuet(d.App, d.Song("first-light"), chart.Medium)
	d.Settle()
	d.Note(pads, 38, 100)
	d.Note(pads, 38, 100)
	d.Settle()
	d.Shots("duet-waiting")
	d.Note(keys, 60, 100)
	d.Settle()
	d.Shots("duet")
	d.AllocatesNothing()
	d.Choose("Play")
	p := shelltest.Top[*play.Screen](d)
	d.PlayKeys(keys, p.View(1), 15*time.Second)
	d.Note(pads, 48, 100) // so that the drummer has a take to keep
	d.Shots("duet-play")
	d.Press(ui.Back)
	d.Choose("Quit")
	d.Shots("duet-results")
	takes := d.History.Summaries()
	slices.SortFunc(takes, func(a, b take.Summary) int { return int(a.Part - b.Part) })
	if len(takes) != 2 || takes[0].Tally.Hits() > 0 || takes[0].Tally.Missed == 0 || !takes[1].Keyed || takes[1].Tally.Accuracy() < 0.95 {
		t.Errorf("the takes are %+v", takes)
	}
	shelltest.Top[*play.ResultsScreen](d)
}

func TestKeysAreNotOfferedForAKitAndItsLanesAreNamed(t *testing.T) {
	d := newDriver(t)
	d.Plug("TD-17")
	openParts(d.App, d.Song("first-light"), chart.Easy)
	d.Settle()
	for range 30 {
		d.Press(ui.Next)
		if d.UI.HasFocus("Keys") {
			t.Fatal("the kit can be made a keyboard")
		}
	}
	d.Choose("Play")
	d.Shots("part-pads")
	lanes := shelltest.Top[*play.Screen](d).View(0).Chart.Lanes
	for lane := range lanes.All() {
		if !d.Shows(lane.Label()) {
			t.Errorf("the lane of the %s has no name", lane.Label())
		}
	}
}

func TestAPlayerWhoseDeviceIsUnpluggedIsToldAndJoinsAgain(t *testing.T) {
	d := newDriver(t)
	pads, keys := d.Plug("TD-17"), d.Plug("Digital Piano")
	openDuet(d.App, d.Song("first-light"), chart.Medium)
	d.Settle()
	d.Note(pads, 38, 100)
	d.Note(keys, 60, 100)
	d.Settle()
	keys.Unplug()
	d.Rig.Scan()
	d.Settle()
	duet := shelltest.Top[*duetScreen](d)
	if !d.Shows("Player 2 has lost Digital Piano") || duet.waiting() != &duet.players[1] {
		t.Errorf("the players are %+v", duet.players)
	}
}

func TestASongThatCouldNotBeOpenedIsTriedAgainFromItsCard(t *testing.T) {
	d := newDriver(t)
	card := &shelltest.Top[*songsScreen](d).card
	d.Until("the card is open", func() bool { return card.fresh })
	card.opened = openedSong{track: card.opened.track, err: "cannot download it"}
	d.Settle()
	d.Shots("card-failed")
	d.Choose("Try again")
	d.Until("the song is open", func() bool { return card.opened.song != nil })
}

func TestADownloadThatHangsHoldsUpNoOtherCard(t *testing.T) {
	d := newDriver(t)
	card := &shelltest.Top[*songsScreen](d).card
	d.Until("the card is open", func() bool { return card.fresh })
	card.opened = openedSong{}
	card.loading, card.loadingTrack, card.loadingSince = d.NewJob(), "another", d.Now()
	d.Wait(patience + time.Second/4)
	d.Settle()
	if card.opened.song == nil {
		t.Error("the selected song still waits")
	}
}

func TestASecondPlayerWhoIsNamedKeepsTheirOwnTake(t *testing.T) {
	d := newDriver(t)
	check.OK(t, d.Players.Add("Ada"))
	pads, keys := d.Plug("TD-17"), d.Plug("Digital Piano")
	openDuet(d.App, d.Song("first-light"), chart.Medium)
	d.Settle()
	d.Note(pads, 38, 100)
	d.Note(keys, 60, 100)
	d.Settle()
	d.Choose("Second player")
	d.Shots("duet-named")
	d.Choose("Play")
	d.PlayKeys(keys, shelltest.Top[*play.Screen](d).View(1), 15*time.Second)
	d.Press(ui.Back)
	d.Choose("Quit")
	theirs := d.History.SummariesOf("Ada")
	if len(theirs) != 1 || theirs[0].Guest || len(d.History.Summaries()) > 0 {
		t.Errorf("the second player has %d takes, and the first %d", len(theirs), len(d.History.Summaries()))
	}
}
