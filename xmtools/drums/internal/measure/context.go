package measure

import (
	"math"
	"slices"

	"drumhero/xmtools/timeline"
)

// Guess is a first opinion of a sound: its chances of being a kick, a snare, a hi-hat, a cymbal and a tom.
type Guess [5]float64

// Context holds which drums a song seems to have and when they play, so that each sound can be
// compared with the others. A song usually has one kick, and a snare that is brighter than it.
type Context struct {
	// rows sums the guesses of the voices that start on each row.
	rows []Guess
	// channels counts each channel's voices, and how many seem to be drums.
	channels []tally
	pieces   [len(Guess{})]piece
	loudest  float64
}

type tally struct{ notes, drums float64 }

// piece sums up the sounds that may be one piece of the kit. Best and second are the two highest chances.
// The rest are sums, in which each sound is weighted by its chance and its number of notes.
type piece struct {
	best, second            float64
	notes, brightness, body float64
}

// NewContext gathers a song's sounds, with a guess for each.
func NewContext(song *timeline.Song, sounds []Sound, guesses []Guess) *Context {
	c := &Context{rows: make([]Guess, len(song.Rows)), channels: make([]tally, song.Channels)}
	for i := range sounds {
		s, guess := &sounds[i], guesses[i]
		c.loudest = max(c.loudest, s.Shape.Peak)
		for k, chance := range guess {
			p := &c.pieces[k]
			p.best, p.second = max(p.best, chance), max(p.second, min(p.best, chance))
			own := s.asPiece(chance)
			p.notes += own.notes
			p.brightness += own.brightness
			p.body += own.body
		}
		drum := sum(guess[:])
		for _, at := range s.places {
			c.channels[at.channel].notes++
			c.channels[at.channel].drums += drum
			for k, chance := range guess {
				c.rows[at.row][k] += chance
			}
		}
	}
	return c
}

func (s *Sound) asPiece(chance float64) piece {
	notes := chance * chance * float64(len(s.Voices))
	return piece{notes: notes, brightness: notes * octaves(s.Color.Brightness, 20), body: notes * octaves(s.Color.Body, 20)}
}

// Features returns a sound's own features, followed by how it stands among the others.
// The guess is the one that NewContext was given for its sample. It is subtracted, so that
// a sound is not compared with itself.
func (c *Context) Features(s *Sound, guess Guess) Features {
	f := slices.Grow(slices.Clone(s.Features), 32)
	own := s.asPiece(1)
	for k, p := range c.pieces {
		rival := p.best
		if guess[k] == p.best {
			rival = p.second
		}
		mine := s.asPiece(guess[k])
		notes := max(0, p.notes-mine.notes)
		f.add(rival, share(notes, notes+own.notes))
		if k < 3 {
			// The prior, in notes, shrinks the differences to zero when the other sounds have few notes.
			const prior = 4
			f.add(
				(notes*own.brightness/own.notes-(p.brightness-mine.brightness))/(notes+prior),
				(notes*own.body/own.notes-(p.body-mine.body))/(notes+prior),
			)
		}
	}

	var together Guess
	mine := make([]float64, len(c.channels))
	for _, at := range s.places {
		mine[at.channel]++
		for k, chance := range c.rows[at.row] {
			together[k] += min(1, chance-guess[k]) / own.notes
		}
	}
	var drums, others float64
	for channel, notes := range mine {
		t := c.channels[channel]
		drums += notes / own.notes * (t.drums - notes*sum(guess[:])) / (t.notes - notes + 4)
		others += notes / own.notes * (t.notes - notes) / (t.notes - notes + 4)
	}
	f.add(together[:3]...)
	f.add(drums, others-drums, math.Max(-3, bels(s.Shape.Peak, c.loudest)))
	return f
}
