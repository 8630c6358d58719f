package ft2

import (
	"math"

	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

// keyAboveNote is what turns an XM's note into a timeline's key.
const keyAboveNote = int(timeline.MiddleC) - int(xm.C4)

func keyOf(note xm.Note) timeline.Key { return timeline.Key(int(note) + keyAboveNote) }

// NoteOf returns the note that is nearest to a key.
func NoteOf(key int) xm.Note { return xm.Note(min(max(key-keyAboveNote, 1), int(xm.KeyOff)-1)) }

// ModuleOf returns the module that a song was played from, or nil if it is not an XM or a MOD.
func ModuleOf(song *timeline.Song) *xm.Module {
	m, _ := song.Source.(*xm.Module)
	return m
}

// CellAt returns what one of a module's channels is told on a row, which is nothing if the module lacks the pattern.
func CellAt(m *xm.Module, r *timeline.Row, channel int) xm.Cell {
	if int(r.Pattern) >= len(m.Patterns) {
		return xm.Cell{}
	}
	rows := m.Patterns[r.Pattern].Rows
	if int(r.Row) >= len(rows) || channel >= len(rows[r.Row]) {
		return xm.Cell{}
	}
	return rows[r.Row][channel]
}

// Opening returns the first tick of a note on one of a module's instruments, counted from 0, and the index of its
// sample. It reports false if the instrument has no sound for that note.
func Opening(m *xm.Module, instrument int, note xm.Note) (c timeline.Control, sample int, ok bool) {
	p, in := newPlayer(m), instrumentOf(m, instrument)
	index, s := sampleOf(in, note)
	period, ok := p.tuning.periodOf(s, note)
	if !ok {
		return c, 0, false
	}
	p.period = period
	p.volume = int(s.Volume)
	p.pan = int(s.Pan)
	p.sudden = true
	p.use(in)
	p.restart()
	p.advance()
	return p.control(xm.FullVolume), index, true
}

// periodOf returns the period of a note on a sample, which may be nil. It reports false if that makes no sound.
func (t *tuning) periodOf(s *xm.Sample, note xm.Note) (int, bool) {
	if s == nil || len(s.PCM) == 0 {
		return 0, false
	}
	pitch := int(note) + int(s.Transpose)
	if pitch < 1 || pitch > highestNote {
		return 0, false
	}
	return t.period(pitch, s.Finetune), true
}

// describeInstruments gives a module's instruments in the timeline's terms.
func describeInstruments(m *xm.Module) []timeline.Instrument {
	all := make([]timeline.Instrument, len(m.Instruments))
	tuning, equalPower := tuningOf(m), constantPower(m)
	for i := range all {
		in := &m.Instruments[i]
		all[i] = timeline.Instrument{
			Name:       in.Name,
			Samples:    describeSamples(in.Samples),
			Zones:      describeZones(in, &tuning),
			Volume:     describeEnvelope(&in.Volume, 0, 1),
			Pan:        describeEnvelope(&in.Pan, -1, 1),
			Fadeout:    float32(in.Fadeout) / fullFade,
			EqualPower: equalPower,
		}
		if !all[i].Volume.On() {
			all[i].Fadeout = 1 // With no volume envelope, a key-off silences the note.
		}
		if pan := &all[i].Pan; pan.Sustain.On() && pan.Sustain != pan.Loop {
			pan.Loop = pan.Sustain // FastTracker 2 never lets go of the pan envelope's sustain.
		}
	}
	return all
}

func describeSamples(samples []xm.Sample) []timeline.Sample {
	all := make([]timeline.Sample, len(samples))
	for i := range samples {
		s := &samples[i]
		all[i] = timeline.Sample{Name: s.Name, PCM: s.PCM}
		if s.Stereo() {
			all[i].Left, all[i].Right = s.Left, s.Right
		}
		loop := timeline.Loop{Start: max(s.LoopStart, 0), End: min(s.LoopEnd, len(s.PCM))}
		loop.PingPong = s.Loop == xm.PingPong
		if s.Loop != xm.NoLoop && loop.On() {
			all[i].Loop = loop
		}
	}
	return all
}

func describeZones(in *xm.Instrument, t *tuning) []timeline.Zone {
	var zones []timeline.Zone
	for note := xm.Note(1); note < xm.KeyOff; note++ {
		index, s := sampleOf(in, note)
		period, ok := t.periodOf(s, note)
		if !ok {
			continue
		}
		if zones == nil {
			zones = make([]timeline.Zone, keyOf(xm.KeyOff))
		}
		zone := &zones[keyOf(note)]
		zone.Sample, zone.Rate = uint16(index), t.rate(period)
		zone.Volume, zone.Pan = float32(s.Volume)/xm.FullVolume, float32(s.Pan)/(2*xm.MiddlePan)
		if v := in.Vibrato; v.Depth > 0 {
			depth := 12 * math.Log2(float64(zone.Rate/t.rate(period+int(v.Depth))))
			zone.Vibrato = timeline.Vibrato{Depth: float32(depth), Speed: float32(v.Rate) / 256, Sweep: float32(v.Sweep)}
		}
	}
	return zones
}

// describeEnvelope scales an envelope's values to run from low to high.
func describeEnvelope(e *xm.Envelope, low, high float32) timeline.Envelope {
	var shape timeline.Envelope
	if !e.On {
		return shape
	}
	for _, p := range e.Points {
		value := low + (high-low)*float32(p.Value)/xm.FullVolume
		shape.Points = append(shape.Points, timeline.Point{Tick: timeline.Tick(p.Tick), Value: value})
	}
	span := func(from, to int) timeline.Span {
		if from > to || to >= len(e.Points) {
			return timeline.Span{}
		}
		start := shape.Points[from].Tick
		return timeline.Span{From: start, To: max(shape.Points[to].Tick, start+1)}
	}
	if e.Looped {
		shape.Loop = span(e.LoopStart, e.LoopEnd)
	}
	switch {
	case !e.Sustained:
	case !shape.Loop.On() || e.Sustain < e.LoopEnd:
		shape.Sustain = span(e.Sustain, e.Sustain)
	case e.Sustain == e.LoopEnd:
		// A loop that ends on the sustain point lasts only while the key is down.
		shape.Sustain, shape.Loop = shape.Loop, timeline.Span{}
	}
	return shape
}
