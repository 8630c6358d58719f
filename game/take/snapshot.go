package take

import (
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/song"
	"drumhero/game/voicer"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// Snapshot is the chart that a take was played on and the sounds that it had, named by what the song's file
// says of them. So it outlasts any change of arranger, roles or slicing, and of how voices are numbered.
// It never changes, so takes may share one.
type Snapshot struct {
	// Notes are the chart's asked notes and then, from Asked on, those that it left out. Their pieces are what
	// was out of the backing.
	Notes []NoteRef
	Asked int
	Kit   [len(voicer.Kit{})]DrumRef
	// Treatments say how the backing's samples followed a change of speed or key.
	Treatments []Treatment
}

// NoteRef is a chart's note with the names of its sounds. Its own Pieces are empty.
type NoteRef struct {
	chart.Note
	Sounds []PieceRef
}

// PieceRef names a stretch of a voice.
type PieceRef struct {
	// Start, Instrument, Key and Channel are the voice's. Twin counts the voices before it that are alike in all four.
	Start      time.Duration
	Instrument int
	Key        timeline.Key
	Channel    int
	Twin       int
	From, To   time.Duration
}

// DrumRef names a drum of a kit.
type DrumRef struct {
	Origin Origin
	// Piece and Kind are unused for a built-in drum, which is known by its place in the kit.
	Piece     PieceRef
	Kind      mix.SoundKind
	Transpose int
	Velocity  uint8
	Trim      float64
}

// Origin is whose sound a drum is.
type Origin uint8

// The origins.
const (
	BuiltIn Origin = iota
	OwnSong
	Lender
)

// Treatment is what the backing did with every voice of one sample.
type Treatment struct {
	Sound timeline.SoundID
	mix.Treatment
}

// NewSnapshot returns the snapshot of one of a song's charts, and of the kit that plays it.
func NewSnapshot(s *song.Song, c *chart.Chart, kit voicer.Kit) *Snapshot {
	snapshot := &Snapshot{Asked: len(c.Notes), Treatments: treatmentsOf(s)}
	voices := indexVoices(s.Seq)
	for _, note := range slices.Concat(c.Notes, c.LeftOut) {
		named := NoteRef{Note: note}
		named.Pieces = nil
		for _, piece := range note.Pieces {
			named.Sounds = append(named.Sounds, voices.name(piece))
		}
		snapshot.Notes = append(snapshot.Notes, named)
	}

	origin := OwnSong
	if s.Borrows(c) {
		origin, voices = Lender, indexVoices(s.Lender.Seq)
	}
	for i, drum := range kit {
		sound, named := drum.Sound, &snapshot.Kit[i]
		*named = DrumRef{Transpose: sound.Transpose, Velocity: drum.Velocity, Trim: drum.Trim}
		if !drum.BuiltIn() {
			named.Origin, named.Kind = origin, sound.Kind
			named.Piece = voices.name(timeline.Piece{Voice: sound.Voice, From: sound.From, To: sound.To})
		}
	}
	return snapshot
}

// treatmentsOf lists the samples whose voices are all treated alike.
func treatmentsOf(s *song.Song) []Treatment {
	var treatments []Treatment
	first, mixed := map[timeline.SoundID]mix.Treatment{}, map[timeline.SoundID]bool{}
	for id := range s.Seq.Voices {
		sound, treatment := s.Seq.Voices[id].Sound, s.Treatment(timeline.VoiceID(id))
		before, seen := first[sound]
		if !seen {
			first[sound] = treatment
			treatments = append(treatments, Treatment{sound, treatment})
		} else if before != treatment {
			mixed[sound] = true
		}
	}
	return slices.DeleteFunc(treatments, func(t Treatment) bool { return mixed[t.Sound] })
}
