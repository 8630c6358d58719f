package notation

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"drumhero/game/chart"
	"drumhero/internal/work"
)

const musicXMLHeader = xml.Header +
	`<!DOCTYPE score-partwise PUBLIC "-//Recordare//DTD MusicXML 3.1 Partwise//EN" "http://www.musicxml.org/dtds/partwise.dtd">
<score-partwise version="3.1">
`

// WriteMusicXML writes the sheet as MusicXML 3.1. Repeated bars are written out, so that they can be edited and played.
func (s *Sheet) WriteMusicXML(w io.Writer, progress work.Progress) error {
	var doc bytes.Buffer
	doc.WriteString(musicXMLHeader + "<work><work-title>" + escaped(s.Title) + "</work-title></work>\n")
	doc.WriteString("<identification><encoding><software>Drum Hero</software></encoding></identification>\n")
	writePartList(&doc)
	doc.WriteString(`<part id="P1">` + "\n")
	for i, bar := range s.Bars {
		if err := progress.Step(i, len(s.Bars)); err != nil {
			return err
		}
		fmt.Fprintf(&doc, `<measure number="%d">`+"\n", i+1)
		writeAttributes(&doc, bar, i == 0)
		if i == 0 {
			writeDirection(&doc, "words", s.subtitle())
			writeDirection(&doc, "words", s.Teaching)
		}
		writeDirection(&doc, "rehearsal", bar.Section)
		writeVoice(&doc, bar, hands)
		if !bar.silent(feet) {
			fmt.Fprintf(&doc, "<backup><duration>%d</duration></backup>\n", bar.ticks())
			writeVoice(&doc, bar, feet)
		}
		if i == len(s.Bars)-1 {
			doc.WriteString(`<barline location="right"><bar-style>light-heavy</bar-style></barline>` + "\n")
		}
		doc.WriteString("</measure>\n")
	}
	doc.WriteString("</part>\n</score-partwise>\n")
	_, err := doc.WriteTo(w)
	return err
}

func escaped(text string) string {
	var safe strings.Builder
	_ = xml.EscapeText(&safe, []byte(text)) // A Builder accepts every write.
	return safe.String()
}

// writeDirection writes a text above the staff in an element, unless the text is empty.
func writeDirection(doc *bytes.Buffer, element, text string) {
	if text != "" {
		fmt.Fprintf(doc, `<direction placement="above"><direction-type><%[1]s>%[2]s</%[1]s></direction-type></direction>`+"\n",
			element, escaped(text))
	}
}

func writePartList(doc *bytes.Buffer) {
	var names, notes bytes.Buffer
	add := func(key uint8, name string) {
		fmt.Fprintf(&names, `<score-instrument id="P1-I%d"><instrument-name>%s</instrument-name></score-instrument>`+"\n",
			key, name)
		// MusicXML numbers MIDI notes from 1.
		fmt.Fprintf(&notes, `<midi-instrument id="P1-I%d"><midi-channel>10</midi-channel>`+
			`<midi-unpitched>%d</midi-unpitched></midi-instrument>`+"\n",
			key, key+1)
	}
	for _, lane := range topDown {
		add(Key(lane, false), lane.Label())
	}
	add(openHatKey, "Open hi-hat")
	fmt.Fprintf(doc, `<part-list><score-part id="P1"><part-name>Drum kit</part-name>`+"\n%s%s</score-part></part-list>\n",
		&names, &notes)
}

func writeAttributes(doc *bytes.Buffer, bar Bar, first bool) {
	meter := fmt.Sprintf("<time><beats>%d</beats><beat-type>%d</beat-type></time>", bar.Count, bar.Unit)
	if first {
		fmt.Fprintf(doc, "<attributes><divisions>%d</divisions>%s"+
			"<clef><sign>percussion</sign><line>2</line></clef></attributes>\n",
			ticksPerQuarter, meter)
	} else if bar.NewMeter {
		fmt.Fprintf(doc, "<attributes>%s</attributes>\n", meter)
	}
	if bar.BPM != 0 {
		dot, quarters := "", float64(bar.BPM)
		if bar.Dotted {
			dot, quarters = "<beat-unit-dot/>", 1.5*quarters
		}
		fmt.Fprintf(doc, `<direction placement="above"><direction-type><metronome><beat-unit>quarter</beat-unit>%s`+
			`<per-minute>%d</per-minute></metronome></direction-type><sound tempo="%g"/></direction>`+"\n", dot, bar.BPM, quarters)
	}
}

func writeVoice(doc *bytes.Buffer, bar Bar, voice limbs) {
	if bar.silent(voice) {
		fmt.Fprintf(doc, `<note><rest measure="yes"/><duration>%d</duration><voice>1</voice></note>`+"\n", bar.ticks())
		return
	}
	for _, beat := range bar.Beats {
		f := beat.figure(voice)
		for i, v := range f.values {
			if len(v.chord) == 0 {
				writeNote(doc, f, i, voice, nil)
			}
			for _, note := range v.chord {
				writeGraces(doc, note)
			}
			for _, note := range v.chord {
				writeNote(doc, f, i, voice, note)
			}
		}
	}
}

var (
	valueNames = [...]string{"quarter", "eighth", "16th", "32nd", "64th"}
	stems      = [...]string{hands: "up", feet: "down"}
)

// writeGraces writes a flam's slashed eighth, or a drag's two sixteenths.
func writeGraces(doc *bytes.Buffer, note *chart.Note) {
	slash, value := "yes", "eighth"
	if note.Grace > 1 {
		slash, value = "no", "16th"
	}
	for range note.Grace {
		fmt.Fprintf(doc, `<note><grace slash="%s"/>%s<instrument id="P1-I%d"/>`,
			slash, unpitched(note.Lane), Key(note.Lane, false))
		fmt.Fprintf(doc, "<voice>1</voice><type>%s</type><stem>up</stem></note>\n", value)
	}
}

// unpitched returns the element that puts a head on a lane's line or space.
func unpitched(lane chart.Lane) string {
	const topLine = 5*7 + 3 // F5, in letters from C0, as on a treble staff
	pitch := topLine - drums[lane].step
	return fmt.Sprintf("<unpitched><display-step>%c</display-step><display-octave>%d</display-octave></unpitched>",
		"CDEFGAB"[pitch%7], pitch/7)
}

// writeNote writes one head of a figure's value, or a rest for nil. The schema fixes the order of its elements.
func writeNote(doc *bytes.Buffer, f figure, index int, voice limbs, note *chart.Note) {
	v := f.values[index]
	leads := note == nil || note == v.chord[0]
	doc.WriteString("<note>")
	if !leads {
		doc.WriteString("<chord/>")
	}
	if note == nil {
		fmt.Fprintf(doc, "<rest/><duration>%d</duration>", v.length)
	} else {
		doc.WriteString(unpitched(note.Lane))
		fmt.Fprintf(doc, `<duration>%d</duration><instrument id="P1-I%d"/>`, v.length, Key(note.Lane, note.Open))
	}
	fmt.Fprintf(doc, "<voice>%d</voice><type>%s</type>", voice+1, valueNames[v.beams])
	if v.dotted {
		doc.WriteString("<dot/>")
	}
	if f.tuplet != 0 {
		fmt.Fprintf(doc, "<time-modification><actual-notes>%d</actual-notes><normal-notes>%d</normal-notes>"+
			"<normal-type>%s</normal-type></time-modification>", f.tuplet, f.tuplet/3*2, valueNames[f.stepBeams])
	}
	if note != nil {
		fmt.Fprintf(doc, "<stem>%s</stem>", stems[voice])
		writeHead(doc, note)
	}
	if leads {
		writeBeams(doc, f, index)
		writeNotations(doc, f, index)
		writeSticking(doc, v.chord)
	}
	doc.WriteString("</note>\n")
}

// writeSticking writes a chord's R and L as lyrics, which notation programs set under the staff.
func writeSticking(doc *bytes.Buffer, chord Chord) {
	for row, hand := range chord.hands() {
		if hand != chart.EitherHand {
			fmt.Fprintf(doc, `<lyric number="%d"><text>%s</text></lyric>`, row+1, hand)
		}
	}
}

func writeHead(doc *bytes.Buffer, note *chart.Note) {
	head, ghost := "normal", ""
	if crossed(note.Lane) {
		head = "x"
	}
	if note.Open {
		head = "circle-x"
	}
	if note.Dynamic == chart.Ghost {
		ghost = ` parentheses="yes"`
	}
	fmt.Fprintf(doc, "<notehead%s>%s</notehead>", ghost, head)
}

func writeBeams(doc *bytes.Buffer, f figure, index int) {
	before, after := f.joined(index)
	for level := 1; before+after > 0 && level <= f.values[index].beams; level++ {
		kind := "backward hook"
		switch {
		case level <= before && level <= after:
			kind = "continue"
		case level <= before:
			kind = "end"
		case level <= after:
			kind = "begin"
		case before == 0:
			kind = "forward hook"
		}
		fmt.Fprintf(doc, `<beam number="%d">%s</beam>`, level, kind)
	}
}

func writeNotations(doc *bytes.Buffer, f figure, index int) {
	marks := ""
	if f.tuplet != 0 && index == 0 {
		marks = `<tuplet type="start"/>`
	} else if f.tuplet != 0 && index == len(f.values)-1 {
		marks = `<tuplet type="stop"/>`
	}
	if f.values[index].chord.has(accented) {
		marks += "<articulations><accent/></articulations>"
	}
	if marks != "" {
		fmt.Fprintf(doc, "<notations>%s</notations>", marks)
	}
}
