package take

import (
	"slices"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/song"
	"drumhero/game/voicer"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// Restored is what a take needs to be played again, found in today's song.
type Restored struct {
	Chart *chart.Chart
	Kit   voicer.Kit
	// Treatment says how a voice in the backing follows a change of speed or key.
	Treatment func(timeline.VoiceID) mix.Treatment
	// Events are the take's, with rulings that name notes of Chart.
	Events []Event
}

// NoteOf returns the note that one of the events took, or nil.
func (r Restored) NoteOf(e Event) *chart.Note {
	switch i, asked := e.Number-1, len(r.Chart.Notes); {
	case i >= 0 && i < asked:
		return &r.Chart.Notes[i]
	case i >= asked && i < asked+len(r.Chart.LeftOut):
		return &r.Chart.LeftOut[i-asked]
	}
	return nil
}

// Sounded returns the events without the strokes that the judge dropped, took back or let a surer one replace.
func (r Restored) Sounded() []Event {
	var kept []Event
	for _, e := range r.Events {
		if e.Replaces || e.Action == kit.Withdraw && e.Dropped {
			for i, earlier := range slices.Backward(kept) {
				if earlier.Action == kit.Press && earlier.Lane == e.Lane {
					kept = slices.Delete(kept, i, i+1)
					break
				}
			}
		}
		if !e.Dropped {
			kept = append(kept, e)
		}
	}
	return kept
}

// Restore finds the chart and the sounds of a judged take in its song. A note whose voices the song
// no longer has sounds as a drum of the kit.
func (t *Take) Restore(s *song.Song) Restored {
	if t.Snapshot == nil {
		return t.restoreFromVerdicts(s)
	}
	voices := indexVoices(s.Seq)
	notes := make([]chart.Note, len(t.Snapshot.Notes))
	for i, named := range t.Snapshot.Notes {
		notes[i] = named.Note
		for _, name := range named.Sounds {
			if piece, found := voices.find(name); found {
				notes[i].Pieces = append(notes[i].Pieces, piece)
			}
		}
	}

	treatments := map[timeline.SoundID]mix.Treatment{}
	for _, kept := range t.Snapshot.Treatments {
		treatments[kept.Sound] = kept.Treatment
	}
	treatment := func(id timeline.VoiceID) mix.Treatment {
		if kept, ok := treatments[s.Seq.Voices[id].Sound]; ok {
			return kept
		}
		return s.Treatment(id)
	}
	played := t.chartOf(notes[:t.Snapshot.Asked], notes[t.Snapshot.Asked:])
	return Restored{Chart: played, Kit: t.Snapshot.kit(s, voices), Treatment: treatment, Events: t.Events}
}

func (h *Header) chartOf(notes, leftOut []chart.Note) *chart.Chart {
	c := &chart.Chart{Part: h.Part, Level: h.Level, Keyed: h.Keyed, AsWritten: h.AsWritten, Notes: notes, LeftOut: leftOut}
	for _, note := range notes {
		c.Lanes = c.Lanes.With(note.Lane)
	}
	return c
}

// kit finds the snapshot's drums. A built-in one stands in for any that is gone.
func (snapshot *Snapshot) kit(s *song.Song, own voiceIndex) voicer.Kit {
	drums := voicer.BuiltInKit()
	var lent voiceIndex
	if s.Lender != nil {
		lent = indexVoices(s.Lender.Seq)
	}
	for i, named := range snapshot.Kit {
		sound := drums[i].Sound
		if named.Origin != BuiltIn {
			owner, voices := s, own
			if named.Origin == Lender {
				owner, voices = s.Lender, lent
			}
			piece, found := voices.find(named.Piece)
			if !found {
				continue
			}
			sound = mix.Sound{Kind: named.Kind, Bank: owner.Bank, Voice: piece.Voice, From: piece.From, To: piece.To}
		}
		sound.Transpose = named.Transpose
		drums[i] = voicer.Drum{Sound: sound, Velocity: named.Velocity, Trim: named.Trim}
	}
	return drums
}
