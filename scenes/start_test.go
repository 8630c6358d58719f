package scenes

import (
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/session"
	"drumhero/scenes/play"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/ui"
	"drumhero/tracks"
)

func TestAPartIsFoldedForTheComputersKeys(t *testing.T) {
	d := newDriver(t)
	s := d.Song("first-light")
	start(d.App, Options{Track: s.Track, Play: true, Request: session.Request{Part: s.Parts()[0].Part}, Level: new(chart.Hard)})
	d.Settle()
	p := shelltest.Top[*play.Screen](d)
	d.Drum(p, 10*time.Second, shelltest.OnTime)
	d.Shots("part-pads")
	if v := p.View(0); v.Chart.Keyed || v.Tally.Perfect < 4 || v.Tally.Missed > 0 {
		t.Errorf("keyed %v, with %+v", v.Chart.Keyed, v.Tally)
	}
}

func TestABadFileLeavesTheGameRunning(t *testing.T) {
	d := newDriver(t)
	home := d.Top()
	start(d.App, Options{Track: "no such song.xm", Play: true})
	if d.Settle(); d.Top() != home || d.Waiting() {
		t.Errorf("the screen is %T", d.Top())
	}
	d.Shots("bad-file")
}

func TestPlayingAtOnceTakesTheLastLevelUnlessOneIsGiven(t *testing.T) {
	lesson := tracks.All()[len(tracks.All())-1].Name
	for want, o := range map[chart.Level]Options{
		chart.Easy:   {Track: "first-light"},
		chart.Hard:   {Track: "first-light", Level: new(chart.Hard)},
		chart.Expert: {Track: lesson},
	} {
		d := newDriver(t)
		o.Play = true
		start(d.App, o)
		d.Settle()
		if got := shelltest.Top[*play.Screen](d).View(0).Chart.Level; got != want {
			t.Errorf("%s is played at %v, want %v", o.Track, got, want)
		}
	}
}

func TestNewcomerPlaysAnEasySongWithinThreePresses(t *testing.T) {
	for _, byKit := range []bool{false, true} {
		d := newDriver(t)
		if byKit {
			d.PlugNew("TD-17")
			presses := 0
			if d.UI.InDialog() { // set-up is offered, and declined
				d.Strike(chart.Crash)
				presses++
			}
			for ; presses < 3 && d.AtTabs(); presses++ {
				d.Strike(chart.Snare)
			}
		} else {
			d.Press(ui.Choose, ui.Choose)
		}
		if setup := shelltest.Top[*play.Screen](d).Config(); setup.Song.Track != tracks.All()[0].Name || setup.Seats[0].Options.Level != chart.Easy {
			t.Errorf("playing %s at %s", setup.Song.Track, setup.Seats[0].Options.Level)
		}
	}
}
