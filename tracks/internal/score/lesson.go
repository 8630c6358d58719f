package score

import (
	"cmp"
	"errors"
	"math"
	"strings"
)

// Skill is a lesson's test, as tracks.Skill describes it. Its Mark is in percent.
type Skill struct {
	Name, Quality, Steps string
	Drums                []string
	Mark                 int
}

// Section is one playing of a section.
type Section struct {
	Name string
	Bars int
	// Silent reports that only the drums play.
	Silent bool
}

// laneNames are the pads as the game names them.
var laneNames = [numPads]string{"kick", "snare", "hihat", "tom1", "tom2", "tom3", "crash", "ride", "pedal"}

// addSkill reads a mark, a quality, drums, perhaps steps, and a name, as in "75 timing bd ..x. Kicks on the ands".
func (s *Score) addSkill(words []string) error {
	if len(words) < 4 {
		return errors.New("a test needs a mark, a quality, drums and a name")
	}
	skill, name := Skill{Quality: words[1], Steps: "x"}, words[3:]
	if err := (number{&skill.Mark, 1, 100}).set("a test", words[0]); err != nil {
		return err
	}
	for tab := range strings.SplitSeq(words[2], ",") {
		p, err := padOf(tab)
		if err != nil {
			return err
		}
		skill.Drums = append(skill.Drums, laneNames[p])
	}
	if strings.Trim(name[0], "x.") == "" {
		skill.Steps, name = name[0], name[1:]
	}
	skill.Name = strings.Join(name, " ")
	s.Skills = append(s.Skills, skill)
	return nil
}

func (s *Score) setShown(bars []string) error {
	s.Shown = make([]int, len(bars))
	for i, bar := range bars {
		if err := (number{&s.Shown[i], 1, math.MaxUint8}).set("show", bar); err != nil {
			return err
		}
	}
	return nil
}

// Sections returns the form.
func (s *Score) Sections() (sections []Section) {
	for _, p := range s.form {
		name := strings.ToUpper(p.name[:1]) + p.name[1:]
		silent := len(p.lines) == 1 && p.lines[drumLine] != nil
		sections = append(sections, Section{name, len(p.bars), silent})
	}
	return sections
}

// Sticking returns an R, an L or a dot for each step of a score whose Module has been built.
func (s *Score) Sticking() string {
	var letters []byte
	for _, p := range s.form {
		drums, _ := s.drumming(p) // Module has reported any error.
		for _, on := range drums {
			letters = append(letters, cmp.Or(on[sticking], '.'))
		}
	}
	return string(letters)
}
