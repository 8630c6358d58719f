// Package ft2 plays an XM or MOD module once, with every effect, jump and tempo
// change, and records the result as a timeline.
package ft2

import (
	"drumhero/internal/turn"
	"drumhero/internal/work"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

// Play goes through a module once, by FastTracker 2's rules, or by ProTracker's if it came from a MOD.
// The song refers to m, which must not change afterwards. progress hears of each channel.
func Play(m *xm.Module, progress work.Progress) (*timeline.Song, error) {
	return PlayFrom(m, 0, progress)
}

// PlayFrom is Play from a place in the order list.
func PlayFrom(m *xm.Module, order int, progress work.Progress) (*timeline.Song, error) {
	route, err := chooseRoute(m, order)
	if err != nil {
		return nil, err
	}
	if tooBusy(m, route) {
		return nil, timeline.ErrTooBusy
	}
	rec := newRecorder(route)
	for index := range m.Channels {
		playChannel(m, index, route, rec)
		if err := progress.Step(index+1, m.Channels); err != nil {
			return nil, err
		}
	}
	return &timeline.Song{
		Title: m.Title, Source: m, Channels: m.Channels, Instruments: describeInstruments(m),
		Rows: route.rows, Times: route.times, Global: route.global, Voices: rec.sorted(), Ramps: rampsOf(m),
	}, nil
}

// playChannel plays one channel whole, which it can as channels affect each other only through the route.
func playChannel(m *xm.Module, index int, route *route, rec *recorder) {
	c := newChannel(m, index, rec)
	for row := range route.rows {
		turn.GiveAt(row)
		c.playRow(route, row)
	}
	rec.end(route.end())
}

// tooBusy counts a song's controls and keeps none, so that a refusal takes little memory. A channel has
// at most one for each tick, so it stops once the rest could not pass the limit: for nearly every song, at once.
func tooBusy(m *xm.Module, route *route) bool {
	counter, ticks := recorder{times: route.times, countOnly: true}, int(route.end())
	for left := m.Channels; counter.controls+left*ticks > timeline.MaxControls; left-- {
		if counter.controls > timeline.MaxControls {
			return true
		}
		playChannel(m, left-1, route, &counter)
	}
	return false
}
