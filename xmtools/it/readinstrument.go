package it

import "drumhero/xmtools/timeline"

const (
	keysAt       = 0x40
	envelopesAt  = 0x130
	envelopeSize = 82
	maxPoints    = 25
	// ModPlug Tracker marks the end of an instrument that is followed by the high bytes of its samples' numbers.
	highSamplesMarkAt = 550

	envelopeOn        = 0x01
	envelopeLooped    = 0x02
	envelopeSustained = 0x04
	envelopeCarried   = 0x08
	envelopeFilter    = 0x80
)

func (r *reader) readInstrument(pointer int, in *Instrument) {
	const firstWithThreeEnvelopes = 0x200
	data := r.at(pointer)
	*in = Instrument{
		Name: data.Name(0x20, 26), FileName: data.Name(4, 12),
		GlobalVolume: FullGlobalVolume, Pan: Unset, Cutoff: Unset, Resonance: Unset,
	}
	var highBytes block
	if data.Has(highSamplesMarkAt, "XTPM") || data.Has(highSamplesMarkAt, "MPTX") {
		highBytes = data.From(highSamplesMarkAt + 4)
	}
	for key := range in.Keys {
		played := data.U8(keysAt + 2*key)
		if played >= NumKeys {
			played = uint8(key)
		}
		sample := uint16(highBytes.U8(key))<<8 | uint16(data.U8(keysAt+2*key+1))
		in.Keys[key] = Mapping{Sample: sample, Key: timeline.Key(played)}
	}
	if r.file.U16(itCompatibleWithAt) < firstWithThreeEnvelopes {
		readOldInstrument(data, in)
	} else {
		readNewInstrument(data, in)
	}
}

func readNewInstrument(data block, in *Instrument) {
	// The top bit of a byte says that a pan is not used, and that a cutoff or a resonance is.
	const topBit = 0x80
	in.NewNote = Action(data.U8(0x11) & 3)
	if check := Check(data.U8(0x12)); check <= SameInstrument {
		in.DuplicateCheck = check
	}
	in.Duplicate = [...]Action{Cut, Release, Fade, Cut}[data.U8(0x13)&3]
	in.Fadeout = data.U16(0x14)
	in.PanSeparation, in.PanCenter = int(int8(data.U8(0x16))), int(data.U8(0x17))
	in.GlobalVolume = min(int(data.U8(0x18)), FullGlobalVolume)
	if pan := data.U8(0x19); pan&topBit == 0 {
		in.Pan = min(4*int(pan), RightPan)
	}
	in.VolumeSwing, in.PanSwing = min(int(data.U8(0x1A)), 100), min(4*int(data.U8(0x1B)), RightPan)
	if cutoff := data.U8(0x3A); cutoff&topBit != 0 {
		in.Cutoff = int(cutoff &^ topBit)
	}
	if resonance := data.U8(0x3B); resonance&topBit != 0 {
		in.Resonance = int(resonance &^ topBit)
	}
	for which := range in.Envelopes {
		stored := data.Part(envelopesAt+which*envelopeSize, envelopeSize)
		points := make([]timeline.Point, min(stored.U8(1), maxPoints))
		for i := range points {
			value := float32(int8(stored.U8(6 + 3*i)))
			if which == VolumeEnvelope {
				value = min(max(value/FullVolume, 0), 1)
			} else {
				value = min(max(value/32, -1), 1)
			}
			points[i] = timeline.Point{Tick: timeline.Tick(stored.U16(7 + 3*i)), Value: value}
		}
		in.Envelopes[which] = newEnvelope(stored.U8(0), points, stored.Part(2, 4))
	}
	in.FilterEnvelope = data.U8(envelopesAt+PitchEnvelope*envelopeSize)&envelopeFilter != 0
}

// readOldInstrument reads one from before Impulse Tracker 2, which has only a volume envelope.
func readOldInstrument(data block, in *Instrument) {
	const pointsAt, lastPoint = 0x1F8, 0xFF
	in.Fadeout = 2 * data.U16(0x18)
	in.NewNote = Action(data.U8(0x1A) & 3)
	if data.U8(0x1B) != 0 {
		in.DuplicateCheck = SameKey
	}
	var points []timeline.Point
	for at := pointsAt; len(points) < maxPoints && data.U8(at) != lastPoint; at += 2 {
		value := float32(min(data.U8(at+1), FullVolume)) / FullVolume
		points = append(points, timeline.Point{Tick: timeline.Tick(data.U8(at)), Value: value})
	}
	in.Envelopes[VolumeEnvelope] = newEnvelope(data.U8(0x11)&^envelopeCarried, points, data.Part(0x12, 4))
}

// newEnvelope takes the indexes of the first and last points of the loop, and then those of the sustain loop.
func newEnvelope(flags uint8, points []timeline.Point, marks block) Envelope {
	if len(points) == 0 {
		return Envelope{}
	}
	points[0].Tick = 0
	for i := 1; i < len(points); i++ {
		points[i].Tick = max(points[i].Tick, points[i-1].Tick)
	}
	span := func(at int) timeline.Span {
		last := min(int(marks.U8(at+1)), len(points)-1)
		first := min(int(marks.U8(at)), last)
		return timeline.Span{From: points[first].Tick, To: points[last].Tick + 1}
	}
	e := Envelope{Enabled: flags&envelopeOn != 0, Carry: flags&envelopeCarried != 0}
	e.Points = points
	if flags&envelopeLooped != 0 {
		e.Loop = span(0)
	}
	if flags&envelopeSustained != 0 {
		e.Sustain = span(2)
	}
	return e
}
