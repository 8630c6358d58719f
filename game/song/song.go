// Package song takes the bytes of a song, and works out what the game
// needs to know of it: its drums, its beat, its charts and its identity.
// Each is worked out when it is first asked for.
package song

import (
	"sync"
	"sync/atomic"
	"time"

	"drumhero/game/arrange"
	"drumhero/game/chart"
	"drumhero/game/edit"
	"drumhero/internal/work"
	"drumhero/tracks"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// Song is a module that is ready to play. Any goroutine may call its methods.
// What they return is shared, and must not be changed.
type Song struct {
	// Track is the path or bundled track's name that opens it.
	Track string
	// Title is the file's name if the module has none.
	Title string
	Seq   *timeline.Song
	Bank  *mix.Bank
	// Lender is the song whose kit plays this one's drums, or nil.
	Lender *Song

	lent        *chart.Chart
	found       *findings
	corrections Corrections
	id          func() string
	sounds      func() []drums.Sound
	soundsByID  func() map[timeline.SoundID]*drums.Sound
	arrangement func() *arrange.Arrangement
	parts       func(work.Progress) ([]arrange.Melody, error)
}

// findings are the facts about a song that no correction changes.
type findings struct {
	sounds      func() []drums.Sound
	fingerprint func() Fingerprint
	exercise    func() *edit.Exercise
	// tunings holds what arrange.Source.Tuning gives for each sound, once it has been asked.
	tunings func() map[timeline.SoundID]func() (float64, bool)
}

func newFindings(track string, bank *mix.Bank) *findings {
	f := &findings{}
	f.sounds = sync.OnceValue(func() []drums.Sound {
		_, lesson := tracks.FindLesson(track)
		if bank.Song().Score != nil || lesson {
			return drums.Stated(bank.Song())
		}
		return drums.Find(bank)
	})
	f.exercise = sync.OnceValue(func() *edit.Exercise { return edit.ExerciseIn(bank.Song()) })
	f.fingerprint = sync.OnceValue(func() Fingerprint {
		_, bundled := tracks.Find(track)
		if _, metronome := MetronomeTempo(track); metronome || bundled {
			return Fingerprint{ID: track}
		}
		if f.exercise() != nil {
			return Fingerprint{ID: "exercise-" + f.exercise().ID}
		}
		return fingerprintOf(bank.Song())
	})
	f.tunings = sync.OnceValue(func() map[timeline.SoundID]func() (float64, bool) {
		tunings := map[timeline.SoundID]func() (float64, bool){}
		if bank.Song().Score != nil { // Its keys are the ones that are heard.
			return nil
		}
		for _, sound := range f.sounds() {
			tunings[sound.ID] = sync.OnceValues(func() (float64, bool) { return drums.Pitch(bank, sound) })
		}
		return tunings
	})
	return f
}

// Corrected returns the song with the player's corrections in place of any that it had.
// It is cheap: nothing is read or found a second time.
func (s *Song) Corrected(c Corrections) *Song {
	n := &Song{
		Track: s.Track, Title: s.Title, Seq: s.Seq, Bank: s.Bank, Lender: s.Lender,
		lent: s.lent, found: s.found, corrections: c.clone(),
	}
	n.id = sync.OnceValue(func() string { return n.corrections.Index().Identify(n.Fingerprint()) })
	n.sounds = sync.OnceValue(n.correctSounds)
	n.soundsByID = sync.OnceValue(func() map[timeline.SoundID]*drums.Sound {
		sounds, byID := n.Sounds(), map[timeline.SoundID]*drums.Sound{}
		for i := range sounds {
			byID[sounds[i].ID] = &sounds[i]
			if n.Seq.Score != nil { // One sound has all of its instrument's samples.
				for _, v := range sounds[i].Voices {
					byID[n.Seq.Voices[v].Sound] = &sounds[i]
				}
			}
		}
		return byID
	})
	n.arrangement = sync.OnceValue(func() *arrange.Arrangement {
		source := arrange.Source{
			Song: n.Seq, Sounds: n.Sounds(), Adjustment: n.Adjustment(), Tuning: n.tuning, AsWritten: n.IsExercise(),
			KnownDrums: n.Seq.Score != nil, Edits: n.writtenBars(),
		}
		if lesson, ok := n.Lesson(); ok {
			n.stateLesson(&source, lesson)
		}
		return arrange.New(source)
	})
	var parts atomic.Pointer[[]arrange.Melody] // A search that was stopped leaves nothing here.
	n.parts = func(progress work.Progress) ([]arrange.Melody, error) {
		if parts.Load() == nil {
			found, err := n.arrangement().Melodies(progress)
			if err != nil {
				return nil, err
			}
			parts.CompareAndSwap(nil, &found)
		}
		return *parts.Load(), nil
	}
	return n
}

// Sounds returns each sample that sounds, with its role as found or as corrected.
func (s *Song) Sounds() []drums.Sound { return s.sounds() }

// NotesOf counts the notes that play a sound. A bank may play one note on several voices, such as a left and a right.
func (s *Song) NotesOf(sound *drums.Sound) (notes int) {
	for _, id := range sound.Voices {
		if !isFurtherLayer(s.Seq, int(id)) {
			notes++
		}
	}
	return notes
}

// Found returns the same sounds with the roles that the finder gave them.
func (s *Song) Found() []drums.Sound { return s.found.sounds() }

// Grid returns the song's beat.
func (s *Song) Grid() chart.Grid { return s.arrangement().Grid }

// Chart returns one part at one level. A part that the song lacks has no notes.
func (s *Song) Chart(o chart.Options) *chart.Chart { return s.arrangement().Chart(o) }

// IsExercise reports whether the song is a lesson, a metronome or a MIDI file of drums alone,
// whose charts are always as written.
func (s *Song) IsExercise() bool {
	return s.isFixed() || s.Seq.Score != nil && s.Seq.Score.DrumsOnly
}

// Doubts lists what may be wrong with the song's drum part, the weightiest first.
func (s *Song) Doubts() []chart.Doubt { return s.arrangement().Doubts() }

// Written returns the lanes that the song lacks, and that its drum part adds on every level.
func (s *Song) Written() chart.Lanes { return s.arrangement().Written() }

// Parts lists the melodic parts that are worth playing, the most prominent first.
func (s *Song) Parts() []arrange.Melody {
	parts, _ := s.parts(nil) // Nothing can stop it.
	return parts
}

// FindParts does the work of Parts, if that has not been done, and tells of each instrument.
func (s *Song) FindParts(progress work.Progress) error {
	_, err := s.parts(progress)
	return err
}

func (s *Song) soundOf(v timeline.VoiceID) *drums.Sound { return s.soundsByID()[s.Seq.Voices[v].Sound] }

// Role returns the role that a voice plays.
func (s *Song) Role(v timeline.VoiceID) drums.Role { return s.soundOf(v).RoleOf(v) }

// Onsets returns the times of the strokes in a drum loop's voice, from its start.
func (s *Song) Onsets(v timeline.VoiceID) []time.Duration {
	var onsets []time.Duration
	for _, stroke := range s.soundOf(v).Strokes(s.Seq, v) {
		onsets = append(onsets, stroke.From)
	}
	return onsets
}

// Treatment says how a voice in the backing follows a change of speed or key.
func (s *Song) Treatment(v timeline.VoiceID) mix.Treatment {
	switch s.Role(v) {
	case drums.Melodic:
		return mix.Pitched
	case drums.Loop:
		return mix.Recut
	default:
		return mix.Unpitched
	}
}

// tuning returns what to add to a sound's written key to get the MIDI key that is heard.
// A sample with no clear pitch is taken to be tuned to C, as trackers expect.
func (s *Song) tuning(id timeline.SoundID) float64 {
	if pitch := s.found.tunings()[id]; pitch != nil {
		if offset, ok := pitch(); ok {
			return offset
		}
	}
	return 0
}
