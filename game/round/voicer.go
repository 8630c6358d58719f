package round

import (
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/game/song"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// voicer gives one player's gestures their sound.
type voicer struct {
	song    *song.Song
	builtIn *song.Kit
	chart   *chart.Chart
	speed   float64
	// level is the gain that brings this song in line with others.
	level float32

	// ringing holds each lane's latest sounds, and last of all the open hi-hat's.
	ringing [chart.NumLanes + 1]recent
	latest  [chart.NumLanes]mix.ID
	keys    keys
}

func newVoicer(s *song.Song, speed float64) voicer {
	return voicer{song: s, builtIn: song.BuiltIn(), speed: speed, level: s.Bank.Level()}
}

// of returns the voicer for one of the song's charts.
func (v voicer) of(c *chart.Chart) voicer {
	if v.chart = c; c.Keyed {
		v.keys = newKeys(v.song, c)
	}
	return v
}

// recent is a ring of sounds that may not have died away.
type recent struct {
	sounds [24]ringing
	next   int
}

type ringing struct {
	id mix.ID
	// written means that the song itself says when the sound ends.
	written bool
}

const (
	openHat = chart.NumLanes
	// builtInGain brings the built-in kit in line with a levelled song's drums.
	builtInGain = 0.7

	softest, loudest = 0.12, 6

	closeFade = 25 * time.Millisecond
	grabFade  = 70 * time.Millisecond
)

// loudness returns the gain of a stroke on a sound that is written at some velocity.
func loudness(played, written uint8) float32 {
	if played == 0 || written == 0 {
		return 1
	}
	return min(max(float32(played)/float32(written), softest), loudest)
}

// play sounds a gesture at an output frame, or at once for frame zero.
func (v *voicer) play(out audio.Output, at mix.Frame, g kit.Gesture, outcome judge.Outcome) {
	if v.chart.Keyed {
		v.keys.play(out, at, g, v.level)
		return
	}
	if g.Lane >= chart.NumLanes {
		return
	}
	switch g.Action {
	case kit.Press:
		if !outcome.Dropped {
			v.strike(out, at, g, outcome)
		}
	case kit.Pedal:
		sound, gain := v.pedal(g)
		out.Do(mix.Command{At: at, Bus: mix.Player, Gain: gain, Sound: sound})
		v.ringing[openHat].choke(out, at, closeFade, true)
	case kit.Choke:
		if g.Lane == chart.HiHat {
			v.ringing[openHat].choke(out, at, closeFade, true)
		} else {
			v.ringing[g.Lane].choke(out, at, grabFade, true)
		}
	case kit.Withdraw:
		if outcome.Dropped {
			out.Do(mix.Command{Op: mix.Choke, At: at, ID: v.latest[g.Lane]})
		}
	default:
	}
}

func (v *voicer) strike(out audio.Output, at mix.Frame, g kit.Gesture, outcome judge.Outcome) {
	start := mix.Command{At: at, ID: mix.NewID(), Bus: mix.Player}
	written, open := outcome.Landed && outcome.Target.Duty != judge.Pulse, g.Open
	if written {
		note := outcome.Target.Note
		start.Gain, open = v.level*loudness(g.Velocity, note.Velocity), note.Open
		v.startNote(out, start, note)
		written = !v.song.Borrows(v.chart)
	} else {
		start.Sound, start.Gain = v.usual(g)
		out.Do(start)
	}

	if outcome.Retaken {
		out.Do(mix.Command{Op: mix.Choke, At: at, ID: v.latest[g.Lane]})
	}
	v.latest[g.Lane] = start.ID
	group := g.Lane
	switch {
	case open:
		group = openHat
	case g.Lane == chart.HiHat && v.chart.Part == chart.Drums:
		// Between two of the song's own notes the song decides, or a perfect take would differ from it.
		v.ringing[openHat].choke(out, at, closeFade, !written)
	}
	v.ringing[group].add(ringing{start.ID, written})
}

// startNote starts every layer of a note, each as long after the first as it is written.
func (v *voicer) startNote(out audio.Output, start mix.Command, note *chart.Note) {
	if v.song.Borrows(v.chart) {
		sound, gain := v.usual(kit.Gesture{Lane: note.Lane, Open: note.Open, Velocity: note.Velocity})
		start.Sound, start.Gain = sound, start.Gain/v.level*gain
		out.Do(start)
		return
	}
	seq, rate := v.song.Seq, out.Rate()
	at := start.At
	for _, piece := range note.Pieces {
		start.Sound = v.written(piece)
		delay := rate.Frames(seq.StartOf(piece), v.speed) - rate.Frames(note.Time, v.speed)
		start.At = at + max(delay, 0)
		if began := out.Do(start); at == 0 {
			at = began
		}
	}
}

// usual returns what a stroke with no note plays, and how loud.
func (v *voicer) usual(g kit.Gesture) (mix.Sound, float32) {
	sound, velocity := v.song.LaneSound(v.chart, g.Lane, g.Open)
	return sound, v.levelOf(sound) * loudness(g.Velocity, velocity)
}

func (v *voicer) pedal(g kit.Gesture) (mix.Sound, float32) {
	return v.builtIn.Pedal(), builtInGain * loudness(g.Velocity, chart.PlainVelocity)
}

func (v *voicer) levelOf(sound mix.Sound) float32 {
	if sound.Bank == v.builtIn.Pedal().Bank {
		return builtInGain
	}
	return sound.Bank.Level()
}

// soundsOf adds to sounds those that hitting a note may need.
func (v *voicer) soundsOf(note *chart.Note, sounds []mix.Sound) []mix.Sound {
	for _, piece := range note.Pieces {
		sounds = append(sounds, v.written(piece))
	}
	if v.keys.sounds != nil {
		sounds = append(sounds, v.keys.sounds.Sound(note.Key))
	}
	return sounds
}

// strays returns every sound that a stroke with no note can need, or for keys those within an octave of the part.
func (v *voicer) strays() []mix.Sound {
	if v.keys.sounds != nil {
		low, high := v.chart.Range()
		return v.keys.sounds[max(int(low)-12, 0):min(int(high)+13, chart.NumKeys)]
	}
	open, _ := v.usual(kit.Gesture{Lane: chart.HiHat, Open: true})
	sounds := []mix.Sound{open, v.builtIn.Pedal()}
	for lane := range chart.NumLanes {
		sound, _ := v.usual(kit.Gesture{Lane: lane})
		sounds = append(sounds, sound)
	}
	return sounds
}

func (r *recent) add(sound ringing) {
	r.sounds[r.next] = sound
	r.next = (r.next + 1) % len(r.sounds)
}

// choke fades the sounds out, passing over the song's own unless all is set.
func (r *recent) choke(out audio.Output, at mix.Frame, fade time.Duration, all bool) {
	for i, sound := range r.sounds {
		if sound.id != 0 && (all || !sound.written) {
			out.Do(mix.Command{Op: mix.Choke, At: at, ID: sound.id, Fade: fade})
			r.sounds[i] = ringing{}
		}
	}
}

// written returns a piece of a voice as the song plays it.
func (v *voicer) written(piece timeline.Piece) mix.Sound {
	return mix.Sound{Kind: mix.Written, Bank: v.song.Bank, Voice: piece.Voice, From: piece.From, To: piece.To, Speed: v.speed}
}
