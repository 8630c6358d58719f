// Package voicer turns a player's gestures into sound: the song's own voices for a stroke that took a note,
// a drum of the kit for any other, and an instrument's samples for a keyboard.
package voicer

import (
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/song"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// Sink takes the commands that make sound. An audio.Output is one.
type Sink interface {
	// Do hands over a command and returns the frame at which it takes effect.
	Do(mix.Command) mix.Frame
	Rate() mix.Rate
}

// Instrument is the sound of one part of a song. It never changes, so goroutines may share it.
type Instrument struct {
	song  *song.Song
	chart *chart.Chart
	kit   Kit
	speed float64
	// level is the gain that brings this song in line with others.
	level    float32
	keyboard keyboard
}

// NewInstrument returns the sound of a chart at a speed, with a kit for the strokes that have no sound in the song.
func NewInstrument(s *song.Song, c *chart.Chart, k Kit, speed float64) *Instrument {
	i := &Instrument{song: s, chart: c, kit: k, speed: speed, level: s.Bank.Level()}
	if c.Keyed {
		i.keyboard = newKeyboard(s, c)
	}
	return i
}

// JamOptions choose the chart from which a jam takes a part's sounds.
func JamOptions(part chart.Part) chart.Options {
	return chart.Options{Part: part, Level: chart.Expert, Keyed: part != chart.Drums, AsWritten: true}
}

// JamInstrument returns a part as it sounds in a jam. It charts the part if that has not been done, which is slow.
func JamInstrument(s *song.Song, part chart.Part) *Instrument {
	c := s.Chart(JamOptions(part))
	return NewInstrument(s, c, KitOf(s, c), 1)
}

// Sound returns what a Press or a Pedal plays away from any note, and how loud.
func (i *Instrument) Sound(g kit.Gesture) (mix.Sound, float32) {
	switch {
	case i.chart.Keyed:
		return i.keyboard.sound(g)
	case g.Lane >= chart.NumLanes:
		return mix.Sound{}, 0
	}
	drum := i.kit[drumOf(g.Plays(), g.Open)]
	return drum.Sound, drum.gain() * loudness(g.Velocity, drum.Velocity)
}

// End releases a key on a frame, or chokes a drum over a fade.
func (i *Instrument) End(sink Sink, id mix.ID, at mix.Frame, fade time.Duration) {
	if i.chart.Keyed {
		releaseKey(sink, at, id)
	} else {
		sink.Do(mix.Command{Op: mix.Choke, At: at, ID: id, Fade: fade})
	}
}

// StartNote starts some of a note's pieces, each as long after the note's time as it is written.
// start gives their frame, ID and bus, and a gain at which 1 is as written.
func (i *Instrument) StartNote(sink Sink, start mix.Command, note *chart.Note, pieces []timeline.Piece) {
	if !i.playsOwnSound(note) {
		sound, gain := i.Sound(kit.Gesture{Lane: note.Lane, Open: note.Open, Velocity: note.Velocity})
		start.Sound = sound
		start.Gain *= gain
		sink.Do(start)
		return
	}
	start.Gain *= i.level
	rate, at := sink.Rate(), start.At
	for _, piece := range pieces {
		delay := rate.Frames(i.song.Seq.StartOf(piece), i.speed) - rate.Frames(note.Time, i.speed)
		if !i.isGrace(note, piece) {
			delay = max(delay, 0)
		}
		start.Sound, start.At = i.written(piece), max(at+delay, 0)
		began := sink.Do(start)
		if at == 0 {
			at = max(began-delay, 0) // The first layer may itself be a late one.
		}
	}
}

// isGrace reports whether one of a note's pieces is a grace note that leads into it.
func (i *Instrument) isGrace(note *chart.Note, piece timeline.Piece) bool {
	return note.Grace > 0 && i.song.Seq.StartOf(piece) < note.Time
}

// playsOwnSound reports whether a note sounds as the song's voices, and not as a drum of the kit.
func (i *Instrument) playsOwnSound(note *chart.Note) bool {
	return len(note.Pieces) > 0 && !i.song.Borrows(i.chart)
}

// written returns a piece of a voice as the song plays it.
func (i *Instrument) written(piece timeline.Piece) mix.Sound {
	sound := mix.Sound{Kind: mix.Written, Bank: i.song.Bank, Voice: piece.Voice, Speed: i.speed}
	sound.From, sound.To = piece.From, piece.To
	// Only a loop is charted in pieces for the drums. An old take may have sliced what is a loop no longer.
	sliced := i.chart.Part == chart.Drums && piece.From+piece.To > 0
	sound.Recut = sliced || i.song.Treatment(piece.Voice) == mix.Recut
	return sound
}

// AppendSounds adds to sounds those that hitting a note may need.
func (i *Instrument) AppendSounds(sounds []mix.Sound, note *chart.Note) []mix.Sound {
	for _, piece := range note.Pieces {
		sounds = append(sounds, i.written(piece))
	}
	if i.keyboard.sounds != nil {
		sounds = append(sounds, i.keyboard.sounds.Sound(note.Key))
	}
	return sounds
}

// StraySounds returns every sound that a stroke with no note can need, or for keys those within an octave of the part.
func (i *Instrument) StraySounds() []mix.Sound {
	const octave = 12
	if i.keyboard.sounds != nil {
		low, high := i.chart.Range()
		return i.keyboard.sounds[max(int(low)-octave, 0):min(int(high)+octave+1, chart.NumKeys)]
	}
	var sounds []mix.Sound
	for _, drum := range i.kit {
		sounds = append(sounds, drum.Sound)
	}
	return sounds
}

// loudness returns the gain of a stroke on a sound that is written at some velocity.
func loudness(played, written uint8) float32 {
	const softest, loudest = 0.12, 6
	if played == 0 || written == 0 {
		return 1
	}
	return min(max(float32(played)/float32(written), softest), loudest)
}
