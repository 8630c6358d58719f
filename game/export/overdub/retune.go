package overdub

import (
	"maps"
	"math"
	"slices"

	"drumhero/xmtools/ft2"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

// retuned returns a MOD's instrument as another module must have it to sound the same pitches. ProTracker and XM
// round their periods differently, so no one tuning suits all notes, and the keys share out some copies of the sample.
func retuned(song *timeline.Song, instrument int, into *xm.Module) xm.Instrument {
	// A European Amiga is 16 cents flat of a PC. These are in a Finetune's steps.
	const flat, reach = 20, 12
	const worthACopy = 0.75 // cents
	in := ft2.ModuleOf(song).Instruments[instrument]
	if len(in.Samples) != 1 || len(in.Samples[0].PCM) == 0 {
		return in
	}
	var tunings, copies []xm.Sample
	for by := -flat - reach; by <= -flat+reach; by++ {
		tunings = append(tunings, detuned(in.Samples[0], by))
	}
	probe := *into
	probe.Instruments = []xm.Instrument{{}}
	// nearest returns which of some samples plays notes, each for so many rows, least out of tune, and by how many cents.
	nearest := func(samples []xm.Sample, notes map[xm.Note]int) (best int, least float64) {
		least = math.Inf(1)
		for i := range samples {
			probe.Instruments[0].Samples = samples[i:][:1]
			var squares, rows float64
			for _, note := range slices.Sorted(maps.Keys(notes)) {
				cents := centsApart(opening(&probe, 0, note), opening(ft2.ModuleOf(song), instrument, note))
				squares, rows = squares+cents*cents*float64(notes[note]), rows+float64(notes[note])
			}
			if off := math.Sqrt(squares / rows); off < least {
				best, least = i, off
			}
		}
		return best, least
	}
	reached := notesReached(song, instrument)
	for _, struck := range slices.Sorted(maps.Keys(reached)) {
		best, least := nearest(tunings, reached[struck])
		if _, off := nearest(copies, reached[struck]); off > least+worthACopy && len(copies) < mostSamples {
			copies = append(copies, tunings[best])
		}
	}
	if len(copies) == 0 {
		copies = tunings[reach:][:1]
	}
	for key := range in.Keymap {
		note := xm.Note(key + 1)
		if reached[note] == nil {
			reached[note] = map[xm.Note]int{note: 1}
		}
		best, _ := nearest(copies, reached[note])
		in.Keymap[key] = uint8(best)
	}
	in.Samples = copies
	return in
}

// detuned lowers a sample by some of a Finetune's steps.
func detuned(s xm.Sample, by int) xm.Sample {
	const semitone = 128
	fine := int(s.Finetune) + by
	if fine < math.MinInt8 {
		fine, s.Transpose = fine+semitone, s.Transpose-1
	}
	s.Finetune = int8(fine)
	return s
}

// notesReached counts the rows that an instrument spends on each pitch, by the note that was struck. A portamento or an
// arpeggio reaches other pitches with the tuning of the struck note.
func notesReached(song *timeline.Song, instrument int) map[xm.Note]map[xm.Note]int {
	reached := map[xm.Note]map[xm.Note]int{}
	for _, v := range song.Voices {
		if v.Sound.Instrument != instrument {
			continue
		}
		note := ft2.NoteOf(int(v.Key))
		if reached[note] == nil {
			reached[note] = map[xm.Note]int{}
		}
		rows := reached[note]
		for i := int(v.Row); i < len(song.Rows) && song.Rows[i].Start < v.End; i++ {
			c := ft2.CellAt(ft2.ModuleOf(song), &song.Rows[i], v.Channel)
			if c.Slurs() {
				note = c.Note
			}
			rows[note]++
			if c.Effect == xm.Arpeggio && c.Param != 0 {
				rows[min(note+xm.Note(c.Param>>4), xm.KeyOff-1)]++
				rows[min(note+xm.Note(c.Param&0xF), xm.KeyOff-1)]++
			}
		}
	}
	return reached
}

// opening returns how a module starts a note on an instrument.
func opening(m *xm.Module, instrument int, note xm.Note) timeline.Control {
	c, _, _ := ft2.Opening(m, instrument, note)
	return c
}

func centsApart(a, b timeline.Control) float64 {
	return 1200 * math.Abs(math.Log2(float64(a.Rate/b.Rate)))
}
