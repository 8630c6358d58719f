package export

import (
	"fmt"
	"io"
	"math"

	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/internal/work"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/ft2"
	"drumhero/xmtools/timeline"
)

// TakeXM writes a song with a take in place of the part that it plays, as far as the take went.
// Its backing has the effects that held longest, and there is no reverb.
func TakeXM(w io.Writer, s *song.Song, t *take.Take, progress work.Progress) error {
	if ft2.ModuleOf(s.Seq) == nil {
		return fmt.Errorf("only an XM or MOD song can hold a take, and this is %s: export it as WAV (.wav) or MIDI (.mid)",
			s.Seq.Source.Format())
	}
	if err := t.Fits(s); err != nil {
		return err
	}
	const replaying = 0.3
	p, err := performanceOf(s, t, progress.Between(0, replaying))
	if err != nil {
		return err
	}
	return p.WriteXM(w, progress.Between(replaying, 1))
}

// performanceOf returns what a replay of a take sounds, so that it is what the game plays.
func performanceOf(s *song.Song, t *take.Take, progress work.Progress) (Performance, error) {
	transcript, err := round.Transcribe(round.Replay(s, t), Rate, progress)
	if err != nil {
		return Performance{}, err
	}
	config := transcript.Config
	p := Performance{Song: s, Span: config.Span, Speed: config.Speed, Length: lengthOf(s, t), Commands: transcript.Commands}
	p.Player = playerOf(&t.Header)
	effects := t.UsualEffects()
	p.Omit = func(id timeline.VoiceID) bool {
		return transcript.Apart(id) || !effects.Plays(s.Seq.Voices[id].Sound.Instrument)
	}
	if effects.Transpose == 0 {
		return p, nil
	}
	return p.transposed(effects.Transpose)
}

// transposed returns the performance with the melodic samples of its backing retuned. The commands still play the
// original samples.
func (p Performance) transposed(semitones int) (Performance, error) {
	type place struct {
		tick    timeline.Tick
		channel int
	}
	written, module := p.Song, ft2.ModuleOf(p.Song.Seq).Clone()
	for _, sound := range written.Sounds() {
		if sample := &module.Instruments[sound.ID.Instrument].Samples[sound.ID.Sample]; sound.Role == drums.Melodic {
			sample.Transpose = int8(min(max(int(sample.Transpose)+semitones, math.MinInt8), math.MaxInt8))
		}
	}
	moved, err := song.FromModule(written.Track, module)
	omitted := map[place]bool{}
	for id, v := range written.Seq.Voices {
		omitted[place{v.Start, v.Channel}] = p.Omit(timeline.VoiceID(id))
	}
	p.Song, p.Omit = moved, func(id timeline.VoiceID) bool {
		return omitted[place{moved.Seq.Voices[id].Start, moved.Seq.Voices[id].Channel}]
	}
	return p, err
}
