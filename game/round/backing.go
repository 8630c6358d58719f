package round

import (
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// backing is all that sounds without a player: the music and the click.
type backing struct {
	config Config
	beats  beats
	// rests holds the voices that are started note by note, each with the pieces that are left for a passage.
	rests map[timeline.VoiceID][]timeline.Piece
	// shares holds, for each player and by note number less one, what the backing plays of the note.
	shares [][][]timeline.Piece
	// clicks says which of the song's beats have a click.
	clicks []bool

	// id names the music and the clicks, so that a change can cut them off.
	id mix.ID
	// musicFrom and clicksFrom are the run-on times from which each is still to be scheduled.
	musicFrom, clicksFrom time.Duration
}

func newBacking(c Config, beats beats, players []*player) backing {
	b := backing{config: c, beats: beats, shares: shareNotes(players), clicks: clickedBeats(c, beats.grid, players)}
	var notes [][]chart.Note
	for _, p := range players {
		notes = append(notes, p.chart.Notes, p.chart.LeftOut)
	}
	b.rests = chart.CoverOf(notes...).Rests()
	for i := 0; c.jam() && i < len(c.Song.Seq.Voices); i++ {
		// In a jam the whole of a melodic instrument is the player's.
		part := chart.PartOf(c.Song.Seq.Voices[i].Sound.Instrument)
		if slices.ContainsFunc(players, func(p *player) bool { return p.chart.Part == part }) {
			b.rests[timeline.VoiceID(i)] = nil
		}
	}
	return b
}

// shareNotes gives each piece to the first note that owns it, with every player's asked notes before any that
// are left out. So the backing never plays what somebody is asked for, and plays nothing twice, though two
// players have one part or two notes own one slice of a drum loop.
func shareNotes(players []*player) [][][]timeline.Piece {
	given := map[timeline.Piece]bool{}
	shares := make([][][]timeline.Piece, len(players))
	share := func(player int, notes []chart.Note) {
		for _, note := range notes {
			pieces := note.Pieces
			if slices.ContainsFunc(pieces, func(p timeline.Piece) bool { return given[p] }) {
				pieces = slices.DeleteFunc(slices.Clone(pieces), func(p timeline.Piece) bool { return given[p] })
			}
			for _, piece := range pieces {
				given[piece] = true
			}
			shares[player] = append(shares[player], pieces)
		}
	}
	for i, p := range players {
		share(i, p.chart.Notes)
	}
	for i, p := range players {
		share(i, p.chart.LeftOut)
	}
	return shares
}

// startFrom has the music and the clicks scheduled afresh from a run-on time.
func (b *backing) startFrom(t time.Duration) { b.id, b.musicFrom, b.clicksFrom = mix.NewID(), t, t }

// cueMusic schedules the music up to a run-on time. The present one is t.
func (b *backing) cueMusic(tr *transport, t, overdue, until time.Duration) {
	end := b.config.end()
	if b.musicFrom < overdue { // Music that started late would stay late, so it joins further on.
		b.musicFrom = t + b.config.inSong(tr.times.out.Lead()+tooLate)
	}
	for b.musicFrom < min(until, end) {
		b.musicFrom = b.cuePassage(tr, b.musicFrom)
	}
}

// cuePassage schedules the music from a run-on time to the end of its pass or the next change of effects,
// and returns that end.
func (b *backing) cuePassage(tr *transport, from time.Duration) time.Duration {
	span, s, times := b.config.Span, b.config.Song, tr.times
	_, place := span.Locate(from)
	effects, until := tr.effects.at(from)
	length := max(min(span.To-place, until-from, b.config.end()-from), 1)
	times.sink.Do(mix.Command{Op: mix.SetReverb, At: times.frameOf(from), Gain: float32(effects.Reverb)})
	if effects.NoMusic {
		return from + length
	}
	treatment := tr.players[0].treatment
	cut := mix.Selection{From: place, To: place + length, Speed: times.speed, Transpose: effects.Transpose, Pieces: b.rests}
	cut.Onsets = s.Onsets
	cut.Treatment = func(id timeline.VoiceID) mix.Treatment {
		if !effects.Plays(s.Seq.Voices[id].Sound.Instrument) {
			return mix.Omitted
		}
		return treatment(id)
	}
	sound := mix.Sound{Kind: mix.Backing, Bank: s.Bank, Passage: s.Bank.Passage(cut, times.sink.Rate())}
	times.sink.Do(mix.Command{At: times.frameOf(from), ID: b.id, Bus: mix.MusicBus, Gain: s.Bank.Level(), Sound: sound})
	return from + length
}

// cueNotes schedules, up to a run-on time, the notes of a seat's part that the backing plays:
// the left-out ones, each by itself so that a stroke can replace it, and the guide.
// It passes over those before overdue, and adds to soon the sounds that a stroke may need.
func (b *backing) cueNotes(tr *transport, seat int, overdue, until time.Duration, soon []mix.Sound) []mix.Sound {
	p := tr.players[seat]
	for ; ; p.cues.next++ {
		target, ok := p.targets.At(p.cues.next)
		if !ok || target.Time >= min(until, b.config.end()) {
			return soon
		}
		if target.Note == nil || target.Time < overdue {
			continue
		}
		soon = p.instrument.AppendSounds(soon, target.Note)
		start := mix.Command{At: tr.times.frameOf(target.Time), ID: mix.NewID(), Bus: mix.MusicBus, Gain: b.config.Guide}
		pieces := b.shares[seat][target.Number-1]
		if target.Duty == judge.LeftOut {
			start.Gain = 1
			p.nameLeftOut(p.cues.next, target, start.ID)
		}
		effects, _ := tr.effects.at(target.Time)
		if start.Gain > 0 && len(pieces) > 0 && effects.Plays(b.config.Song.Seq.Voices[pieces[0].Voice].Sound.Instrument) {
			p.instrument.StartNote(tr.times.sink, start, target.Note, pieces)
		}
	}
}

// nameLeftOut notes the sound that a stroke on a left-out note replaces: its own, or that of an earlier
// left-out note that owns the same pieces.
func (p *player) nameLeftOut(index int, target judge.Target, id mix.ID) {
	name := uint64(id)
	for before := index - 1; ; before-- {
		other, ok := p.targets.At(before)
		if !ok || other.Time != target.Time {
			break
		}
		if other.Duty == judge.LeftOut && slices.Equal(other.Note.Pieces, target.Note.Pieces) {
			name = p.leftOutID(before).Load()
		}
	}
	p.leftOutID(index).Store(name)
}
