package export

import (
	"io"

	"drumhero/game/chart"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/internal/work"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// Rate is that of every exported WAV file.
const Rate mix.Rate = 48000

// Stem is a side of the split between a chart and the rest of its song.
type Stem string

// The stems.
const (
	Full    Stem = "full"
	Backing Stem = "backing"
	Drums   Stem = "drums"
)

// Sound says what of a song goes into a WAV file. The zero Sound is all of it, in 16 bits.
type Sound struct {
	Stem Stem
	// Format mix.Float32 is plain linear, so that the stems add up. mix.PCM16 is levelled and limited, as in the game.
	Format mix.Format
}

// Song writes a song at a speed. The chart that options choose is made only if the stem needs it.
func (s Sound) Song(w io.Writer, sg *song.Song, options chart.Options, speed float64, progress work.Progress) error {
	cut := mix.Selection{To: sg.Seq.Duration(), Speed: speed, Onsets: sg.Onsets}
	if speed != 1 {
		cut.Treatment = sg.Treatment
	}
	switch s.Stem {
	case Backing:
		cut.Pieces, cut.Treatment = chart.CoverOf(sg.Chart(options).Notes).Rests(), sg.Treatment
	case Drums:
		cut.Pieces = chart.CoverOf(sg.Chart(options).Notes)
		cut.Treatment = func(id timeline.VoiceID) mix.Treatment {
			if cut.Pieces[id] == nil {
				return mix.Omitted
			}
			return sg.Treatment(id)
		}
	default:
	}
	passage := sg.Bank.Passage(cut, Rate)
	stream := mix.Sound{Kind: mix.Backing, Bank: sg.Bank, Passage: passage}.Stream(Rate)
	gain := float32(1)
	if s.Format == mix.PCM16 {
		gain = sg.Bank.Level()
	}
	return s.write(w, passage.Frames()+passage.Tail(), gain, func(out []float32) { stream.Render(out) }, progress)
}

// Take writes a song with a take in place of the part that it plays, as far as the take went.
func (s Sound) Take(w io.Writer, sg *song.Song, t *take.Take, progress work.Progress) error {
	if err := t.Fits(sg); err != nil {
		return err
	}
	without := map[Stem][]mix.Bus{Backing: {mix.Player}, Drums: {mix.Music}}[s.Stem]
	offline := round.NewOffline(round.Replay(sg, t), Rate, without...)
	gain := float32(1)
	if s.Format == mix.Float32 {
		gain /= sg.Bank.Level()
	}
	return s.write(w, offline.Frames()+Rate.Frames(mix.SongTail, 1), gain, offline.Render, progress)
}

func (s Sound) write(w io.Writer, frames mix.Frame, gain float32, render func([]float32), progress work.Progress) error {
	var done int
	var limiter mix.Limiter
	return mix.WriteWAV(progress.Writer(w), Rate, frames, s.Format, func(out []float32) {
		_ = progress.Step(done, int(frames)) // If the work is to stop, the next write fails.
		done += len(out) / 2
		render(out)
		if gain != 1 {
			for i := range out {
				out[i] *= gain
			}
		}
		if s.Format == mix.PCM16 {
			limiter.Process(out)
		}
	})
}
