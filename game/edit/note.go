package edit

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"drumhero/game/chart"
)

// Marks say how a note is played.
type Marks struct {
	Dynamic chart.Dynamic
	Open    bool
	Grace   uint8
	Hand    chart.Hand
}

// MarksOf returns the marks of a chart's note.
func MarksOf(n *chart.Note) Marks { return Marks{n.Dynamic, n.Open, n.Grace, n.Hand} }

// Fit returns the marks without those that mean nothing on a lane.
func (m Marks) Fit(lane chart.Lane) Marks {
	m.Open = m.Open && lane == chart.HiHat
	if lane != chart.Snare && !lane.Tom() {
		m.Grace = 0
	}
	if lane.Foot() {
		m.Hand = chart.EitherHand
	}
	return m
}

var velocities = [...]uint8{chart.Plain: chart.PlainVelocity, chart.Ghost: 42, chart.Accent: 124}

// Velocity returns the velocity of a note with these marks.
func (m Marks) Velocity() uint8 { return velocities[m.Dynamic] }

// Give puts the marks on a chart's note. It keeps its own velocity if it has one and its dynamic stays.
func (m Marks) Give(n *chart.Note) {
	if n.Dynamic != m.Dynamic || n.Velocity == 0 {
		n.Velocity = m.Velocity()
	}
	n.Dynamic = m.Dynamic
	n.Open = m.Open
	n.Grace = m.Grace
	n.Hand = m.Hand
}

// Note is one stroke of an edited bar.
type Note struct {
	// Row is counted from the bar's start. It is a little below zero for a downbeat that is played early.
	Row  float64
	Lane chart.Lane
	Marks
}

// Notes are stored as one text, such as "0 kick; 4 snare accent L; 6 hihat open".
// An empty bar has empty Notes. They are nil only if their text is missing or could not be read.
type Notes []Note

const (
	// mostNotes is the limit for one bar.
	mostNotes = 2048
	// lastRow is beyond the end of any song.
	lastRow = 1 << 24
)

var (
	dynamicWords = []string{chart.Ghost: "ghost", chart.Accent: "accent"}
	graceWords   = []string{1: "flam", 2: "drag"}
)

const openWord = "open"

// MarshalText writes each note's row and lane, and then its marks.
func (notes Notes) MarshalText() ([]byte, error) {
	texts := make([]string, len(notes))
	for i, n := range notes {
		words := []string{rowText(n.Row), n.Lane.String(), dynamicWords[n.Dynamic], graceWords[n.Grace], n.Hand.String()}
		if n.Open {
			words = append(words, openWord)
		}
		texts[i] = strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
	}
	return []byte(strings.Join(texts, "; ")), nil
}

func rowText(row float64) string { return strconv.FormatFloat(row, 'f', -1, 64) }

// UnmarshalText reads what MarshalText writes.
func (notes *Notes) UnmarshalText(text []byte) error {
	read := Notes{}
	for part := range strings.SplitSeq(string(text), ";") {
		words := strings.Fields(part)
		if len(words) == 0 {
			continue
		}
		n, err := parseNote(words)
		if err != nil {
			return fmt.Errorf("the note %.40q %w", strings.TrimSpace(part), err)
		}
		if len(read) == mostNotes {
			return fmt.Errorf("a bar has over %d notes", mostNotes)
		}
		read = append(read, n)
	}
	*notes = read
	return nil
}

func parseNote(words []string) (n Note, err error) {
	n.Row, err = strconv.ParseFloat(words[0], 64)
	if err != nil || !isRow(n.Row) {
		return n, errors.New("does not start with its row")
	}
	if len(words) < 2 || n.Lane.UnmarshalText([]byte(words[1])) != nil || n.Lane == chart.NumLanes {
		return n, errors.New("names no drum")
	}
	for _, word := range words[2:] {
		lower := strings.ToLower(word)
		switch {
		case lower == openWord:
			n.Open = true
		case slices.Contains(graceWords, lower):
			n.Grace = uint8(slices.Index(graceWords, lower))
		case slices.Contains(dynamicWords, lower):
			n.Dynamic = chart.Dynamic(slices.Index(dynamicWords, lower))
		case n.Hand.UnmarshalText([]byte(word)) != nil:
			return n, errors.New("has a mark other than accent, ghost, open, flam, drag, R and L")
		}
	}
	n.Marks = n.Fit(n.Lane)
	return n, nil
}

func isRow(row float64) bool { return math.Abs(row) <= lastRow }
