package audio

import (
	"time"

	"drumhero/xmtools/mix"
)

const (
	// excerptDelay lets an excerpt be sure of its first frame.
	excerptDelay = 20 * time.Millisecond
	// excerptFade is how long an excerpt takes to stop, so that it does not click.
	excerptFade = 60 * time.Millisecond
)

// An Excerpt plays a stretch of a song once, outside any round, and knows its place in it.
// It is not safe for concurrent use.
type Excerpt struct {
	// Output is what it was made for, and From and To are the stretch, in the song's time.
	Output   Output
	From, To time.Duration
	// Gain starts at the song's level, and may be changed before Play.
	Gain float32

	passage *mix.Passage
	id      mix.ID
	// first is the output's frame on which it began.
	first mix.Frame
}

// NewExcerpt readies a stretch of a song for an output. It may be slow.
func NewExcerpt(out Output, bank *mix.Bank, cut mix.Selection) *Excerpt {
	return &Excerpt{
		Output:  out,
		From:    cut.From,
		To:      cut.To,
		passage: bank.Passage(cut, out.Rate()),
		Gain:    bank.Level(),
		id:      mix.NewID(),
	}
}

// NewSilence returns an excerpt with no music, for clicks and strokes alone.
func NewSilence(out Output, from, to time.Duration) *Excerpt {
	return &Excerpt{Output: out, From: from, To: to, id: mix.NewID()}
}

// Play starts the excerpt a moment after now. The other methods are for one that has been started.
func (e *Excerpt) Play(now time.Time) {
	at := e.Output.Rate().Frames(e.Output.Clock(now)+e.Output.Lead()+excerptDelay, 1)
	if e.passage == nil {
		e.first = at
		return
	}
	sound := mix.Sound{Kind: mix.Backing, Passage: e.passage}
	e.first = e.Output.Do(mix.Command{At: at, ID: e.id, Bus: mix.MusicBus, Gain: e.Gain, Sound: sound})
}

// Click adds a click at a time in the song, if that is within the excerpt. It stops with the excerpt.
func (e *Excerpt) Click(at time.Duration, click mix.Sound) {
	if at >= e.From && at < e.To {
		e.Output.Do(mix.Command{At: e.frameOf(at), ID: e.id, Bus: mix.ClickBus, Gain: 1, Sound: click})
	}
}

// Strike adds a drum's stroke at a time in the song. It stops with the excerpt.
func (e *Excerpt) Strike(at time.Duration, sound mix.Sound, gain float32) {
	e.Output.Do(mix.Command{At: e.frameOf(at), ID: e.id, Bus: mix.PlayerBus, Gain: gain, Sound: sound})
}

// FadeOut makes the excerpt die away over the last of its length.
func (e *Excerpt) FadeOut(length time.Duration) {
	e.Output.Do(mix.Command{Op: mix.SetGain, At: e.frameOf(e.To - length), ID: e.id, Fade: length})
}

// Stop silences the excerpt.
func (e *Excerpt) Stop() { e.Output.Do(mix.Command{Op: mix.Choke, ID: e.id, Fade: excerptFade}) }

// Place returns the time in the song that is heard at an instant. It runs on past the excerpt's end.
func (e *Excerpt) Place(now time.Time) time.Duration {
	return e.From + max(e.Output.Clock(now)-e.Output.Rate().Duration(e.first), 0)
}

func (e *Excerpt) frameOf(t time.Duration) mix.Frame {
	rate := e.Output.Rate()
	return e.first + rate.Frames(t, 1) - rate.Frames(e.From, 1)
}
