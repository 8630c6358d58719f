package play

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/round"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/ui"
	"drumhero/tracks"
)

func TestStageBehindTheHighway(t *testing.T) {
	d := shelltest.New(t)
	d.Settings.Stage.FullDetail = true
	s := d.Song("first-light")
	for _, one := range d.Visuals.Catalog.Stages() {
		d.Settings.Stage.Choice = one.Name
		seat := d.Seat(chart.Drums, chart.Hard)
		seat.Autoplay = true
		setup := NewSetup(d.App, s, seat)
		setup.Span.From = 56 * time.Second
		Start(d.App, setup)
		d.Settle()
		if d.Visuals.Behind.Current() != one {
			t.Errorf("%s is not shown", one.Name)
		}
		if shelltest.SaveShot != nil {
			shelltest.SaveShot(d, "count-in")
			d.Wait(6200 * time.Millisecond)
			shelltest.SaveShot(d, "stage-"+one.Name)
		}
		d.Pop()
		d.Settle()
	}
}

// TestEveryKindOfHighway plays a bundled song in each way that the highway draws, and is the place to take its screenshots.
func TestEveryKindOfHighway(t *testing.T) {
	s := shelltest.New(t).Song(tracks.All()[0].Name)
	drums, part := round.Seat{Options: chart.Options{Level: chart.Expert}}, s.Parts()[0].Part
	lanes := round.Seat{Options: chart.Options{Level: chart.Hard, Part: part}}
	keyed := round.Seat{Options: chart.Options{Level: chart.Hard, Part: part, Keyed: true}}
	partner := keyed
	partner.Autoplay = true
	for name, seats := range map[string][]round.Seat{
		"drums": {drums}, "touch": {drums}, "lanes": {lanes}, "keyed": {keyed}, "two": {drums, partner},
	} {
		t.Run(name, func(t *testing.T) {
			d := shelltest.New(t)
			setup := NewSetup(d.App, s, seats...)
			setup.Span.From = s.Grid().BarTime(20)
			Start(d.App, setup)
			d.Input.Touch = name == "touch"
			d.Settle()
			d.Wait(time.Second)
			d.Shots("count-" + name)
			p := shelltest.Top[*Screen](d)
			d.Drum(p, 7*time.Second, func(n chart.Note) time.Duration {
				// Drum asks on every frame, so a note must always get the same offset.
				return time.Duration(rand.New(rand.NewPCG(1, uint64(n.Time))).NormFloat64() * 8e6)
			})
			for v := p.View(0); v.Strokes[len(v.Strokes)-1].Age > 2*shelltest.FrameTime; {
				d.Drum(p, shelltest.FrameTime, shelltest.OnTime)
			}
			d.Wait(2 * shelltest.FrameTime)
			d.Shots("play-" + name)
			tally := p.View(0).Tally
			if tally.Perfect < 3 || tally.Streak != tally.Notes() || tally.Strays > 0 {
				t.Errorf("every note was played, but the tally is %+v", tally)
			}
			for _, text := range []string{s.Title, "PERFECT", "STREAK", strings.Clone(d.UI.Int(tally.Score))} {
				if !d.Shows(text) {
					t.Errorf("the screen does not show %q", text)
				}
			}
			d.AllocatesNothing()
		})
	}
}

func TestTouchPadsPlayTheirLanes(t *testing.T) {
	d := shelltest.New(t)
	d.Input.Touch = true
	p := play(d, shelltest.BeatSong(t, "Beat", 0, 2), chart.Expert)
	for finger, place := range []ui.Point{ui.Pt(100, 550), ui.Pt(1100, 550), ui.Pt(640, 690), ui.Pt(640, 100)} {
		d.TouchDown(finger, place, d.Now())
	}
	d.Step()
	strokes := p.View(0).Strokes
	if len(strokes) != 3 || strokes[0].Lane != chart.HiHat || strokes[1].Lane != chart.Snare || strokes[2].Lane != chart.Kick {
		t.Errorf("the strokes were %+v, want hi-hat, snare and kick", strokes)
	}
}
