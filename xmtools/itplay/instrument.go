package itplay

import (
	"slices"

	"drumhero/xmtools/it"
	"drumhero/xmtools/timeline"
)

// describeInstruments gives a module's instruments in the timeline's terms. In sample mode each sample is one.
func describeInstruments(m *it.Module) []timeline.Instrument {
	if len(m.Instruments) > 0 {
		all := make([]timeline.Instrument, len(m.Instruments))
		for i := range all {
			all[i] = describeInstrument(m, &m.Instruments[i])
		}
		return all
	}
	const mostNumbers = 255
	all := make([]timeline.Instrument, min(len(m.Samples), mostNumbers))
	for i := range all {
		s := &m.Samples[i]
		all[i] = timeline.Instrument{Name: s.Name, Samples: []timeline.Sample{s.Sample}}
		if !s.Sustain.On() {
			all[i].Fadeout = 1 // A pattern stops such a note with a cut.
		}
		if len(s.PCM) == 0 {
			continue
		}
		all[i].Zones = make([]timeline.Zone, it.NumKeys)
		for key := range timeline.Key(it.NumKeys) {
			all[i].Zones[key] = describeZone(m, nil, s, key)
		}
	}
	return all
}

// describeInstrument lists the samples that an instrument's keys play, in the order of their numbers.
func describeInstrument(m *it.Module, in *it.Instrument) timeline.Instrument {
	described := timeline.Instrument{
		Name:    in.Name,
		Volume:  describeEnvelope(in.Envelopes[it.VolumeEnvelope], 1, 0),
		Pan:     describeEnvelope(in.Envelopes[it.PanEnvelope], 1, 0),
		Fadeout: float32(in.Fadeout) / it.FullFade,
	}
	if volume := &described.Volume; volume.On() && !volume.Loop.On() && volume.At(volume.End()) == 0 {
		described.Fadeout = 0 // The fade would begin only after the envelope has fallen silent.
	}
	if in.FilterEnvelope {
		described.Filter = describeEnvelope(in.Envelopes[it.PitchEnvelope], 0.5, 0.5)
	} else {
		described.Pitch = describeEnvelope(in.Envelopes[it.PitchEnvelope], pitchEnvelopeRange, 0)
	}
	cutoff, resonance := in.Cutoff, max(in.Resonance, 0)
	if cutoff == it.Unset {
		cutoff = it.OpenCutoff
	}
	if cutoff < it.OpenCutoff || resonance > 0 && m.Tracker == it.Impulse || described.Filter.On() {
		filter := filterAt(m, float32(cutoff), resonance)
		described.Cutoff, described.Resonance = filter.hertz, filter.resonance
	}

	var numbers []uint16
	for _, mapping := range in.Keys {
		n := mapping.Sample
		if n > 0 && int(n) <= len(m.Samples) && len(m.Samples[n-1].PCM) > 0 && !slices.Contains(numbers, n) {
			numbers = append(numbers, n)
		}
	}
	if len(numbers) == 0 {
		return described
	}
	slices.Sort(numbers)
	for _, n := range numbers {
		described.Samples = append(described.Samples, m.Samples[n-1].Sample)
	}
	described.Zones = make([]timeline.Zone, it.NumKeys)
	for key, mapping := range in.Keys {
		index, found := slices.BinarySearch(numbers, mapping.Sample)
		if !found {
			continue
		}
		zone := describeZone(m, in, &m.Samples[mapping.Sample-1], mapping.Key)
		zone.Sample = uint16(index)
		zone.Pan = min(max(zone.Pan+float32(separation(in, key))/it.RightPan, 0), 1)
		described.Zones[key] = zone
	}
	return described
}

// describeZone takes an instrument that is nil in sample mode.
func describeZone(m *it.Module, in *it.Instrument, s *it.Sample, key timeline.Key) timeline.Zone {
	zone := timeline.Zone{
		Rate:   float32(clock / periodAt(m, key, s.Rate)),
		Volume: float32(s.Volume) / it.FullVolume * levelOf(in, s),
		Pan:    0.5,
	}
	if pan := panOf(in, s); pan != it.Unset {
		zone.Pan = float32(pan) / it.RightPan
	}
	if v := s.Vibrato; v.Sweep > 0 {
		zone.Vibrato = timeline.Vibrato{
			Depth: float32(v.Depth) / stepsInSemitone,
			Speed: float32(v.Speed) / 256,
			Sweep: 256 * float32(v.Depth) / float32(v.Sweep),
		}
	}
	return zone
}

// describeEnvelope multiplies an envelope's values by a scale, and adds an offset.
func describeEnvelope(e it.Envelope, scale, offset float32) timeline.Envelope {
	if !e.Enabled {
		return timeline.Envelope{}
	}
	e.Points = slices.Clone(e.Points)
	for i := range e.Points {
		e.Points[i].Value = e.Points[i].Value*scale + offset
	}
	return e.Envelope
}
