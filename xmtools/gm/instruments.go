package gm

import (
	"cmp"
	"math"
	"slices"
	"time"

	"drumhero/internal/work"
	"drumhero/xmtools/timeline"
)

// part is what makes an instrument of the timeline: a preset on a channel, or one drum on whichever channel.
type part struct {
	drum    uint8
	channel int
	preset  Preset
}

func partOf(n *note) part {
	if n.preset.Drums {
		return part{drum: max(n.key, 1), preset: Preset{Drums: true}}
	}
	return part{channel: n.channel, preset: n.preset}
}

// compareParts gives the instruments an order that does not depend on the bank. The drums come last.
func compareParts(a, b part) int {
	return cmp.Or(cmp.Compare(a.drum, b.drum), cmp.Compare(a.channel, b.channel),
		cmp.Compare(a.preset.Program, b.preset.Program), cmp.Compare(a.preset.Variation, b.preset.Variation))
}

// orchestra builds a song's instruments from the bank's recordings, as the notes call for them.
type orchestra struct {
	song   *timeline.Song
	bank   Bank
	layers map[stroke][]Layer
	loaded map[Recording]timeline.Sample
	// places holds each recording's index among the samples of an instrument.
	places map[sampleOf]int
}

type stroke struct {
	preset        Preset
	key, velocity uint8
}

type sampleOf struct {
	instrument int
	recording  Recording
}

// cast fills in the song's instruments, and returns a voice for each layer of each note, in the timeline's order.
func cast(song *timeline.Song, p *performance, bank Bank, progress work.Progress) ([]voice, error) {
	o := orchestra{song, bank, map[stroke][]Layer{}, map[Recording]timeline.Sample{}, map[sampleOf]int{}}
	slices.SortStableFunc(p.notes, func(a, b *note) int {
		return cmp.Or(cmp.Compare(wholeFrames(a.start), wholeFrames(b.start)),
			cmp.Compare(a.channel, b.channel), cmp.Compare(a.key, b.key))
	})
	parts, numbers := listParts(p.notes)
	song.Instruments = make([]timeline.Instrument, len(parts))
	voices := make([]voice, 0, len(p.notes))
	for i, n := range p.notes {
		song.Channels = max(song.Channels, n.channel+1)
		instrument, layers := numbers[partOf(n)], o.layersOf(stroke{n.preset, n.key, n.velocity})
		for l := range layers {
			sample, err := o.place(instrument, layers[l].Recording, progress, i, len(p.notes))
			if err != nil {
				return nil, err
			}
			id := timeline.SoundID{Instrument: instrument, Sample: sample}
			voices = append(voices, voice{
				note: n, layer: &layers[l], sound: id, changes: p.channels[n.channel].changes, cut: unreleased,
			})
		}
		if len(voices) > timeline.MaxVoices {
			return nil, timeline.ErrManyNotes
		}
	}
	for i, part := range parts {
		o.describe(i, part, p)
	}
	cutByClass(voices)
	return voices, nil
}

func listParts(notes []*note) (parts []part, numbers map[part]int) {
	numbers = map[part]int{}
	for _, n := range notes {
		if _, listed := numbers[partOf(n)]; !listed {
			numbers[partOf(n)], parts = 0, append(parts, partOf(n))
		}
	}
	slices.SortFunc(parts, compareParts)
	for i, part := range parts {
		numbers[part] = i
	}
	return parts, numbers
}

func (o *orchestra) layersOf(s stroke) []Layer {
	layers, known := o.layers[s]
	if !known {
		layers = o.bank.Layers(s.preset, s.key, s.velocity)
		o.layers[s] = layers
	}
	return layers
}

// place returns a recording's index among an instrument's samples. If it has to be loaded, progress hears of that.
func (o *orchestra) place(instrument int, r Recording, progress work.Progress, done, total int) (int, error) {
	index, placed := o.places[sampleOf{instrument, r}]
	if placed {
		return index, nil
	}
	sample, loaded := o.loaded[r]
	if !loaded {
		var err error
		sample, err = r.Load()
		err = cmp.Or(err, progress.Step(done, total))
		if err != nil {
			return 0, err
		}
		o.loaded[r] = sample
	}
	in := &o.song.Instruments[instrument]
	o.places[sampleOf{instrument, r}] = len(in.Samples)
	in.Samples = append(in.Samples, sample)
	return len(in.Samples) - 1, nil
}

// cutByClass ends each voice where a later one of its channel and class begins.
func cutByClass(voices []voice) {
	type class struct{ channel, number int }
	ringing := map[class][]*voice{}
	for i := range voices {
		v := &voices[i]
		if v.layer.Class == 0 {
			continue
		}
		c := class{v.channel, v.layer.Class}
		ringing[c] = append(slices.DeleteFunc(ringing[c], func(earlier *voice) bool {
			if earlier.start < v.start {
				earlier.cut = v.start
			}
			return earlier.start < v.start
		}), v)
	}
}

// describe names an instrument, and says how to play it live: on each key, with the first layer that the song has
// loaded, at the level of the part's loudest passage. The envelope is that of the middle of those keys.
func (o *orchestra) describe(index int, part part, p *performance) {
	const usualVelocity = 96
	in := &o.song.Instruments[index]
	if part.drum != 0 {
		in.Name, in.Drum = DrumName(part.drum), timeline.Key(part.drum)
		return
	}
	in.Name, in.EqualPower = ProgramName(part.preset.Program), true
	if len(in.Samples) == 0 {
		return
	}
	loudest := slices.MaxFunc(p.channels[part.channel].changes[min(1, len(p.channels[part.channel].changes)-1):],
		func(a, b controllers) int { return cmp.Compare(a.gain, b.gain) })
	in.Zones = make([]timeline.Zone, timeline.NumKeys)
	var playable []*Layer
	for key := range in.Zones {
		layer, sample := o.loadedLayer(index, stroke{part.preset, uint8(key), usualVelocity})
		if layer == nil {
			continue
		}
		playable = append(playable, layer)
		in.Zones[key] = timeline.Zone{
			Rate: float32(layer.Rate), Volume: float32(master * layer.Gain * loudest.gain),
			Pan: float32(1+loudest.pan) / 2, Sample: uint16(sample),
		}
	}
	if len(playable) > 0 {
		tick := o.song.Duration() / time.Duration(len(o.song.Times)-1)
		shape(in, playable[len(playable)/2], tick.Seconds())
	}
}

// loadedLayer returns a layer for a key whose sample the instrument has, at the velocity nearest to the one given.
func (o *orchestra) loadedLayer(instrument int, s stroke) (*Layer, int) {
	for _, velocity := range [...]uint8{s.velocity, 112, 80, 127, 64, 40} {
		for _, layer := range o.bank.Layers(s.preset, s.key, velocity) {
			if sample, placed := o.places[sampleOf{instrument, layer.Recording}]; placed {
				layer.Gain *= Loudness(s.velocity) / Loudness(velocity)
				return &layer, sample
			}
		}
	}
	return nil, 0
}

// shape gives an instrument a layer's volume envelope, in ticks of so many seconds.
func shape(in *timeline.Instrument, layer *Layer, tick float64) {
	e := &layer.Volume
	for t := 0.0; t < e.end(forever); t = max(e.straightUntil(t, forever), t+tick) {
		point := timeline.Point{Tick: timeline.Tick(math.Round(t / tick)), Value: float32(e.gain(t+tick, forever))}
		in.Volume.Points = append(in.Volume.Points, point)
	}
	if n := len(in.Volume.Points); n > 0 && e.Drop >= inaudible {
		in.Volume.Points[n-1].Value = 0
	}
	if !layer.OneShot {
		// A straight fade sounds as long as an even fall in decibels that lasts about five times as long.
		in.Fadeout = float32(min(5*tick/e.Release, 1))
	}
}
