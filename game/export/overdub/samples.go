package overdub

import (
	"cmp"
	"math"
	"slices"
	"time"

	"drumhero/internal/work"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/xm"
)

const (
	// finestSteps is the most places within a tick that a sound is given samples for: 0.3 ms apart at the usual tempo.
	finestSteps = 64
	// fineSteps are worth the places of the song's unused instruments, and more are not.
	fineSteps = 8
	// sampleBudget is the bytes of samples that finer timing may cost.
	sampleBudget = 16 << 20
	// coarsestPan is the step that pans are rounded to when there is least room.
	coarsestPan = 16
	cutFade     = 5 * time.Millisecond
)

// A variant is a shape as one sample: after lead frames of silence, and cut to length.
type variant struct {
	*shape
	pan          uint8
	lead, length int
}

// A stroke is one playing of a layer.
type stroke struct {
	layer
	at, cut time.Duration
}

// addSounds adds the instruments that the sounds need, and returns their notes. Timing is as fine as there is room for.
func (s *unrolled) addSounds(t timeMap, own *mix.Bank, sounds []Playback, progress work.Progress) ([]note, error) {
	notes, err := s.heldNotes(t, own, sounds)
	if err != nil {
		return nil, err
	}
	var strokes []stroke
	sampler := newSampler(s.module)
	for _, sound := range sounds {
		if err := progress.Check(); err != nil {
			return nil, err
		}
		if sound.Kind == mix.Held {
			continue
		}
		for _, l := range sampler.layersOf(sound.Sound) {
			l.gain *= sound.Gain / globalAt(t.Song, t.TickAt(t.at(sound.At, 1).time))
			if len(l.frame) > 0 && l.gain > 0 {
				l.loudest = max(l.loudest, l.gain)
				strokes = append(strokes, stroke{l, sound.At, sound.Cut})
			}
		}
	}
	room := xm.MaxFileSize - s.size()
	for steps := finestSteps; steps >= 1; steps /= 2 {
		if err := progress.Check(); err != nil {
			return nil, err
		}
		placed, variants := t.place(strokes, steps)
		bytes := 0
		for _, v := range variants {
			bytes += 2 * (v.lead + v.length)
		}
		slots := len(s.free)
		old := slices.IndexFunc(s.free, func(i int) bool { return i < len(s.module.Instruments) })
		if old >= 0 && steps > fineSteps {
			slots = old
		}
		if len(variants) <= mostSamples*slots && bytes <= room && (bytes <= sampleBudget || steps == 1) {
			return append(notes, s.addSamples(placed, variants, slots)...), nil
		}
	}
	return nil, ErrManySounds
}

// size is no less than the bytes of the file, with its new channels but not their samples.
func (s *unrolled) size() int {
	const cellSize, headers = 5, 1 << 18
	size := headers + len(s.rows)*(cellSize*s.module.Channels+mostChannels)
	for _, in := range s.module.Instruments {
		for _, sample := range in.Samples {
			size += 2 * max(len(sample.PCM), len(sample.Left)+len(sample.Right))
		}
	}
	return size
}

// A placement is a note that still needs the instrument and key of its variant.
type placement struct {
	note
	variant variant
}

// place finds each stroke's cell and sample, and lists the samples with those of a shape together.
func (t timeMap) place(strokes []stroke, steps int) (placed []placement, variants []variant) {
	seen, first := map[variant]bool{}, map[*shape]int{}
	panStep := max(coarsestPan/steps, 1)
	for i, s := range strokes {
		start := t.at(s.at, steps)
		n := note{start: start, volume: xm.FullVolume * s.gain / s.scale(), lastRow: t.rowAt(start.time + s.duration())}
		pan := min((int(s.pan)+panStep/2)/panStep*panStep, math.MaxUint8)
		v := variant{shape: s.shape, pan: uint8(pan), lead: s.frames(start.rest), length: len(s.frame)}
		if s.cut-s.at < s.duration() {
			cut := t.at(s.cut, 1)
			n.lastRow = max(cut.row, start.row)
			if cut.row > start.row && cut.rest == 0 {
				n.cut = &cut
			} else { // no cell can say it
				v.length = min(s.frames(max(cut.time-start.time, 0)+cutFade), v.length)
			}
		}
		if _, known := first[s.shape]; !known {
			first[s.shape] = i
		}
		if !seen[v] {
			seen[v], variants = true, append(variants, v)
		}
		placed = append(placed, placement{n, v})
	}
	slices.SortStableFunc(variants, func(a, b variant) int { return cmp.Or(first[a.shape]-first[b.shape], a.lead-b.lead) })
	return placed, variants
}

// addSamples gives each variant a key from C-4 up. Each shape has instruments of its own while there are slots.
func (s *unrolled) addSamples(placed []placement, variants []variant, slots int) []note {
	cells := map[variant]xm.Cell{}
	for ; len(variants) > 0; slots-- {
		count := min(mostSamples, len(variants))
		other := slices.IndexFunc(variants[:count], func(v variant) bool { return v.shape != variants[0].shape })
		if other > 0 && len(variants)-other <= mostSamples*(slots-1) {
			count = other
		}
		in := xm.Instrument{Name: "Live " + variants[0].name}
		for i, v := range variants[:count] {
			in.Keymap[int(xm.C4)-1+i] = uint8(i)
			in.Samples = append(in.Samples, v.sample(i))
		}
		number, _ := s.add(in) // addSounds has counted the room.
		for i, v := range variants[:count] {
			cells[v] = xm.Cell{Note: xm.C4 + xm.Note(i), Instrument: number}
		}
		variants = variants[count:]
	}
	notes := make([]note, len(placed))
	for i, p := range placed {
		notes[i] = p.note
		notes[i].cell = cells[p.variant]
	}
	return notes
}

// sample returns the variant tuned for a key that is some semitones above C-4.
func (v variant) sample(above int) xm.Sample {
	pcm := make([]int16, v.lead+v.length)
	scale, fade := v.scale()*math.MaxInt16, float32(1)
	if v.length < len(v.frame) {
		fade = float32(v.frames(cutFade))
	}
	for i, value := range v.frame[:v.length] {
		pcm[v.lead+i] = int16(value * scale * min(float32(v.length-i)/fade, 1))
	}
	return xm.Sample{
		Name: v.name, PCM: pcm, Volume: xm.FullVolume, Pan: v.pan,
		Transpose: v.transpose - int8(above), Finetune: v.finetune,
	}
}
