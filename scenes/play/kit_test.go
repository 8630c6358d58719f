package play

import (
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/round"
	"drumhero/scenes/shell/shelltest"
)

// playOnKit plays the first seat's notes on the wire, on time, for that long or until the round ends.
// After each it calls extra.
func playOnKit(s shelltest.Drummer, p *Screen, duration time.Duration, keys map[chart.Lane]uint8, extra func(chart.Lane, time.Time)) {
	v, latest := p.View(0), map[chart.Lane]time.Duration{}
	for end := s.Now().Add(duration); s.Now().Before(end) && !p.Ended(); s.Step() {
		for _, n := range v.Notes {
			last, played := latest[n.Lane]
			if due := n.At - v.Time; due <= 0 && due > -2*shelltest.FrameTime && (!played || n.At > last) {
				latest[n.Lane] = n.At
				s.Port.Strike(keys[n.Lane], 100, s.Now().Add(due))
				extra(n.Lane, s.Now().Add(due))
			}
		}
	}
}

func TestASmallNoisyKitCanPlayAPerfectTake(t *testing.T) {
	d := shelltest.New(t)
	s := shelltest.Drummer{Driver: d, Port: d.Plug("Small kit")}
	// It has a ride and no hi-hat pad, so the hi-hat's notes must move.
	d.SaveProfile("Small kit", kit.Profile{Notes: kit.Notes{36: kit.Kick, 38: kit.Snare, 51: kit.Ride, 44: kit.HatPedal}})
	d.Settle()
	p := play(d, shelltest.BeatSong(t, "Beat", 0, 2), chart.Expert)
	playOnKit(s, p, time.Minute, map[chart.Lane]uint8{chart.Kick: 36, chart.Snare: 38, chart.Ride: 51}, func(lane chart.Lane, at time.Time) {
		switch lane {
		case chart.Kick:
			s.Port.Strike(36, 25, at.Add(12*time.Millisecond)) // the beater bounces
		case chart.Ride:
			s.Port.Strike(38, 12, at.Add(3*time.Millisecond)) // the cymbal fires the snare
		default:
			s.Port.Strike(44, 70, at) // the left foot keeps time
		}
	})
	d.Settle()
	if got := d.OnlyTake().Tally; got.Perfect != 26 || got.Accuracy() != 1 {
		t.Errorf("the take is %+v", got)
	}
}

func TestAKitThatReturnsMidSongResumesItFromTheStool(t *testing.T) {
	d := shelltest.New(t)
	s := shelltest.Drummer{Driver: d, Port: d.Plug("TD-17 20:0")}
	d.SaveProfile("TD-17", kit.Profile{Notes: kit.Notes{60: kit.Kick, 61: kit.Snare, 62: kit.ClosedHat}})
	d.Settle()
	p := play(d, shelltest.BeatSong(t, "Beat", 1, 2), chart.Expert)
	d.Wait(2500 * time.Millisecond)
	s.Port.Unplug()
	d.Rig.Scan()
	d.Wait(5 * time.Second)
	s.Port = d.PlugNew("TD-17 24:0")
	if s.Hit(90, 61); p.View(0).State != round.Counting {
		t.Fatalf("the state is %v, and not a count-in", p.View(0).State)
	}
	playOnKit(s, p, time.Minute, map[chart.Lane]uint8{chart.Kick: 60, chart.Snare: 61, chart.HiHat: 62}, func(chart.Lane, time.Time) {})
	d.Settle()
	if got := d.OnlyTake().Tally; got.Perfect != 26 || got.Accuracy() != 1 {
		t.Errorf("the take is %+v", got)
	}
}
