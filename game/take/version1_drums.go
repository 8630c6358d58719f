package take

import (
	"cmp"
	"math"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/song"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/timeline"
)

// This file finds the sounds of the drum notes in a take of version 1, which has only their times and lanes.
// Today's chart is a hint and no more, as the finder may have changed its mind about a sample since.

// oneStroke is how far apart two voices could start and still be layers of one note in release 0.1.0.
const oneStroke = 30 * time.Millisecond

// findDrumSounds gives notes their voices. It returns a copy of today's chart in which all its other notes are
// left out, and whose usual sounds are those of the notes.
func findDrumSounds(notes []chart.Note, s *song.Song, options chart.Options) *chart.Chart {
	// A role may have been corrected before the take or after it.
	uncorrected := s.Corrected(song.Corrections{})
	if agreement(notes, uncorrected.Chart(options)) > agreement(notes, s.Chart(options)) {
		s = uncorrected
	}
	rest := *s.Chart(options)
	m := newDrumMatcher(s, &rest)
	m.giveMainVoices(notes)
	m.giveLayers(notes)
	rest.Notes, rest.LeftOut = nil, m.unclaimed()
	m.mendUsualSounds(&rest, notes)
	return &rest
}

// agreement counts the notes that a chart has at the same time and in the same lane.
func agreement(notes []chart.Note, c *chart.Chart) (count int) {
	all := allNotes(c)
	for _, note := range notes {
		if nearestNote(all, note.Time, sameTime, func(i int) bool { return all[i].Lane == note.Lane }) >= 0 {
			count++
		}
	}
	return count
}

// drumMatcher shares a song's voices among a take's notes.
type drumMatcher struct {
	song *song.Song
	// today holds today's notes without their slices, as release 0.1.0 charted only whole voices.
	// noteOf gives the one that has a voice.
	today   []chart.Note
	noteOf  map[timeline.VoiceID]*chart.Note
	claimed map[timeline.VoiceID]bool
}

func newDrumMatcher(s *song.Song, today *chart.Chart) *drumMatcher {
	m := &drumMatcher{
		song: s, today: allNotes(today), noteOf: map[timeline.VoiceID]*chart.Note{}, claimed: map[timeline.VoiceID]bool{},
	}
	for i := range m.today {
		note := &m.today[i]
		note.Pieces = slices.DeleteFunc(slices.Clone(note.Pieces), func(p timeline.Piece) bool { return p.From+p.To > 0 })
		for _, piece := range note.Pieces {
			m.noteOf[piece.Voice] = note
		}
	}
	return m
}

func (m *drumMatcher) soundOf(voice timeline.VoiceID) timeline.SoundID {
	return m.song.Seq.Voices[voice].Sound
}

// giveMainVoices gives each note one of the voices that start with it, the likeliest pairs first. A sample is the
// likelier for a lane the more of its voices fall on that lane's notes, and the more it sounds like that drum.
func (m *drumMatcher) giveMainVoices(notes []chart.Note) {
	type pair struct {
		note   *chart.Note
		voice  timeline.VoiceID
		weight float64
	}
	type use struct {
		sound timeline.SoundID
		lane  chart.Lane
	}
	if len(notes) == 0 {
		return
	}
	seq := m.song.Seq
	var pairs []pair
	index, together := indexVoices(seq), map[use]float64{}
	for i, note := range notes {
		for _, voice := range index.starting(note.Time-sameTime, note.Time+oneStroke) {
			pairs = append(pairs, pair{note: &notes[i], voice: voice})
			together[use{m.soundOf(voice), note.Lane}]++
		}
	}
	played := map[timeline.SoundID]float64{}
	for _, v := range seq.Voices {
		if start := seq.Times[v.Start]; start >= notes[0].Time-sameTime && start <= notes[len(notes)-1].Time+oneStroke {
			played[v.Sound]++
		}
	}
	for i, p := range pairs {
		sound := m.soundOf(p.voice)
		count := together[use{sound, p.note.Lane}]
		pairs[i].weight = math.Sqrt(count) * count / played[sound] * m.likeness(p.voice, p.note.Lane)
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.weight, a.weight) })
	for _, p := range pairs {
		if p.note.Pieces == nil {
			m.give(p.note, p.voice)
		}
	}
}

// likeness weighs what today's finder and chart make of a voice against a lane.
func (m *drumMatcher) likeness(voice timeline.VoiceID, lane chart.Lane) float64 {
	today := m.noteOf[voice]
	switch role := m.song.Role(voice); {
	case today != nil && today.Lane == lane:
		return 8
	case today != nil && (today.Lane.Tom() && lane.Tom() || today.Lane.KeepsTime() && lane.KeepsTime()):
		return 4
	case role != drums.Melodic && role != drums.Loop:
		return 2
	}
	return 1
}

func (m *drumMatcher) give(note *chart.Note, voice timeline.VoiceID) {
	if !m.claimed[voice] {
		m.claimed[voice] = true
		note.Pieces = append(note.Pieces, timeline.Piece{Voice: voice})
	}
}

// giveLayers adds the voices that today's chart plays together with each note's main one.
func (m *drumMatcher) giveLayers(notes []chart.Note) {
	for i := range notes {
		note := &notes[i]
		if note.Pieces == nil {
			continue
		}
		main := note.Pieces[0].Voice
		note.Open = note.Lane == chart.HiHat && m.song.Role(main) == drums.OpenHat
		today := m.noteOf[main]
		if today == nil { // It may be a flam's grace note, whose main stroke was a layer of it.
			next := nearestNote(m.today, note.Time, oneStroke, func(j int) bool { return m.today[j].Lane == note.Lane })
			if next < 0 {
				continue
			}
			today = &m.today[next]
		}
		note.Open, note.Dynamic = note.Lane == chart.HiHat && today.Open, today.Dynamic
		for _, piece := range today.Pieces {
			if m.song.Seq.StartOf(piece) >= note.Time-sameTime {
				m.give(note, piece.Voice)
			}
		}
	}
}

// unclaimed returns what is left of today's notes.
func (m *drumMatcher) unclaimed() (notes []chart.Note) {
	for _, note := range m.today {
		note.Pieces = slices.DeleteFunc(note.Pieces, func(p timeline.Piece) bool { return m.claimed[p.Voice] })
		if len(note.Pieces) > 0 {
			notes = append(notes, note)
		}
	}
	return notes
}

// mendUsualSounds gives a lane the sound of one of its notes, where today's is a sample that none of them plays.
func (m *drumMatcher) mendUsualSounds(c *chart.Chart, notes []chart.Note) {
	for lane := range chart.NumLanes {
		usual := &c.Usual[lane]
		own := slices.DeleteFunc(slices.Clone(notes), func(n chart.Note) bool {
			return n.Lane != lane || n.Open || n.Pieces == nil
		})
		playsUsual := func(n chart.Note) bool {
			return slices.ContainsFunc(n.Pieces, func(p timeline.Piece) bool {
				return m.soundOf(p.Voice) == m.soundOf(usual.Voice)
			})
		}
		if len(own) > 0 && (usual.Velocity == 0 || !slices.ContainsFunc(own, playsUsual)) {
			middle := own[len(own)/2]
			*usual = chart.Usual{Piece: middle.Pieces[0], Velocity: middle.Velocity}
		}
	}
}
