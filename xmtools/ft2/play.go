// Package ft2 plays an XM or MOD module once, with every effect, jump and tempo
// change, and records the result as a timeline.
package ft2

import (
	"drumhero/internal/turn"
	"drumhero/internal/work"
	"drumhero/xmtools/internal/record"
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
	song := &timeline.Song{
		Title: m.Title, Source: m, Channels: m.Channels, Instruments: describeInstruments(m),
		Rows: route.rows, Times: route.times, Global: route.global, Ramps: rampsOf(m), PatternNames: m.PatternNames,
	}
	if tooBusy(song, route) {
		return nil, timeline.ErrTooBusy
	}
	rec := record.New(route.rows, route.times, route.notes)
	for index := range m.Channels {
		playChannel(song, index, route, rec)
		err := progress.Step(index+1, m.Channels)
		if err != nil {
			return nil, err
		}
	}
	song.Voices = rec.Voices()
	return song, nil
}

// playChannel plays one channel whole, which it can as channels affect each other only through the route.
func playChannel(song *timeline.Song, index int, route *route, rec *record.Recorder) {
	c := newChannel(ModuleOf(song), song.Instruments, index, rec.Draft())
	for row := range route.rows {
		turn.GiveAt(row)
		c.playRow(route, row)
	}
	c.voice.End(route.end())
}

// tooBusy counts a song's controls and keeps none, so that a refusal takes little memory. A channel has
// at most one for each tick, so it stops once the rest could not pass the limit: for nearly every song, at once.
func tooBusy(song *timeline.Song, route *route) bool {
	counter, ticks := record.NewCounter(route.times), int(route.end())
	for left := song.Channels; counter.Controls()+left*ticks > timeline.MaxControls; left-- {
		if counter.Controls() > timeline.MaxControls {
			return true
		}
		playChannel(song, left-1, route, counter)
	}
	return false
}
