// Package beeps plays sounds by which an output's clock can be checked against a recording.
package beeps

import (
	"time"

	"drumhero/game/audio"
	"drumhero/xmtools/ft2"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/xm/xmtest"
)

// Play plays some short beeps, and returns the instant at which the output's clock says that each was heard.
func Play(out audio.Output, count int) []time.Time {
	const length, apart = 50 * time.Millisecond, 300 * time.Millisecond
	song, err := ft2.Play(xmtest.Module(xmtest.Beat("x..............."), xmtest.Tone()), nil)
	if err != nil {
		panic(err)
	}
	tone, rate := mix.Sound{Bank: mix.NewBank(song)}, out.Rate()
	out.Prepare([]mix.Sound{tone})
	first := out.Clock(time.Now()) + out.Lead() + apart
	for i := range count {
		at, id := first+time.Duration(i)*apart, mix.NewID()
		out.Do(mix.Command{Op: mix.Start, ID: id, At: rate.Frames(at, 1), Gain: 1, Sound: tone})
		out.Do(mix.Command{Op: mix.Choke, ID: id, At: rate.Frames(at+length, 1)})
	}
	var heard []time.Time
	for i := range count {
		at := first + time.Duration(i)*apart
		time.Sleep(at - out.Clock(time.Now()))
		now := time.Now()
		heard = append(heard, now.Add(at-out.Clock(now)))
	}
	time.Sleep(apart)
	return heard
}
