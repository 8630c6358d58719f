package rig

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"drumhero/game/kit"
	"drumhero/game/store"
	"drumhero/internal/check"
	"drumhero/xmtools/ft2"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/xm/xmtest"
)

// playAlong strikes two pads together every so often, from the first beat, late on average and with a spread.
func (b *bench) playAlong(cue Cue, strokes int, every, late, spread time.Duration) *Calibration {
	c := b.Calibrate(cue, "kit", b.out.Now(), func(bool) mix.Sound { return mix.Sound{} })
	defer c.Stop()
	random := rand.New(rand.NewPCG(8, 9))
	for i := range strokes {
		at := b.out.Instant(c.start + time.Duration(i)*every + late + time.Duration(random.NormFloat64()*float64(spread)))
		c.Hear(kit.Input{Device: "kit", At: at})
		c.Hear(kit.Input{Device: "kit", At: at.Add(20 * ms)})
		c.Hear(kit.Input{Device: "other", At: at.Add(100 * ms)})
	}
	return c
}

func TestCalibrationFindsBothOffsets(t *testing.T) {
	for _, late := range []time.Duration{-40 * ms, 0, 25 * ms, 300 * ms} {
		b := newBench(t, store.Memory(), "")
		check.OK(t, b.playAlong(BySound, 40, CalibrationBeat, late, 15*ms).Save())
		check.OK(t, b.playAlong(ByPicture, 40, CalibrationBeat, 50*ms, 15*ms).Save())
		if got := b.Offsets("kit"); (got.Input-late).Abs() > 7*ms || (got.Picture-(50*ms-late)).Abs() > 7*ms {
			t.Errorf("%v late gave %+v", late, got)
		}
	}
}

func TestCalibrationDeclinesWhatItCannotTrust(t *testing.T) {
	b := newBench(t, store.Memory(), "")
	for name, c := range map[string]struct {
		run  *Calibration
		want error
	}{
		"no strokes":       {b.playAlong(BySound, 0, 0, 0, 0), ErrTooFew},
		"one stroke short": {b.playAlong(BySound, CountIn+NeededStrokes-1, CalibrationBeat, 0, 0), ErrTooFew},
		"loose":            {b.playAlong(BySound, 60, CalibrationBeat, 0, 60*ms), ErrTooLoose},
		"eighth notes":     {b.playAlong(BySound, 60, CalibrationBeat/2, 0, 0), ErrTooLoose},
		"flailing":         {b.playAlong(BySound, 200, 50*ms, 0, 0), ErrTooLoose},
	} {
		if err := c.run.Save(); !errors.Is(err, c.want) || b.Calibrated("kit") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTheClickIsHeardOnTheBeatUntilStopped(t *testing.T) {
	song, err := ft2.Play(xmtest.Module(xmtest.Beat("x..."), xmtest.Hihat()), nil)
	check.OK(t, err)
	sound := mix.Sound{Bank: mix.NewBank(song)}
	b := newBench(t, store.Memory(), "")
	check.OK(t, b.Change(func(s *Settings) { s.Volumes.Click = 0 }))
	c := b.Calibrate(BySound, "kit", b.out.Now(), func(bool) mix.Sound { return sound })
	out := make([]float32, 2*48000)
	b.out.Render(out)
	first := mix.Frame(slices.IndexFunc(out, func(s float32) bool { return s != 0 }) / 2)
	if beat := c.Beat(b.out.Instant(b.out.Rate().Duration(first))); beat < 0 || beat > 0.001 {
		t.Errorf("the first click is at beat %v", beat)
	}
	c.Stop()
	check.OK(t, b.Change(func(s *Settings) { s.Volumes.Click = 1 }))
	if b.out.Render(out); slices.Max(out) > 0 {
		t.Error("it clicks on")
	}
}

func TestCalibrationCountsAnyKeyButNotTheHiHatPedal(t *testing.T) {
	const middleC, pedal = 60, 44
	b := newBench(t, store.Memory(), "")
	c := b.Calibrate(ByPicture, "kit", b.out.Now(), nil)
	for beat := range time.Duration(CountIn + NeededStrokes) {
		at := b.out.Instant(c.start + beat*CalibrationBeat + 20*ms)
		c.Hear(kit.Input{Gesture: kit.Gesture{Lane: kit.NoLane, Key: middleC}, Device: "kit", At: at})
		c.Hear(kit.Input{Gesture: kit.Gesture{Lane: kit.NoLane, Key: pedal}, Device: "kit", At: at.Add(CalibrationBeat / 2)})
	}
	if median, _, err := c.Result(); err != nil || (median-20*ms).Abs() > ms {
		t.Errorf("the strokes were %v late: %v", median, err)
	}
}
