package score

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"drumhero/tracks/internal/synth"
	"drumhero/xmtools/xm"
)

// drumLine is the line of a section that names its beats.
const drumLine = "drums"

// pad is a line of drum tab, and the channel that plays it.
type pad int

const (
	kick pad = iota
	snare
	hiHat
	tom1
	tom2
	tom3
	crash
	ride
	pedal
	numPads
)

// pads says how each is written and played. One sample serves the three toms.
var pads = [numPads]struct {
	tab   string
	piece synth.Piece
	note  xm.Note
	pan   uint8 // 0 leaves the sample's own
}{
	{"bd", synth.Kick, xm.C4, 0}, {"sn", synth.Snare, xm.C4, 0}, {"hh", synth.HiHat, xm.C4, 0},
	{"t1", synth.Tom, xm.C4 + 5, 96}, {"t2", synth.Tom, xm.C4, 140}, {"t3", synth.Tom, xm.C4 - 5, 168},
	{"cr", synth.Crash, xm.C4, 0}, {"rd", synth.Ride, xm.C4, 0}, {"hf", synth.Pedal, xm.C4, 0},
}

// forces are the marks of drum tab, with the percent of its sample's volume that each plays at.
var forces = map[byte]int{'X': 100, 'x': 75, 'o': 75, 'g': 26, 'f': 75, 'd': 75}

// graces are the marks that have grace notes, a flam and a drag, with the number of them.
var graces = map[byte]int{'f': 1, 'd': 2}

// sticking is the place, after the pads, of the line that says R or L for the first hand's stroke on a step.
const sticking = numPads

// strokes are the marks on one step; 0 is none.
type strokes [numPads + 1]byte

// hands returns the pads that the sticks play.
func (on strokes) hands() (played []pad) {
	for p := snare; p <= ride; p++ {
		if on[p] != 0 {
			played = append(played, p)
		}
	}
	return played
}

// padOf returns the pad that a line of drum tab names.
func padOf(tab string) (pad, error) {
	for p := range numPads {
		if pads[p].tab == tab {
			return p, nil
		}
	}
	return 0, fmt.Errorf("unknown drum %q", tab)
}

// allows reports whether a mark may stand on a line.
func (p pad) allows(mark byte) bool {
	switch {
	case p == sticking:
		return mark == 'R' || mark == 'L'
	case mark == 'o':
		return p == hiHat
	case graces[mark] > 0:
		return p == snare || p >= tom1 && p <= tom3
	}
	return forces[mark] > 0
}

// groove is whole bars of drumming or, if shorter than one, a fill.
type groove []strokes

func parseGroove(lines [][]string, barSteps int) (groove, error) {
	var marks [numPads + 1][]byte
	var tabs [numPads + 1]string
	length := 0
	for _, line := range lines {
		p, err := padOf(line[0])
		if line[0] == "st" {
			p = sticking
		} else if err != nil {
			return nil, err
		}
		tabs[p] = line[0]
		marks[p] = []byte(strings.ReplaceAll(strings.Join(line[1:], ""), "|", ""))
		length = max(length, len(marks[p]))
	}
	if length == 0 || length > barSteps && length%barSteps != 0 {
		return nil, fmt.Errorf("%d steps are neither a fill nor whole bars", length)
	}
	g := make(groove, length)
	for p, line := range marks {
		if line == nil {
			continue
		}
		line, err := fill(line, length)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", tabs[p], err)
		}
		for step, mark := range line {
			if mark == '.' {
				continue
			}
			if !pad(p).allows(mark) {
				return nil, fmt.Errorf("%s: unknown stroke %q", tabs[p], mark)
			}
			g[step][p] = mark
		}
	}
	if marks[sticking] == nil {
		g.stick(marks[hiHat] != nil || marks[ride] != nil)
	}
	return g, nil
}

// stick writes the usual sticking. In a beat that keeps time, the right hand has the cymbals and the left the drums.
// In any other the hands take turns, from the right.
func (g groove) stick(keepsTime bool) {
	turn := 0
	for step, on := range g {
		hands := on.hands()
		switch {
		case len(hands) == 0:
		case hands[0] == hiHat || hands[0] >= crash:
			g[step][sticking] = 'R'
		case keepsTime || len(hands) > 1:
			g[step][sticking] = 'L'
		default:
			g[step][sticking] = "RL"[turn%2]
			turn++
		}
	}
}

// drumming writes out a passage's drum line.
func (s *Score) drumming(p passage) (groove, error) {
	words := p.lines[drumLine]
	if words == nil {
		words = []string{restBar}
	}
	var all groove
	for _, word := range words {
		bars, err := s.drumBars(word)
		if err != nil {
			return nil, err
		}
		all = append(all, bars...)
	}
	for step, on := range all {
		hands := len(on.hands())
		if hands > 2 {
			return nil, fmt.Errorf("bar %d needs %d hands", 1+step/s.barSteps(), hands)
		}
	}
	return fill(all, len(p.bars)*s.barSteps())
}

// drumBars writes out a word such as "+verse/roll": a beat that starts on the crash and ends in a fill.
func (s *Score) drumBars(word string) (groove, error) {
	word, crashed := strings.CutPrefix(word, "+")
	name, ending, filled := strings.Cut(word, "/")
	bars := make(groove, s.barSteps())
	if name != restBar {
		g, err := lookUp("beat", s.grooves, name)
		if err != nil {
			return nil, err
		}
		bars, err = fill(g, max(len(g), len(bars)))
		if err != nil {
			return nil, fmt.Errorf("beat %s: %w", name, err)
		}
	}
	if filled {
		g, err := lookUp("fill", s.grooves, ending)
		if err != nil {
			return nil, err
		}
		if len(g) > len(bars) {
			return nil, errors.New("the fill is longer than the beat: " + word)
		}
		bars = slices.Concat(bars[:len(bars)-len(g)], g)
	}
	if crashed {
		bars[0][hiHat], bars[0][ride], bars[0][crash], bars[0][kick] = 0, 0, 'x', 'x'
		bars[:1].stick(true)
	}
	return bars, nil
}
