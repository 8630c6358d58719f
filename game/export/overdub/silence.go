package overdub

import (
	"slices"

	"drumhero/internal/work"
	"drumhero/xmtools/ft2"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

// silentInstrument cuts what a channel was playing, as any note does. It loops, since
// some players start a new note on a portamento once a sample has run out.
func silentInstrument() xm.Instrument {
	const frames = 64
	sample := xm.Sample{
		Name: "Silence", PCM: make([]int16, frames), EightBit: true,
		Loop: xm.Forward, LoopEnd: frames, Pan: xm.MiddlePan,
	}
	return xm.Instrument{Name: "Silence", Samples: []xm.Sample{sample}}
}

// silence takes out the voices that are gone. One instrument number can serve several voices, and
// leave a volume or an envelope to later ones, so it plays the result and takes out whatever else has
// changed too, or was changed in translating a MOD. It returns those voices, which must be put back as sounds.
func (s *unrolled) silence(song *timeline.Song, gone []bool, progress work.Progress) ([]timeline.VoiceID, error) {
	var unwanted []timeline.Voice
	for id, v := range song.Voices {
		if gone[id] {
			unwanted = append(unwanted, v)
		}
	}
	unchanged, check := alike, false
	if ft2.ModuleOf(song).FromMOD() {
		unchanged, check = nearlyAlike, true
	} else if len(unwanted) == 0 {
		return nil, nil
	}
	silent, err := s.add(silentInstrument())
	if err != nil {
		return nil, err
	}
	var displaced []timeline.VoiceID
	for ; s.mute(unwanted, silent) || check; check = false {
		if err := progress.Check(); err != nil {
			return nil, err
		}
		played, err := s.play()
		if err != nil {
			return nil, err
		}
		unwanted = nil
		same := make([]bool, len(gone))
		for _, v := range played.Voices {
			id, found := slices.BinarySearchFunc(song.Voices, v, inOrder)
			if found && !gone[id] && unchanged(song.Voices[id], v) {
				same[id] = true
			} else if v.Sound.Instrument != int(silent)-1 {
				unwanted = append(unwanted, v)
			}
		}
		for id := range gone {
			if !gone[id] && !same[id] {
				gone[id], displaced = true, append(displaced, timeline.VoiceID(id))
			}
		}
	}
	return displaced, nil
}

// mute replaces the instrument number that each voice takes its sample from, and reports whether any changed.
func (s *unrolled) mute(voices []timeline.Voice, silent uint8) (changed bool) {
	for _, v := range voices {
		for _, r := range slices.Backward(s.rows[:v.Row+1]) {
			if c := &r.cells[v.Channel]; c.Instrument != 0 {
				changed, c.Instrument = changed || c.Instrument != silent, silent
				break
			}
		}
	}
	return changed
}

func inOrder(a, b timeline.Voice) int {
	if a.Start != b.Start {
		return int(a.Start - b.Start)
	}
	return a.Channel - b.Channel
}

func alike(a, b timeline.Voice) bool {
	return a.Sound == b.Sound && a.Offset == b.Offset && a.End == b.End && slices.Equal(a.Controls, b.Controls)
}
