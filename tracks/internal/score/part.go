package score

import (
	"errors"
	"fmt"

	"drumhero/tracks/internal/synth"
)

// part is one player of the band.
type part struct {
	name  string
	patch synth.Patch
	// pan runs from -100 at the left to 100. echo is a delay in steps, or 0. shift is in semitones.
	pan, echo, shift int
}

func (s *Score) part(name string) *part {
	for i := range s.parts {
		if s.parts[i].name == name {
			return &s.parts[i]
		}
	}
	return nil
}

// addPart reads a patch's name and then pairs such as "pan -30".
func (s *Score) addPart(name string, words []string) (err error) {
	if len(words)%2 == 0 {
		return errors.New("a part needs a patch, and a number for each setting")
	}
	p := part{name: name}
	p.patch, err = lookUp("patch", synth.Patches(), words[0])
	if err != nil {
		return err
	}
	settings := map[string]number{
		"volume": {&p.patch.Volume, 1, 64}, "middle": {&p.patch.Middle, lowestKey, highestKey},
		"pan": {&p.pan, -100, 100}, "echo": {&p.echo, 0, 16}, "shift": {&p.shift, -24, 24},
	}
	for i := 1; i < len(words); i += 2 {
		setting, err := lookUp("setting", settings, words[i])
		if err != nil {
			return err
		}
		if err := setting.set(words[i], words[i+1]); err != nil {
			return err
		}
	}
	s.parts = append(s.parts, p)
	return nil
}

// The MIDI keys that a part may play. Above them a patch's harmonics alias.
const lowestKey, highestKey = 24, 96

// note is a key or chord that a part sounds from one step of the piece until another.
type note struct {
	from, to int
	keys     []int
	// force is in percent of the part's volume.
	force int
	slide bool
}

// perform appends the notes of a part in a passage that starts at the given step.
func (s *Score) perform(notes []note, pt part, p passage, start int, drums groove) ([]note, error) {
	line, err := s.line(p, pt.name, drums)
	if err != nil {
		return nil, err
	}
	chordAt := func(i int) chord {
		bar := p.bars[i/s.barSteps()%len(p.bars)]
		return bar[i%s.barSteps()*len(bar)/s.barSteps()]
	}
	var struck step
	for i, st := range line {
		now, at := chordAt(i), start+i
		// A tune's note must suit each chord that it is held over.
		heard := st
		if st.mark == hold && i > 0 && !now.same(chordAt(i-1)) {
			heard = struck
		}
		if heard.mark == written && s.clashes(heard.key, now, line[i+1:]) {
			return nil, fmt.Errorf("%s: the note clashes with the key or the chord", s.place(i))
		}
		if st.mark == hold {
			if len(notes) == 0 || notes[len(notes)-1].to != at {
				continue
			}
			// A riff that is held over a change of chord moves with it.
			if i == 0 || struck.mark == 0 || struck.mark == written || now.same(chordAt(i-1)) {
				notes[len(notes)-1].to++
				continue
			}
			st = struck
		}
		struck = st
		if st.mark == rest {
			continue
		}
		if st.slide && (len(notes) == 0 || notes[len(notes)-1].to != at) {
			return nil, fmt.Errorf("%s: there is no note to slide from", s.place(i))
		}
		keys := st.keys(now, chordAt(i+s.Steps), s.key, pt.patch.Middle)
		n := note{at, at + 1, keys, s.force(st, i), st.slide && !pt.patch.Rings}
		for k := range n.keys {
			n.keys[k] += s.transpose + p.transpose + pt.shift
			if n.keys[k] < lowestKey || n.keys[k] > highestKey {
				return nil, fmt.Errorf("%s: the note is outside c1 to c7", s.place(i))
			}
		}
		notes = append(notes, n)
	}
	return notes, nil
}

// place names a step of a passage.
func (s *Score) place(i int) string {
	return fmt.Sprintf("bar %d, step %d", 1+i/s.barSteps(), 1+i%s.barSteps())
}

// force leans on the beat, as a player does.
func (s *Score) force(st step, i int) int {
	switch {
	case st.mark == 'c' || st.mark == 'm':
		return 55
	case i%s.Steps == 0:
		return 100
	default:
		return 88
	}
}

// clashes reports a written note that is foreign to both chord and key, or that
// dwells for more than a beat a semitone above a note of the chord.
func (s *Score) clashes(key int, c chord, after phrase) bool {
	length := 1
	for length <= len(after) && after[length-1].mark == hold {
		length++
	}
	return !c.has(key) && (!s.key.has(key) || length > s.Steps && c.has(key-1))
}
