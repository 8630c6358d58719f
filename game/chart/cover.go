package chart

import (
	"cmp"
	"slices"
	"time"

	"drumhero/xmtools/timeline"
)

// Cover holds, for each voice that some notes touch, the pieces of it that they own. A voice's
// pieces are in order, and those that meet are joined.
type Cover map[timeline.VoiceID][]timeline.Piece

// CoverOf returns what some lists of notes own between them.
func CoverOf(lists ...[]Note) Cover {
	cover := Cover{}
	for _, notes := range lists {
		for i := range notes {
			for _, piece := range notes[i].Pieces {
				cover[piece.Voice] = append(cover[piece.Voice], piece)
			}
		}
	}
	for voice, pieces := range cover {
		if len(pieces) > 1 {
			cover[voice] = joined(pieces)
		}
	}
	return cover
}

// joined sorts pieces of one voice, and makes one of any that meet or overlap.
func joined(pieces []timeline.Piece) []timeline.Piece {
	slices.SortFunc(pieces, func(a, b timeline.Piece) int { return cmp.Compare(a.From, b.From) })
	kept := pieces[:1]
	for _, piece := range pieces[1:] {
		switch last := &kept[len(kept)-1]; {
		case last.To == 0:
		case piece.From > last.To:
			kept = append(kept, piece)
		case piece.To == 0 || piece.To > last.To:
			last.To = piece.To
		}
	}
	return kept
}

// Rest returns the pieces of a voice that no note owns, which the backing must play.
// That is the whole of a voice that no note touches.
func (c Cover) Rest(voice timeline.VoiceID) []timeline.Piece {
	var rest []timeline.Piece
	var from time.Duration
	for _, owned := range c[voice] {
		if owned.From > from {
			rest = append(rest, timeline.Piece{Voice: voice, From: from, To: owned.From})
		}
		if owned.To == 0 {
			return rest
		}
		from = owned.To
	}
	return append(rest, timeline.Piece{Voice: voice, From: from})
}

// Rests returns the Rest of every voice that the notes touch.
func (c Cover) Rests() map[timeline.VoiceID][]timeline.Piece {
	rests := make(map[timeline.VoiceID][]timeline.Piece, len(c))
	for voice := range c {
		rests[voice] = c.Rest(voice)
	}
	return rests
}
