package main

import (
	"syscall/js"
	"time"

	"drumhero/game/audio"
	"drumhero/web/host"
	"drumhero/xmtools/mix"
)

// primedPeaks strikes a pad in each way that priming can turn out, and returns how loud each was.
func primedPeaks(out audio.Output, drum mix.Sound) map[string]any {
	const pad, velocity, gain = 3, 90, 0.25
	primer, probe := out.(audio.Primer), js.Global().Get("probe")
	other := drum
	other.Transpose = 7
	out.Prepare([]mix.Sound{drum})
	press := host.Script(`const device = new Map(); return (velocity, tell) => direct.stroke(device, 38, velocity, performance.now(), () => tell(0))`)

	// A sound that is taken back may be heard until the handler has ended, so that much is passed over.
	strike := func(primed bool, start *mix.Command, afterwards bool) (peak float32) {
		primer.Prime(pad, nil)
		if primed {
			p := audio.Primed{Sound: drum, From: time.Now(), To: time.Now().Add(time.Minute)}
			p.Gains[velocity] = gain
			primer.Prime(pad, &p)
		}
		tell := host.NewHandler(func(_, _, _, _ float64) {
			if start != nil {
				out.Do(*start)
			}
			primer.Bind(pad)
		})
		defer tell.Release()
		from := out.Rate().Frames(out.Clock(time.Now()), 1)
		if press.Invoke(velocity, tell.Value); afterwards {
			from = out.Rate().Frames(out.Clock(time.Now())+out.Lead(), 1)
		}
		for _, sample := range recorded(probe, from, int(out.Rate())) {
			peak = max(peak, sample)
		}
		return peak
	}
	wanted := &mix.Command{Bus: mix.Player, Gain: gain, Sound: drum}
	peaks := map[string]any{"Plain": strike(false, wanted, false)}
	probe.Set("starts", []any{})
	peaks["TakenOver"], peaks["Starts"] = strike(true, wanted, false), probe.Get("starts").Length()
	peaks["Unwanted"] = strike(true, nil, true)
	another := &mix.Command{Bus: mix.Player, Gain: gain / 100, Sound: other}
	peaks["Replaced"] = strike(true, another, true)
	// Keys can be given other pads while a round is silent.
	out.Do(mix.Command{Op: mix.Silence})
	probe.Set("starts", []any{})
	strike(true, nil, true)
	peaks["Stale"] = probe.Get("starts").Length()
	return peaks
}
