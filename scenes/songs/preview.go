package songs

import (
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/song"
	"drumhero/scenes/shell"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// A preview plays a song, or one of its sounds, while a menu is open. The zero preview is silent.
type preview struct {
	excerpt *audio.Excerpt
	// output is playing a single sound, if it is not nil.
	output  audio.Output
	soundID mix.ID
}

const (
	previewLength = 45 * time.Second
	previewFade   = 2 * time.Second
	soundFade     = 60 * time.Millisecond
)

// newExcerpt readies a song for a preview, from a time on. treatment may be nil. It is slow, and any goroutine may
// call it.
func newExcerpt(
	a *shell.App, s *song.Song, from time.Duration, treatment func(timeline.VoiceID) mix.Treatment,
) *audio.Excerpt {
	cut := mix.Selection{From: from, To: min(from+previewLength, s.Seq.Duration()), Treatment: treatment}
	return audio.NewExcerpt(a.Rig.Output(), s.Bank, cut)
}

// play starts an excerpt in place of whatever was playing, with a click on the beats of grid if it has any.
func (p *preview) play(a *shell.App, e *audio.Excerpt, grid chart.Grid) {
	p.stop()
	p.excerpt = e
	e.Play(a.Now())
	if e.To-e.From == previewLength { // The song goes on after it.
		e.FadeOut(previewFade)
	}
	for _, bar := range grid.Bars {
		for beat, at := range grid.Beats[bar.First:][:bar.Beats] {
			e.Click(at, song.BuiltIn().Click(beat == 0))
		}
	}
}

// sound plays one sound in place of whatever was playing.
func (p *preview) sound(a *shell.App, sound mix.Sound, gain float32) {
	p.stop()
	p.output, p.soundID = a.Rig.Output(), mix.NewID()
	p.output.Do(mix.Command{ID: p.soundID, Bus: mix.MusicBus, Gain: gain, Sound: sound})
}

func (p *preview) stop() {
	if p.excerpt != nil {
		p.excerpt.Stop()
	}
	if p.output != nil {
		p.output.Do(mix.Command{Op: mix.Choke, ID: p.soundID, Fade: soundFade})
	}
	*p = preview{}
}

// position returns the time in the song that is being heard, if one is.
func (p *preview) position(now time.Time) (time.Duration, bool) {
	if p.excerpt == nil {
		return 0, false
	}
	at := p.excerpt.Place(now)
	return at, at < p.excerpt.To
}
