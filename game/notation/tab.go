package notation

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"drumhero/game/chart"
	"drumhero/internal/work"
)

// tabWidth is the longest line of a tab, unless one bar is longer.
const tabWidth = 78

// WriteTab writes the sheet as a plain-text drum tab.
func (s *Sheet) WriteTab(w io.Writer, progress work.Progress) error {
	var text bytes.Buffer
	fmt.Fprintf(&text, "%s\n%s\n\n", s.Title, s.subtitle())
	if s.Teaching != "" {
		text.WriteString(strings.ReplaceAll(s.Teaching, ". ", ".\n") + "\n\n")
	}
	var key []string
	for _, lane := range topDown {
		if s.Chart.Lanes.Has(lane) {
			key = append(key, drums[lane].tab+" "+strings.ToLower(lane.Label()))
		}
	}
	text.WriteString(strings.Join(key, ", ") + "\n")
	text.WriteString("x cymbal, o drum or open hi-hat, X and O accent, g ghost, f flam, d drag\n")
	for first := 0; first < len(s.Bars); {
		if err := progress.Step(first, len(s.Bars)); err != nil {
			return err
		}
		text.WriteString("\n" + s.tabHeading(first))
		if rests := s.restsFrom(first); rests > 1 {
			fmt.Fprintf(&text, ": rest for %d bars\n", rests)
			first += rests
			continue
		}
		text.WriteString("\n")
		first += s.writeTabLine(&text, first)
	}
	_, err := text.WriteTo(w)
	return err
}

// tabHeading numbers the bar that opens a line, and says what starts with it.
func (s *Sheet) tabHeading(index int) string {
	bar, heading := s.Bars[index], fmt.Sprint("Bar ", index+1)
	if bar.Section != "" {
		heading += ", " + bar.Section
	}
	if bar.NewMeter {
		heading += fmt.Sprintf(", %d/%d", bar.Count, bar.Unit)
	}
	if bar.BPM != 0 {
		heading += fmt.Sprintf(", %d BPM", bar.BPM)
	}
	if bar.BPM != 0 && bar.Dotted {
		heading += " in dotted quarters"
	}
	return heading
}

// writeTabLine writes as many bars as fit on a line, and returns their number.
func (s *Sheet) writeTabLine(text *bytes.Buffer, first int) (count int) {
	var lines [chart.NumLanes]string
	counting := ""
	for i, bar := range s.Bars[first:] {
		beats := countOf(bar)
		if i > 0 && (bar.marked() || s.restsFrom(first+i) > 1 || len("HH|"+counting+beats) >= tabWidth) {
			break
		}
		counting += beats + " "
		for lane := range chart.NumLanes {
			lines[lane] += tabOf(bar, lane) + "|"
		}
		count++
	}
	for _, lane := range topDown {
		if lane == chart.Kick || lane == chart.Snare || strings.Trim(lines[lane], "-|") != "" {
			fmt.Fprintf(text, "%s|%s\n", drums[lane].tab, lines[lane])
		}
	}
	bars := s.Bars[first:][:count]
	for row := range StickingRows(bars...) {
		fmt.Fprintf(text, "   %s\n", stickingOf(bars, row))
	}
	fmt.Fprintf(text, "   %s\n", strings.TrimRight(counting, " "))
	return count
}

// columns returns how many characters wide a beat is in the tab. A beat has four, or three in a bar with triplets if it
// is a triplet or undivided. A beat with finer notes has one for each.
func columns(bar Bar, beat Beat) int {
	if bar.Unit == 8 {
		return max(len(beat.Slots), 2*beat.Eighths)
	}
	least := 3
	hasTriplets := slices.ContainsFunc(bar.Beats, func(b Beat) bool { return len(b.Slots)%3 == 0 })
	if !hasTriplets || len(beat.Slots)%3 != 0 && len(beat.Slots) > 1 {
		least = sixteenths
	}
	return max(len(beat.Slots), least)
}

// countOf returns the line that counts a bar, as in "1e+a2e+a", "1ta2ta" or, in eighths, "1+2+3+".
func countOf(bar Bar) string {
	syllables := map[int]string{
		2: "+", 3: "ta", 4: "e+a", 6: ".t.a.", 8: ".e.+.a.", 12: "...t...a...", 16: "...e...+...a...",
	}
	var line strings.Builder
	number := 0
	for _, beat := range bar.Beats {
		counts := beat.Eighths * bar.Unit / 8
		for range counts {
			number++
			fmt.Fprint(&line, number%10, syllables[columns(bar, beat)/counts])
		}
	}
	return line.String()
}

// stickingOf returns one row of the sticking under some bars.
func stickingOf(bars []Bar, row int) string {
	var line []byte
	for _, bar := range bars {
		for _, beat := range bar.Beats {
			cells := bytes.Repeat([]byte{' '}, columns(bar, beat))
			for slot, chord := range beat.Slots {
				copy(cells[slot*len(cells)/len(beat.Slots):], chord.hands()[row].String())
			}
			line = append(line, cells...)
		}
		line = append(line, ' ')
	}
	return strings.TrimRight(string(line), " ")
}

func tabOf(bar Bar, lane chart.Lane) string {
	var line []byte
	for _, beat := range bar.Beats {
		cells := bytes.Repeat([]byte{'-'}, columns(bar, beat))
		for slot, chord := range beat.Slots {
			for _, note := range chord {
				if note.Lane == lane {
					cells[slot*len(cells)/len(beat.Slots)] = tabSign(note)
				}
			}
		}
		line = append(line, cells...)
	}
	return string(line)
}

func tabSign(n *chart.Note) byte {
	if n.Grace > 0 {
		return "fd"[min(n.Grace, 2)-1]
	}
	signs := [...]byte{chart.Plain: 'o', chart.Ghost: 'g', chart.Accent: 'O'}
	if n.Open {
		signs[chart.Ghost] = 'o'
	} else if crossed(n.Lane) {
		signs[chart.Plain], signs[chart.Accent] = 'x', 'X'
	}
	return signs[n.Dynamic]
}
