package export

import (
	"cmp"
	"io"
	"slices"
	"time"

	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// WriteWAV mixes the performance as the game would, to compare with its other renderings.
func (p Performance) WriteWAV(w io.Writer) error {
	p = p.complete()
	commands := slices.Clone(p.Commands)
	slices.SortStableFunc(commands, func(a, b mix.Command) int { return cmp.Compare(a.At, b.At) })
	mixer, pass := mix.New(Rate), 0
	passStart := func() mix.Frame { return Rate.Frames(time.Duration(pass)*p.Span.Period(), p.Speed) }
	return Mixdown{}.write(w, Rate.Frames(p.Length, 1), 1, func(out []float32) {
		end := mixer.Now() + mix.Frame(len(out)/2)
		for ; p.Song != nil && p.Span.HasPass(pass) && passStart() < end; pass++ {
			mixer.Do(mix.Command{At: passStart(), Gain: p.Song.Bank.Level(), Sound: p.passage()})
		}
		for ; len(commands) > 0 && commands[0].At < end; commands = commands[1:] {
			mixer.Do(commands[0])
		}
		mixer.Render(out)
	}, nil)
}

func (p Performance) passage() mix.Sound {
	cut := mix.Selection{From: p.Span.From, To: p.Span.To, Speed: p.Speed, Treatment: func(id timeline.VoiceID) mix.Treatment {
		if p.Omit != nil && p.Omit(id) {
			return mix.Omitted
		}
		return p.Song.Treatment(id)
	}}
	return mix.Sound{Kind: mix.Backing, Bank: p.Song.Bank, Passage: p.Song.Bank.Passage(cut, Rate)}
}
