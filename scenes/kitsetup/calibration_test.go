package kitsetup

import (
	"math/rand/v2"
	"testing"
	"time"

	"drumhero/game/rig"
	"drumhero/internal/check"
	"drumhero/scenes/shell"
	"drumhero/scenes/shell/shelltest"
)

// playAlong strikes on each beat of the run, late by a mean and a scatter, until the run ends.
func playAlong(s shelltest.Drummer, mean, scatter time.Duration, midway func()) {
	screen, random := shelltest.Top[*calibrationScreen](s.Driver), rand.New(rand.NewPCG(1, 2))
	first := s.Now().Add(-time.Duration(screen.run.Beat(s.Now()) * float64(rig.CalibrationBeat)))
	for beat := 0; screen.running; beat++ {
		at := first.Add(time.Duration(beat)*rig.CalibrationBeat + mean + time.Duration(random.NormFloat64()*float64(scatter)))
		for s.Now().Before(at) {
			s.Step()
		}
		if s.Port.Strike(38, 90, at); beat == 20 {
			midway()
		}
		s.Step()
	}
	run := screen.run
	for range 3 { // Nobody stops on the very stroke that ends it.
		s.Wait(rig.CalibrationBeat + 2*shelltest.FrameTime)
		s.Port.Strike(38, 90, s.Now())
	}
	s.Settle()
	if s.Wait(1500 * time.Millisecond); s.Top() != shell.Screen(screen) || screen.run != run {
		s.T.Fatal("playing on after the run chose a button")
	}
}

func TestCalibrationFindsKnownOffsetsFromTheStool(t *testing.T) {
	const ms = time.Millisecond
	d := newDriver(t)
	s := shelltest.Drummer{Driver: d, Port: d.Plug(shelltest.LongKitName)}
	d.Wait(8 * time.Second)
	d.Open(&calibrationScreen{device: shelltest.LongKitName})
	screen := shelltest.Top[*calibrationScreen](d)
	d.Shots("calibration-start")
	s.Hit(90, 38)
	playAlong(s, 100*ms, 70*ms, func() { d.Shots("calibration-click") })
	if d.Shots("calibration-loose"); screen.outcome == nil || d.Rig.Calibrated(shelltest.LongKitName) {
		t.Error("a loose run was taken")
	}
	s.Hit(90, 38)
	playAlong(s, 120*ms, 8*ms, func() {})
	if d.Shots("calibration-saved"); screen.warning == "" {
		t.Error("no warning of an output that is 120 ms late")
	}
	s.Hit(90, 38)
	playAlong(s, 150*ms, 8*ms, func() { d.Shots("calibration-picture") })
	if got := d.Rig.Offsets(shelltest.LongKitName); (got.Input-120*ms).Abs() > 3*ms || (got.Picture-30*ms).Abs() > ms {
		t.Errorf("offsets are %+v", got)
	}
	if d.WarnIfSlow(); !showsSlowWarning(d) {
		t.Error("a song would start with no warning")
	}
	if s.Hit(90, 51, 38); d.Rig.Calibrated(shelltest.LongKitName) || screen.warning != "" {
		t.Error("the offsets were not reset")
	}

	d.Choose("1. Click")
	clicked := false
	for range 12 * time.Second / shelltest.FrameTime {
		d.Step()
		clicked = clicked || s.Loud()
	}
	if !clicked || screen.running || s.Loud() {
		t.Errorf("with nobody playing: clicked %v, still running %v", clicked, screen.running)
	}
}

func TestAnOutputIsCalledSlowOnlyOnceItHasSettled(t *testing.T) {
	d := newDriver(t)
	check.OK(t, d.Rig.SetOffsets(d.Rig.Active(), rig.Offsets{Input: 200 * time.Millisecond}))
	if d.WarnIfSlow(); showsSlowWarning(d) {
		t.Error("it warned at once")
	}
	if d.Wait(4 * time.Second); !showsSlowWarning(d) {
		t.Error("it never warned")
	}
}

func showsSlowWarning(d *shelltest.Driver) bool {
	d.Step()
	return d.Shows(d.Rig.SlowOutput(d.Rig.Active())[:20])
}
