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

// Rate is the sample rate of every exported WAV file.
const Rate mix.Rate = 48000

// Stem is a side of the split between a chart and the rest of its song.
type Stem string

// The stems.
const (
	Full    Stem = "full"
	Backing Stem = "backing"
	Drums   Stem = "drums"
)

// Mixdown says what of a song goes into a WAV file. The zero Mixdown is all of it, in 16 bits.
type Mixdown struct {
	Stem Stem
	// mix.Float32 is plain linear, so that the stems add up. mix.PCM16 is levelled and limited, as in the game.
	Encoding mix.Encoding
}

// Song writes a song at a speed. The chart that options choose is made only if the stem needs it.
func (m Mixdown) Song(w io.Writer, s *song.Song, options chart.Options, speed float64, progress work.Progress) error {
	cut := mix.Selection{To: s.Seq.Duration(), Speed: speed, Onsets: s.Onsets}
	if speed != 1 {
		cut.Treatment = s.Treatment
	}
	switch m.Stem {
	case Backing:
		cut.Pieces, cut.Treatment = chart.CoverOf(s.Chart(options).Notes).Rests(), s.Treatment
	case Drums:
		cut.Pieces = chart.CoverOf(s.Chart(options).Notes)
		cut.Treatment = func(id timeline.VoiceID) mix.Treatment {
			if cut.Pieces[id] == nil {
				return mix.Omitted
			}
			return s.Treatment(id)
		}
	default:
	}
	passage := s.Bank.Passage(cut, Rate)
	stream := mix.Sound{Kind: mix.Backing, Bank: s.Bank, Passage: passage}.Stream(Rate)
	gain := float32(1)
	if m.Encoding == mix.PCM16 {
		gain = s.Bank.Level()
	}
	return m.write(w, passage.Frames()+passage.Tail(), gain, func(out []float32) { stream.Render(out) }, progress)
}

// Take writes a song with a take in place of the part that it plays, as far as the take went.
func (m Mixdown) Take(w io.Writer, s *song.Song, t *take.Take, progress work.Progress) error {
	if err := t.Fits(s); err != nil {
		return err
	}
	without := map[Stem][]mix.Bus{Backing: {mix.PlayerBus}, Drums: {mix.MusicBus}}[m.Stem]
	offline := round.NewOffline(round.Replay(s, t), Rate, without...)
	gain := float32(1)
	if m.Encoding == mix.Float32 {
		gain /= s.Bank.Level()
	}
	var tags []mix.Tag
	if player := playerOf(&t.Header); player != "" {
		tags = []mix.Tag{{ID: mix.TitleTag, Text: s.Title}, {ID: mix.ArtistTag, Text: player}}
	}
	return m.write(w, offline.Frames()+Rate.Frames(mix.SongTail, 1), gain, offline.Render, progress, tags...)
}

func (m Mixdown) write(
	w io.Writer, frames mix.Frame, gain float32, render func([]float32), progress work.Progress, tags ...mix.Tag,
) error {
	var done int
	var limiter mix.Limiter
	return mix.WriteWAV(progress.Writer(w), Rate, frames, m.Encoding, func(out []float32) {
		_ = progress.Step(done, int(frames)) // If the work is to stop, the next write fails.
		done += len(out) / 2
		render(out)
		if gain != 1 {
			for i := range out {
				out[i] *= gain
			}
		}
		if m.Encoding == mix.PCM16 {
			limiter.Process(out)
		}
	}, tags...)
}
