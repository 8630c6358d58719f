// Package itplay plays an IT or S3M module once, with every effect, jump and tempo
// change, and records the result as a timeline.
//
// A conductor first finds the route: the rows in the order played, and each tick's time and global
// volume. Each channel then plays the whole route alone, with the notes that it leaves sounding.
package itplay

import (
	"cmp"
	"time"

	"drumhero/internal/work"
	"drumhero/xmtools/internal/record"
	"drumhero/xmtools/it"
	"drumhero/xmtools/timeline"
)

const (
	// rowsInStep is how many rows are played between looks at the limits and the progress.
	rowsInStep = 64
	// maxNoteTicks bounds the time spent on notes that keep moving without sounding any different.
	maxNoteTicks = 8 * timeline.MaxControls
)

// performance is what all channels share.
type performance struct {
	*it.Module
	route       *route
	instruments []timeline.Instrument
	recorder    *record.Recorder
	// noteTicks counts each tick that each note has been worked out for.
	noteTicks int
}

// Play goes through a module once from a place in its order list, by the rules of the tracker that wrote it.
// The song refers to m, which must not change afterwards. Its random variation is the same every time.
func Play(m *it.Module, order int, progress work.Progress) (*timeline.Song, error) {
	route, err := findRoute(m, order, progress)
	if err != nil {
		return nil, err
	}
	p := &performance{Module: m, route: route, instruments: describeInstruments(m)}
	p.recorder = record.New(route.rows, route.times, min(route.notes, timeline.MaxVoices))
	for index := range m.Channels {
		err := p.playChannel(index, progress)
		if err != nil {
			return nil, err
		}
	}
	global := make([]uint8, len(route.global))
	for tick, volume := range route.global {
		global[tick] = (volume + 1) / 2
	}
	return &timeline.Song{
		Title: m.Title, Source: m, Remarks: m.Remarks, Channels: len(m.Channels), Instruments: p.instruments,
		Rows: route.rows, Times: route.times, Global: global, Voices: p.recorder.Voices(), PatternNames: m.PatternNames,
		Ramps: timeline.Ramps{Rise: time.Millisecond / 3, Fall: 950 * time.Microsecond},
	}, nil
}

func (p *performance) playChannel(index int, progress work.Progress) error {
	if p.Channels[index].Muted {
		return nil
	}
	c, rows := newChannel(p, index), len(p.route.rows)
	for row := range rows {
		c.playRow(row)
		if row%rowsInStep != 0 {
			continue
		}
		err := cmp.Or(p.overflow(), progress.Step(index*rows+row, len(p.Channels)*rows))
		if err != nil {
			return err
		}
	}
	c.finish()
	return p.overflow()
}

func (p *performance) overflow() error {
	if p.noteTicks > maxNoteTicks {
		return timeline.ErrTooBusy
	}
	return p.recorder.Overflow()
}
