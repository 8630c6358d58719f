package drums

import (
	"maps"
	"slices"
	"time"

	"drumhero/xmtools/drums/internal/measure"
	"drumhero/xmtools/drums/internal/model"
	"drumhero/xmtools/timeline"
)

const (
	// A voice longer than longestSlice is taken to play on through its loop.
	longestSlice = 400 * time.Millisecond
	// sliceProof is how sure a slice must be to leave the backing.
	sliceProof = 0.6
	// mostSlices bounds the work for one song.
	mostSlices = 64
)

// findSlices looks for single strokes cut from drum loops. A sample that is started at several
// points holds several drums, so it is a Loop whatever its usual slice sounds like.
func findSlices(m *model.Model, survey *measure.Survey, measured []measure.Sound, sounds []Sound) {
	song := survey.Song
	var company *measure.Company
	var guesses []measure.Guess
	budget := mostSlices
	for i := range sounds {
		s := &sounds[i]
		if s.Role != Loop && (s.Role == Melodic || !measured[i].Shape.Sliced) {
			continue
		}
		if company == nil {
			company, guesses = m.Company(song, measured)
		}
		starts := shortVoices(song, s.Voices)
		found := map[timeline.VoiceID]Role{}
		var mixed float64 // the confidence of the surest slice that is another drum
		for _, offset := range slices.Sorted(maps.Keys(starts)) {
			if budget--; budget < 0 {
				break
			}
			heard := survey.Measure(starts[offset])
			role, _, confidence := decide(m.Chances(company.Features(&heard, guesses[i])), &heard)
			if !role.Kit() || confidence < sliceProof || heard.Shape.Strokes > 1 {
				continue
			}
			if role.Class() != s.Role.Class() && len(starts) > 1 {
				mixed = max(mixed, confidence)
			}
			for _, id := range heard.Voices {
				if measure.Length(song, &song.Voices[id]) <= measure.Length(song, &song.Voices[heard.Typical])*5/4 {
					found[id] = role
				}
			}
		}
		if s.Role != Loop && mixed > 0 && 2*len(found) > len(s.Voices) {
			s.Role, s.Confidence = Loop, mixed
		}
		if s.Role == Loop {
			s.Uses = found
		}
	}
}

// shortVoices groups the voices that may be single strokes by where in the sample they start.
func shortVoices(song *timeline.Song, voices []timeline.VoiceID) map[int32][]timeline.VoiceID {
	starts := map[int32][]timeline.VoiceID{}
	for _, id := range voices {
		if v := &song.Voices[id]; measure.Length(song, v) <= longestSlice {
			starts[v.Offset] = append(starts[v.Offset], id)
		}
	}
	return starts
}
