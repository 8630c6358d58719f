// Package score compiles the text scores of the bundled music into modules.
// docs/music.md describes the notation.
package score

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"strconv"
	"strings"

	"drumhero/tracks/internal/synth"
)

// Score is a parsed piece of music.
type Score struct {
	Title, Style, Teaching string
	// PassMark is in percent, and 0 for a song.
	PassMark int
	// Skills are what a lesson tests, and Shown the numbers of the bars on its card.
	Skills []Skill
	Shown  []int
	// Tempo is in quarter notes a minute. A bar has Beats beats of Steps steps, and a beat is a note of value Unit.
	Tempo, Beats, Steps, Unit int

	kit       synth.Kit
	key       scale
	transpose int
	parts     []part
	grooves   map[string]groove
	phrases   map[string]phrase
	sections  map[string]*section
	form      []passage
}

// section is a run of chords, with the bars that the drums and each part play over it.
type section struct {
	bars  [][]chord
	lines map[string][]string
}

// passage is one playing of a section.
type passage struct {
	*section
	name      string
	transpose int
}

// longestTitle is the room that an XM file has for one.
const longestTitle = 20

// Parse reads the named score, and any that it uses, from files.
func Parse(files fs.FS, name string) (*Score, error) {
	s := &Score{
		Beats: 4, Steps: 4, Unit: 4,
		grooves: map[string]groove{}, phrases: map[string]phrase{}, sections: map[string]*section{},
	}
	if err := s.read(files, name); err != nil {
		return nil, err
	}
	if len(s.Title) > longestTitle {
		return nil, fmt.Errorf("%s: a title has at most %d characters", name, longestTitle)
	}
	if s.Tempo == 0 || s.key == 0 || s.kit == (synth.Kit{}) || len(s.form) == 0 {
		return nil, fmt.Errorf("%s: a score needs tempo, key, kit and play", name)
	}
	if s.Unit != 4 && s.Unit != 8 {
		return nil, fmt.Errorf("%s: unit is 4 or 8", name)
	}
	return s, nil
}

func (s *Score) barSteps() int { return s.Beats * s.Steps }

// stepTicks returns the tracker's speed.
func (s *Score) stepTicks() int { return 4 * quarterTicks / s.Unit / s.Steps }

// statement is a line at the margin and the indented ones under it, split into words.
type statement struct {
	line  int
	words []string
	body  [][]string
}

func (s *Score) read(files fs.FS, name string) error {
	text, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	var statements []statement
	for i, line := range strings.Split(string(text), "\n") {
		words := strings.Fields(line)
		switch {
		case len(words) == 0 || words[0] == "#":
		case len(words) == 1:
			return fmt.Errorf("%s:%d: nothing follows %q", name, i+1, words[0])
		case line[0] == ' ' && len(statements) > 0:
			last := &statements[len(statements)-1]
			last.body = append(last.body, words)
		default:
			statements = append(statements, statement{line: i + 1, words: words})
		}
	}
	for _, st := range statements {
		if err := s.apply(files, st); err != nil {
			return fmt.Errorf("%s:%d: %w", name, st.line, err)
		}
	}
	return nil
}

func (s *Score) apply(files fs.FS, st statement) (err error) {
	verb, name, rest := st.words[0], st.words[1], st.words[2:]
	texts := map[string]*string{"title": &s.Title, "style": &s.Style, "teach": &s.Teaching}
	numbers := map[string]number{
		"tempo": {&s.Tempo, 32, 255}, "beats": {&s.Beats, 2, 13}, "steps": {&s.Steps, 2, 4},
		"unit": {&s.Unit, 4, 8}, "pass": {&s.PassMark, 1, 100}, "transpose": {&s.transpose, -12, 12},
	}
	switch {
	case texts[verb] != nil:
		*texts[verb] = strings.Join(st.words[1:], " ")
	case numbers[verb].value != nil:
		err = numbers[verb].set(verb, name)
	case verb == "use":
		err = s.read(files, "bands/"+name+".score")
	case verb == "kit":
		s.kit, err = lookUp("kit", synth.Kits(), name)
	case verb == "key":
		s.key, err = parseKey(name, strings.Join(rest, " "))
	case verb == "part":
		err = s.addPart(name, rest)
	case verb == "beat":
		s.grooves[name], err = parseGroove(st.body, s.barSteps())
	case verb == "riff":
		s.phrases[name], err = parseRiff(strings.Join(rest, ""), s.barSteps())
	case verb == "tune":
		s.phrases[name], err = parseTune(append([][]string{rest}, st.body...), s.barSteps())
	case verb == "section":
		err = s.addSection(name, rest, st.body)
	case verb == drumLine:
		err = s.setDrums(name, rest)
	case verb == "test":
		err = s.addSkill(st.words[1:])
	case verb == "show":
		err = s.setShown(st.words[1:])
	case verb == "play":
		err = s.addPassages(st.words[1:])
	default:
		err = fmt.Errorf("unknown statement %q", verb)
	}
	return err
}

// number is a setting, and the range that it must keep to.
type number struct {
	value       *int
	least, most int
}

func (n number) set(name, text string) (err error) {
	*n.value, err = strconv.Atoi(text)
	if err != nil || *n.value < n.least || *n.value > n.most {
		return fmt.Errorf("%s takes a number from %d to %d", name, n.least, n.most)
	}
	return nil
}

func lookUp[T any](what string, known map[string]T, name string) (T, error) {
	found, ok := known[name]
	if !ok {
		return found, fmt.Errorf("unknown %s %q", what, name)
	}
	return found, nil
}

func (s *Score) addSection(name string, chords []string, body [][]string) error {
	sec := &section{lines: map[string][]string{}}
	if len(chords) == 2 && chords[0] == "like" {
		model, err := lookUp("section", s.sections, chords[1])
		if err != nil {
			return err
		}
		sec.bars, sec.lines, chords = model.bars, maps.Clone(model.lines), nil
	}
	for _, word := range repeated(chords) {
		var bar []chord
		for symbol := range strings.SplitSeq(word, ",") {
			c, err := parseChord(symbol)
			if err != nil {
				return err
			}
			bar = append(bar, c)
		}
		sec.bars = append(sec.bars, bar)
	}
	if len(sec.bars) == 0 {
		return errors.New("a section needs a chord for each bar")
	}
	for _, line := range body {
		if line[0] != drumLine && s.part(line[0]) == nil {
			return fmt.Errorf("unknown part %q", line[0])
		}
		sec.lines[line[0]] = repeated(line[1:])
	}
	s.sections[name] = sec
	return nil
}

// setDrums gives a section that is already there another line for the drums.
func (s *Score) setDrums(name string, words []string) error {
	sec, err := lookUp("section", s.sections, name)
	if err != nil {
		return err
	}
	sec.lines[drumLine] = repeated(words)
	return nil
}

func (s *Score) addPassages(words []string) error {
	for _, word := range repeated(words) {
		name, up, _ := strings.Cut(word, "+")
		sec, err := lookUp("section", s.sections, name)
		if err != nil {
			return err
		}
		semitones, err := strconv.Atoi("0" + up)
		if err != nil {
			return err
		}
		s.form = append(s.form, passage{sec, name, semitones})
	}
	return nil
}

// repeated writes out each "word*3" three times.
func repeated(words []string) (out []string) {
	for _, word := range words {
		name, count, _ := strings.Cut(word, "*")
		times, err := strconv.Atoi(count)
		if err != nil {
			name, times = word, 1
		}
		for range times {
			out = append(out, name)
		}
	}
	return out
}

// fill repeats steps until they last as long as a passage.
func fill[T any](steps []T, length int) ([]T, error) {
	if len(steps) == 0 || length%len(steps) != 0 {
		return nil, fmt.Errorf("%d steps do not repeat evenly over %d", len(steps), length)
	}
	out := make([]T, length)
	for i := range out {
		out[i] = steps[i%len(steps)]
	}
	return out, nil
}
