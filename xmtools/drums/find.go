package drums

import (
	"drumhero/internal/turn"
	"drumhero/xmtools/drums/internal/measure"
	"drumhero/xmtools/drums/internal/model"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// Find gives a role to each sample that a song plays, in order of instrument and sample, and slices its drum loops.
func Find(bank *mix.Bank) []Sound {
	survey := measure.NewSurvey(bank)
	c := newClassifier(model.Finder(), bank.Song(), survey.Sounds())
	sounds := c.judgeSounds()
	for i := range sounds {
		sliceIfLoop(c.song, &sounds[i], &c.measured[i])
		c.judgeUses(survey, i, &sounds[i])
	}
	return sounds
}

// Judge gives roles to sounds that are already measured, by any model. The trainer cross-validates with it.
func Judge(m *model.Model, song *timeline.Song, measured []measure.Sound) []Sound {
	return newClassifier(m, song, measured).judgeSounds()
}

// classifier is a model with its first guess at each sound of one song.
type classifier struct {
	model    *model.Model
	song     *timeline.Song
	measured []measure.Sound
	context  *measure.Context
	guesses  []measure.Guess
	// clues are what the names say of each sound, once the sounds have been judged.
	clues []Clue
}

func newClassifier(m *model.Model, song *timeline.Song, measured []measure.Sound) *classifier {
	guesses := m.Guess(measured)
	return &classifier{m, song, measured, measure.NewContext(song, measured, guesses), guesses, make([]Clue, len(measured))}
}

// chances judges all or some of the voices of the sound with an index, among the song's other sounds.
func (c *classifier) chances(heard *measure.Sound, index int) model.Chances {
	turn.Give()
	return c.model.Chances(c.context.Features(heard, c.guesses[index]))
}

func (c *classifier) judgeSounds() []Sound {
	sounds := make([]Sound, len(c.measured))
	for i := range c.measured {
		heard, s := &c.measured[i], &sounds[i]
		*s = Sound{ID: heard.ID, Voices: heard.Voices, Typical: heard.Typical}
		s.Timbre = Timbre{
			Decay: heard.Shape.Decay, Swell: heard.Shape.Swell,
			Brightness: heard.Color.Brightness, Body: heard.Color.Body,
		}
		s.Name, c.clues[i] = ReadNames(&c.song.Instruments[s.ID.Instrument], s.ID.Sample)
		s.Role, s.Like, s.Confidence = decide(weigh(c.chances(heard, i), c.clues[i], heard), heard)
	}
	sortCymbals(sounds, c.measured, c.clues)
	return sounds
}
