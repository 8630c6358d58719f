package drums

import (
	"drumhero/internal/turn"
	"drumhero/xmtools/drums/internal/measure"
	"drumhero/xmtools/drums/internal/model"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// Find gives a role to each sample that a song plays, in order of instrument and sample.
func Find(bank *mix.Bank) []Sound {
	survey := measure.NewSurvey(bank)
	measured := survey.Sounds()
	sounds := Judge(model.Trained(), survey.Song, measured)
	findSlices(model.Trained(), survey, measured, sounds)
	return sounds
}

// Judge is Find for sounds that are already measured, by any model. The trainer cross-validates with it.
func Judge(m *model.Model, song *timeline.Song, measured []measure.Sound) []Sound {
	company, guesses := m.Company(song, measured)
	sounds := make([]Sound, len(measured))
	clues := make([]Clue, len(measured))
	for i := range measured {
		turn.Give()
		heard, s := &measured[i], &sounds[i]
		*s = Sound{ID: heard.ID, Voices: heard.Voices, Typical: heard.Typical, Timbre: Timbre{
			Decay: heard.Shape.Decay, Swell: heard.Shape.Swell,
			Brightness: heard.Color.Brightness, Body: heard.Color.Body,
		}}
		s.Name, clues[i] = ReadNames(&song.Instruments[s.ID.Instrument], s.ID.Sample)
		chances := weigh(m.Chances(company.Features(heard, guesses[i])), clues[i], heard)
		s.Role, s.Like, s.Confidence = decide(chances, heard)
	}
	sortCymbals(sounds, measured, clues)
	return sounds
}
