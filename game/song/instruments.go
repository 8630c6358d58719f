package song

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"drumhero/game/arrange"
	"drumhero/game/chart"
	"drumhero/xmtools/drums"
)

// Instrument is one of a song's that sounds.
type Instrument struct {
	Part chart.Part
	// Label says what it does, with its number: "Bass (5)". Name is the composer's, who may have used it for a greeting.
	Label, Name string
	Melodic     bool
}

// Instruments lists the instruments that sound, in order.
func (s *Song) Instruments() []Instrument {
	var all []Instrument
	for _, sound := range s.Sounds() {
		part := chart.PartOf(sound.ID.Instrument)
		if len(all) > 0 && all[len(all)-1].Part == part {
			continue
		}
		label, melodic := sound.Role.Label(), sound.Role == drums.Melodic
		if i := slices.IndexFunc(s.Parts(), func(m arrange.Melody) bool { return m.Part == part }); i >= 0 {
			label, melodic = s.Parts()[i].Kind.Label(), true
		}
		name := cmp.Or(strings.TrimSpace(s.Seq.Instruments[sound.ID.Instrument].Name), strings.TrimSpace(sound.Name))
		if strings.EqualFold(name, label) {
			name = ""
		}
		all = append(all, Instrument{part, label + " (" + strconv.Itoa(int(part)) + ")", name, melodic})
	}
	return all
}

// PartLabel names a part on a screen.
func (s *Song) PartLabel(part chart.Part) string {
	if part == chart.Drums {
		return "Drums"
	}
	for _, instrument := range s.Instruments() {
		if instrument.Part == part {
			return instrument.Label
		}
	}
	return "Instrument " + strconv.Itoa(int(part))
}
