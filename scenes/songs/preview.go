package songs

import (
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/song"
	"drumhero/scenes/shell"
	"drumhero/xmtools/mix"
)

// A preview plays a song, or one of its sounds, while a menu is open. The zero preview is silent.
type preview struct {
	output audio.Output
	id     mix.ID
	// from and to are the stretch of the song, which began when the output's clock read began.
	from, to, began time.Duration
}

const (
	previewLength = 45 * time.Second
	previewFade   = 60 * time.Millisecond
)

// An excerpt is a stretch of a song that is ready to be previewed, once.
type excerpt struct {
	song     *song.Song
	output   audio.Output
	from, to time.Duration
	passage  *mix.Passage
	level    float32
}

// newExcerpt is slow, and any goroutine may call it.
func newExcerpt(a *shell.App, s *song.Song, from time.Duration) excerpt {
	e := excerpt{song: s, output: a.Rig.Output(), from: from, to: min(from+previewLength, s.Seq.Duration()), level: s.Bank.Level()}
	e.passage = s.Bank.Passage(mix.Cut{From: e.from, To: e.to}, e.output.Rate())
	return e
}

// play starts an excerpt in place of whatever was playing, with a click on the beats of grid if it has any.
func (p *preview) play(a *shell.App, e excerpt, grid chart.Grid) {
	p.stop()
	rate := e.output.Rate()
	*p = preview{e.output, mix.NewID(), e.from, e.to, e.output.Clock(a.Now()) + e.output.Lead()}
	frameOf := func(t time.Duration) mix.Frame {
		return rate.Frames(p.began, 1) + rate.Frames(t, 1) - rate.Frames(e.from, 1)
	}
	p.output.Do(mix.Command{At: frameOf(e.from), ID: p.id, Bus: mix.Music, Gain: e.level, Sound: mix.Sound{Kind: mix.Backing, Passage: e.passage}})
	if e.to < e.song.Seq.Duration() {
		const fadeOut = 2 * time.Second
		p.output.Do(mix.Command{Op: mix.SetGain, At: frameOf(e.to - fadeOut), ID: p.id, Fade: fadeOut})
	}
	for _, bar := range grid.Bars {
		for beat, at := range grid.Beats[bar.First:][:bar.Beats] {
			if at >= e.from && at < e.to {
				p.output.Do(mix.Command{At: frameOf(at), ID: p.id, Bus: mix.Click, Gain: 1, Sound: song.BuiltIn().Click(beat == 0)})
			}
		}
	}
}

// sound plays one sound in place of whatever was playing.
func (p *preview) sound(a *shell.App, sound mix.Sound, gain float32) {
	p.stop()
	*p = preview{output: a.Rig.Output(), id: mix.NewID()}
	p.output.Do(mix.Command{ID: p.id, Bus: mix.Music, Gain: gain, Sound: sound})
}

func (p *preview) stop() {
	if p.output != nil {
		p.output.Do(mix.Command{Op: mix.Choke, ID: p.id, Fade: previewFade})
	}
	*p = preview{}
}

// position returns the time in the song that is being heard, if one is.
func (p *preview) position(now time.Time) (time.Duration, bool) {
	if p.to == 0 {
		return 0, false
	}
	at := p.from + max(p.output.Clock(now)-p.began, 0)
	return at, at < p.to
}
