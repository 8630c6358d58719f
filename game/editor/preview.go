package editor

import (
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/edit"
	"drumhero/game/kit"
	"drumhero/game/song"
	"drumhero/game/voicer"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// Preview plays what a grid shows: its notes on the song's usual drums, over the music with none of its own.
// Any goroutine may call its methods.
type Preview struct {
	// song is nil for an exercise, which is played to a click.
	song  *song.Song
	drums *voicer.Instrument
	// rests is what is left of the voices that the song's drum part owns.
	rests map[timeline.VoiceID][]timeline.Piece
}

// NewPreview readies the sound of a song, or with nil that of a new exercise. It is slow.
func NewPreview(s *song.Song) *Preview {
	if s == nil || s.Exercise() != nil {
		return &Preview{drums: voicer.JamInstrument(song.Metronome(song.FastestMetronome), chart.Drums)}
	}
	own := s.Chart(voicer.JamOptions(chart.Drums))
	rests := chart.CoverOf(own.Notes, own.LeftOut).Rests()
	return &Preview{song: s, drums: voicer.JamInstrument(s, chart.Drums), rests: rests}
}

func (p *Preview) stroke(lane chart.Lane, m edit.Marks) (mix.Sound, float32) {
	g := kit.Strike(lane, m.Open)
	g.Velocity = m.Velocity()
	return p.drums.Sound(g)
}

// Strike sounds one note at once.
func (p *Preview) Strike(out audio.Output, lane chart.Lane, m edit.Marks) {
	sound, gain := p.stroke(lane, m)
	out.Do(mix.Command{Bus: mix.PlayerBus, Gain: gain, Sound: sound})
}

// Ready returns the excerpt that Play needs for a bar. It may be slow.
func (p *Preview) Ready(out audio.Output, bar Bar) *audio.Excerpt {
	out.Prepare(p.drums.StraySounds())
	if p.song == nil {
		return audio.NewSilence(out, bar.From, bar.To)
	}
	cut := mix.Selection{From: max(bar.From, 0), To: min(bar.To, p.song.Seq.Duration()), Pieces: p.rests}
	return audio.NewExcerpt(out, p.song.Bank, cut)
}

// Play starts a bar's excerpt, with its notes.
func (p *Preview) Play(e *audio.Excerpt, bar Bar, now time.Time) {
	const graceLead = 25 * time.Millisecond
	e.Play(now)
	for _, n := range bar.Span().Notes {
		for grace := range time.Duration(n.Grace) {
			sound, gain := p.stroke(n.Lane, edit.Marks{Dynamic: chart.Ghost})
			e.Strike(n.Time-(grace+1)*graceLead, sound, gain)
		}
		sound, gain := p.stroke(n.Lane, edit.MarksOf(&n))
		e.Strike(n.Time, sound, gain)
	}
	for i, beat := range bar.Beats {
		if p.song == nil {
			e.Click(beat.start, song.BuiltIn().Click(i == 0))
		}
	}
}
