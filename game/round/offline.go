package round

import (
	"maps"
	"slices"
	"time"

	"drumhero/game/audio"
	"drumhero/game/voicer"
	"drumhero/internal/work"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// Offline is a round of scripted seats that is rendered instead of heard, with no count-in.
// It is levelled as in the game, but not limited.
type Offline struct {
	round *Round
	out   *audio.Virtual
}

// startOffline starts a round whose first frame is its music's, and whose commands go to a sink.
func startOffline(c Config, out *audio.Virtual, sink voicer.Sink) *Round {
	c.Output = out
	r := New(c)
	from, speed := r.config.start(), r.config.Speed
	r.scheduler.Lock()
	defer r.scheduler.Unlock()
	r.begin(out.Now(), timeMap{out: out, sink: sink, speed: speed, from: from, origin: -out.Rate().Frames(from, speed)})
	return r
}

// withoutBuses is a sink that starts nothing on some buses.
type withoutBuses struct {
	voicer.Sink
	buses []mix.Bus
}

func (w withoutBuses) Do(c mix.Command) mix.Frame {
	if c.Op == mix.Start && slices.Contains(w.buses, c.Bus) {
		return c.At
	}
	return w.Sink.Do(c)
}

// NewOffline starts a round on a mixer of its own. The configuration's Output is not used.
// The buses in without are left out of the sound.
func NewOffline(c Config, rate mix.Rate, without ...mix.Bus) *Offline {
	out := audio.NewVirtual(rate)
	return &Offline{round: startOffline(c, out, withoutBuses{out, without}), out: out}
}

// Frames returns the length of the sound, up to the round's end.
func (o *Offline) Frames() mix.Frame { return o.round.FrameOf(o.round.config.end()) }

// Render fills out with the next frames, as interleaved stereo.
func (o *Offline) Render(out []float32) {
	block := 2 * int(o.out.Rate().Frames(audio.LookAhead/4, 1))
	for len(out) > 0 {
		n := min(block, len(out))
		o.round.Advance(o.out.Now())
		o.out.Mix(out[:n])
		out = out[n:]
	}
}

// Transcript is what a round of scripted seats sounds, note by note.
type Transcript struct {
	// Config has its defaults filled in.
	Config Config
	// Commands sound all of the voices that are Apart, and nothing else of the music, and no click.
	// Frame zero is the start of the span.
	Commands []mix.Command
	// Apart reports whether a voice belongs to a seat's part, wholly or in pieces.
	Apart func(timeline.VoiceID) bool
}

// transcriber is a sink that keeps a transcript's commands, and plays nothing.
type transcriber struct {
	rate     mix.Rate
	commands []mix.Command
}

func (t *transcriber) Rate() mix.Rate { return t.rate }

func (t *transcriber) Do(c mix.Command) mix.Frame {
	if c.Sound.Kind != mix.Backing && c.Bus != mix.ClickBus {
		t.commands = append(t.commands, c)
	}
	return c.At
}

// Transcribe runs a round of scripted seats to its end, and returns what it sounded.
func Transcribe(c Config, rate mix.Rate, progress work.Progress) (Transcript, error) {
	const step = audio.LookAhead / 2
	out, sink := audio.NewVirtual(rate), &transcriber{rate: rate}
	r := startOffline(c, out, sink)
	steps := int(r.config.inReal(r.config.closes()-r.config.start())/step) + 1
	for i := range steps {
		if err := progress.Step(i, steps); err != nil {
			return Transcript{}, err
		}
		r.Advance(out.Instant(time.Duration(i) * step))
	}
	r.scheduler.backing.startRests(r.transport.Load())
	origin, rests := r.FrameOf(r.config.Span.From), r.scheduler.backing.rests
	for i := range sink.commands {
		sink.commands[i].At -= origin
	}
	apart := func(id timeline.VoiceID) bool {
		_, taken := rests[id]
		return taken
	}
	return Transcript{Config: r.config, Commands: sink.commands, Apart: apart}, nil
}

// startRests starts, each by itself, the pieces that no note owns of the voices that notes have taken.
// In play they are part of the passages.
func (b *backing) startRests(tr *transport) {
	s, span := b.config.Song, b.config.Span
	for _, voice := range slices.Sorted(maps.Keys(b.rests)) {
		isLoop := tr.players[0].treatment(voice) == mix.Recut
		var cuts []time.Duration
		if isLoop {
			// A drum loop is cut at each stroke, to keep time at any speed, and where the span begins and ends.
			start := s.Seq.StartOf(timeline.Piece{Voice: voice})
			cuts = append(s.Onsets(voice), span.From-start, span.To-start)
			slices.Sort(cuts)
			cuts = slices.Compact(cuts)
		}
		for _, rest := range b.rests[voice] {
			for piece := range rest.Split(cuts) {
				b.startPiece(tr, piece, isLoop)
			}
		}
	}
}

// startPiece starts a piece in each pass, if it begins within the span.
func (b *backing) startPiece(tr *transport, piece timeline.Piece, isSlice bool) {
	s, span := b.config.Song, b.config.Span
	place := s.Seq.StartOf(piece)
	if place < span.From || place >= span.To {
		return
	}
	sound := mix.Sound{Bank: s.Bank, Voice: piece.Voice, Speed: b.config.Speed}
	sound.From, sound.To, sound.Recut = piece.From, piece.To, isSlice
	for t := place; t < b.config.end(); t += span.Period() {
		effects, _ := tr.effects.at(t)
		if effects.Plays(s.Seq.Voices[piece.Voice].Sound.Instrument) {
			tr.times.sink.Do(mix.Command{At: tr.times.frameOf(t), Bus: mix.MusicBus, Gain: s.Bank.Level(), Sound: sound})
		}
	}
}
