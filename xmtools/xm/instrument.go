package xm

import "cmp"

// Where things are in an XM instrument's header.
const (
	instrumentNameAt = 4
	sampleCountAt    = 27
	keymapAt         = 33
	pointsAt         = 129 // volume's, then pan's, as with the next three
	pointCountAt     = 225
	envelopeMarksAt  = 227
	envelopeFlagsAt  = 233
	vibratoAt        = 235
	fadeoutAt        = 239
	instrumentSize   = 263
	// emptyInstrumentSize is for one with no samples.
	emptyInstrumentSize = keymapAt
)

// The bits of an envelope's flags.
const (
	envelopeOn = 1 << iota
	envelopeSustained
	envelopeLooped
)

// instrument reads an instrument's header and those of its samples, and leaves their PCM waiting.
func (r *xmReader) instrument() Instrument {
	header := r.rest.Take(max(cmp.Or(r.rest.Size(0), instrumentSize), instrumentNameAt))
	in := Instrument{Name: header.Name(instrumentNameAt, 22)}
	count := header.U16(sampleCountAt)
	r.habits.noteInstrument(header)
	if count > MaxSamples {
		// No tracker writes this, so nothing from here on can be trusted.
		r.rest = nil
	}
	// The header also gives the size of a sample's header, but trackers ignore it and some write nonsense.
	count = min(count, len(r.rest)/sampleHeaderSize)
	if count == 0 {
		if header.U16(sampleCountAt) > 0 {
			r.rest = nil
		}
		return in
	}
	copy(in.Keymap[:], header.Part(keymapAt, len(in.Keymap)))
	in.Volume, in.Pan = readEnvelope(header, 0), readEnvelope(header, 1)
	in.Vibrato = Vibrato{
		Wave: header.U8(vibratoAt), Sweep: header.U8(vibratoAt + 1),
		Depth: header.U8(vibratoAt + 2), Rate: header.U8(vibratoAt + 3),
	}
	in.Fadeout = header.U16(fadeoutAt)
	in.Samples = make([]Sample, count)
	for i := range in.Samples {
		sampleHeader := r.rest.Take(sampleHeaderSize)
		r.habits.noteSample(sampleHeader)
		r.waiting = append(r.waiting, readSampleHeader(sampleHeader, &in.Samples[i]))
	}
	return in
}

// readEnvelope reads the volume envelope if which is 0, and the pan envelope if it is 1.
func readEnvelope(header block, which int) Envelope {
	flags, marks := header.U8(envelopeFlagsAt+which), envelopeMarksAt+3*which
	e := Envelope{
		On:        flags&envelopeOn != 0,
		Sustained: flags&envelopeSustained != 0,
		Looped:    flags&envelopeLooped != 0,
		Sustain:   int(header.U8(marks)),
		LoopStart: int(header.U8(marks + 1)),
		LoopEnd:   int(header.U8(marks + 2)),
	}
	if count := min(header.U8(pointCountAt+which), MaxPoints); count > 0 {
		e.Points = make([]Point, count)
	}
	for i := range e.Points {
		at := pointsAt + 4*(which*MaxPoints+i)
		e.Points[i] = Point{Tick: header.U16(at), Value: min(header.U16(at+2), 64)}
	}
	return e
}
