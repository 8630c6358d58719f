package take

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"drumhero/xmtools/timeline"
)

// sameTime is how far a voice or a note may have moved and still be the same one.
const sameTime = 2 * time.Millisecond

// voiceIndex finds a song's voices by when they start. The zero voiceIndex finds none.
type voiceIndex struct {
	song   *timeline.Song
	byTime []timeline.VoiceID
}

func indexVoices(s *timeline.Song) voiceIndex {
	index := voiceIndex{song: s, byTime: make([]timeline.VoiceID, len(s.Voices))}
	for id := range index.byTime {
		index.byTime[id] = timeline.VoiceID(id)
	}
	slices.SortStableFunc(index.byTime, func(a, b timeline.VoiceID) int {
		return cmp.Compare(s.Voices[a].Start, s.Voices[b].Start)
	})
	return index
}

// describe returns the name of a whole voice, short of its Twin.
func (index voiceIndex) describe(id timeline.VoiceID) PieceRef {
	v := &index.song.Voices[id]
	return PieceRef{Start: index.song.Times[v.Start], Instrument: v.Sound.Instrument, Key: v.Key, Channel: v.Channel}
}

// starting returns the voices that start from one time to another, both included.
func (index voiceIndex) starting(from, to time.Duration) []timeline.VoiceID {
	firstFrom := func(t time.Duration) int {
		return sort.Search(len(index.byTime), func(i int) bool { return index.describe(index.byTime[i]).Start >= t })
	}
	return index.byTime[firstFrom(from):firstFrom(to+1)]
}

// startsAt reports whether any voice starts at exactly a time.
func (index voiceIndex) startsAt(t time.Duration) bool {
	const rounding = time.Microsecond
	return len(index.starting(t-rounding, t+rounding)) > 0
}

// alike returns the voices that a name could stand for. Where none is on its channel, as after an edit
// of the song, those on other channels serve.
func (index voiceIndex) alike(name PieceRef) []timeline.VoiceID {
	var same, moved []timeline.VoiceID
	for _, id := range index.starting(name.Start-sameTime, name.Start+sameTime) {
		voice := index.describe(id)
		switch {
		case voice.Instrument != name.Instrument || voice.Key != name.Key:
		case voice.Channel == name.Channel:
			same = append(same, id)
		default:
			moved = append(moved, id)
		}
	}
	if len(same) == 0 {
		return moved
	}
	return same
}

func (index voiceIndex) name(piece timeline.Piece) PieceRef {
	name := index.describe(piece.Voice)
	name.Twin = slices.Index(index.alike(name), piece.Voice)
	name.From, name.To = piece.From, piece.To
	return name
}

func (index voiceIndex) find(name PieceRef) (timeline.Piece, bool) {
	voices := index.alike(name)
	if name.Twin >= len(voices) {
		return timeline.Piece{}, false
	}
	return timeline.Piece{Voice: voices[name.Twin], From: name.From, To: name.To}, true
}
