package export

import (
	"bytes"
	"errors"
	"io"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/song"
	"drumhero/internal/check"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm/xmtest"
)

// WriteWAV mixes the performance as the game would, to compare with its other renderings.
func (p Performance) WriteWAV(w io.Writer) error {
	p = p.complete()
	mixer, pass := mix.New(Rate), 0
	for _, command := range p.Commands {
		mixer.Do(command)
	}
	passStart := func() mix.Frame { return Rate.Frames(time.Duration(pass)*p.Span.Period(), p.Speed) }
	return Mixdown{}.write(w, Rate.Frames(p.Length, 1), 1, func(out []float32) {
		end := mixer.Now() + mix.Frame(len(out)/2)
		for ; p.Song != nil && p.Span.HasPass(pass) && passStart() < end; pass++ {
			mixer.Do(mix.Command{At: passStart(), Gain: p.Song.Bank.Level(), Sound: p.passage()})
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

// The mixer and the XM export each read commands in their own way, and must agree on what they mean.
func TestCommandsMeanInAnXMWhatTheyMeanToTheMixer(t *testing.T) {
	s := songOf(t, xmtest.Module(xmtest.Beat("x..............."), xmtest.Tone()))
	tone, key := mix.Sound{Bank: s.Bank, Speed: 1}, s.Keyboard(chart.PartOf(0)).Sound(60)
	at := func(row int) mix.Frame { return Rate.Frames(time.Duration(row)*120*ms, 1) }
	start := func(row int, id mix.ID, sound mix.Sound) mix.Command {
		return mix.Command{At: at(row), ID: id, Gain: 0.5, Sound: sound}
	}
	end := func(op mix.Op, row int, id mix.ID) mix.Command { return mix.Command{Op: op, At: at(row), ID: id} }
	for name, commands := range map[string][]mix.Command{
		"a choke ends all under its ID":  {start(1, 1, tone), start(2, 1, key), end(mix.Choke, 6, 1)},
		"a choke spares other IDs":       {start(1, 1, tone), end(mix.Choke, 4, 2)},
		"no ID is never choked":          {start(1, 0, tone), end(mix.Choke, 4, 0)},
		"a choke cancels a later start":  {start(1, 2, tone), start(8, 1, key), end(mix.Choke, 4, 1)},
		"an ID is used after its choke":  {start(1, 1, tone), end(mix.Choke, 4, 1), start(8, 1, tone)},
		"a release lifts a key":          {start(1, 1, key), end(mix.Release, 6, 1)},
		"a release spares a later start": {start(8, 1, key), end(mix.Release, 4, 1)},
		"a release spares a drum":        {start(1, 1, tone), end(mix.Release, 6, 1)},
	} {
		p := Performance{Song: s, Length: s.Seq.Duration(), Commands: commands, Omit: func(timeline.VoiceID) bool { return true }}
		var wav, module bytes.Buffer
		check.OK(t, errors.Join(p.WriteWAV(&wav), p.WriteXM(&module, nil)))
		written, err := song.Load("commands.xm", module.Bytes(), nil)
		check.OK(t, err)
		want := pcmOf(wav.Bytes())
		for i := range want {
			want[i] /= s.Bank.Level()
		}
		if off := difference(heard(written, len(want)), want); !(off < 0.08) {
			t.Errorf("%s: the XM is %.2f off", name, off)
		}
	}
}
