package notation

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/midi"
	"drumhero/internal/check"
	"drumhero/internal/work"
)

const beatTime = 500 * time.Millisecond

// steady returns bars of four beats at 120 BPM.
func steady(bars int) chart.Grid {
	grid := chart.Grid{BPM: 120, Swing: 0.5, SwingUnit: 2}
	for beat := range 4*bars + 1 {
		grid.Beats = append(grid.Beats, time.Duration(beat)*beatTime)
	}
	for bar := range bars {
		grid.Bars = append(grid.Bars, chart.Bar{First: 4 * bar, Beats: 4})
	}
	return grid
}

func sheetOf(title string, grid chart.Grid, notes ...chart.Note) *Sheet {
	c := &chart.Chart{Level: chart.Hard, Notes: notes}
	slices.SortStableFunc(notes, func(a, b chart.Note) int { return int(a.Time - b.Time) })
	for i, n := range notes {
		c.Lanes, notes[i].Velocity = c.Lanes.With(n.Lane), max(n.Velocity, 1)
	}
	return Transcribe(title, c, grid)
}

func at(lane chart.Lane, beats ...float64) (notes []chart.Note) {
	for _, beat := range beats {
		notes = append(notes, chart.Note{Time: time.Duration(beat * float64(beatTime)), Lane: lane})
	}
	return notes
}

var writers = map[string]func(*Sheet, io.Writer, work.Progress) error{
	".pdf":      (*Sheet).WritePDF,
	".musicxml": (*Sheet).WriteMusicXML, ".txt": (*Sheet).WriteTab, ".mid": (*Sheet).WriteMIDI,
}

func TestEveryFormatStopsWhenTold(t *testing.T) {
	s := Transcribe("Stop", &chart.Chart{}, chart.Grid{
		Beats: []time.Duration{0, time.Second}, Bars: []chart.Bar{{Beats: 1}}, BPM: 60,
	})
	for extension, write := range writers {
		if err := write(s, io.Discard, func(int, int) error { return io.ErrClosedPipe }); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: got %v", extension, err)
		}
	}
}

func written(t *testing.T, s *Sheet, extension string) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := writers[extension](s, &file, nil); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestTab(t *testing.T) {
	snare, hats := at(chart.Snare, 1, 1.75, 3, 4, 4+1.0/3, 4+2.0/3), at(chart.HiHat, 0, 0.5, 2, 3.5)
	snare[1].Dynamic, snare[2].Dynamic, hats[3].Open = chart.Ghost, chart.Accent, true
	tab := string(written(t, sheetOf("Title", steady(5), slices.Concat(snare, hats, at(chart.Kick, 0, 2.5))...), ".txt"))
	want := `
Bar 1, 4/4, 120 BPM
HH|x-x-----x-----o-|------------|
SD|----o--g----O---|ooo---------|
BD|o---------o-----|------------|
   1e+a2e+a3e+a4e+a 1ta2ta3ta4ta

Bar 3: rest for 3 bars
`
	if !strings.HasPrefix(tab, "Title\nDrums, Hard\n") || !strings.HasSuffix(tab, want) {
		t.Errorf("got\n%s\nwant it to end in%s", tab, want)
	}
}

// valuesOf spells what the hands play in a beat.
func valuesOf(b Beat) string {
	f := b.figure(hands)
	var got []string
	if f.tuplet != 0 {
		got = append(got, fmt.Sprint(f.tuplet, ":"))
	}
	for _, v := range f.values {
		got = append(got, strings.Repeat("r", 1-len(v.chord))+fmt.Sprint(4<<v.beams)+map[bool]string{true: "."}[v.dotted])
	}
	return strings.Join(got, " ")
}

func TestABeatIsWrittenInItsUsualValues(t *testing.T) {
	for want, beats := range map[string][]float64{
		"4":           {0},
		"r4":          {},
		"r8 8":        {0.5},
		"8. 16":       {0, 0.75},
		"16 8 16":     {0, 0.25, 0.75},
		"r8. 16":      {0.75},
		"3: 4 8":      {0, 2.0 / 3},
		"3: r8 8 8":   {1.0 / 3, 2.0 / 3},
		"8 8":         {0.02, 0.48},
		"32 32 16 8":  {0, 0.125, 0.25, 0.5},
		"6: 8. 16 8":  {0, 0.5, 2.0 / 3},
		"r8 r32 16.":  {0.625},
		"16 16 16 16": {0, 0.25, 0.5, 0.75},
	} {
		if got := valuesOf(sheetOf("", steady(1), at(chart.Snare, beats...)...).Bars[0].Beats[0]); got != want {
			t.Errorf("strokes at %v are written %v, want %s", beats, got, want)
		}
	}
}

func TestBarsOfEighthsAreBeamedAndCountedInGroups(t *testing.T) {
	grid := steady(4)
	grid.Beats, grid.Bars = grid.Beats[:14], []chart.Bar{{Beats: 7, Eighths: true}, {First: 7, Beats: 6, Eighths: true}}
	s := sheetOf("", grid, slices.Concat(at(chart.Kick, 0, 4, 7), at(chart.Snare, 2, 5, 6.5, 10, 12))...)
	want := `
Bar 1, 7/8, 60 BPM
SD|----o-----o--o|
BD|o-------o-----|
   1+2+3+4+5+6+7+

Bar 2, 6/8
SD|------o---o-|
BD|o-----------|
   1+2+3+4+5+6+
`
	if tab := string(written(t, s, ".txt")); !strings.HasSuffix(tab, want) {
		t.Errorf("got\n%s\nwant it to end in%s", tab, want)
	}
	var got []string
	for _, beat := range slices.Concat(s.Bars[0].Beats, s.Bars[1].Beats) {
		got = append(got, valuesOf(beat))
	}
	check.Same(t, got, []string{"r4", "4", "r8 8. 16", "r4.", "4 8"})
	for extension, meter := range map[string]string{".musicxml": "<beats>7</beats><beat-type>8<", ".mid": "\xFF\x58\x04\x07\x03"} {
		if !bytes.Contains(written(t, s, extension), []byte(meter)) {
			t.Errorf("the %s file is not in 7/8", extension)
		}
	}
}

func TestAQuickSixEightIsWrittenInEighths(t *testing.T) {
	grid := steady(3)
	grid.Swing, grid.Compound = 2.0/3, true
	s := sheetOf("", grid, slices.Concat(at(chart.Kick, 0, 2, 4, 8, 8.5), at(chart.Snare, 1, 4.0/3, 5.0/3, 3, 3.5))...)
	want := `
Bar 1, 12/8, 120 BPM in dotted quarters
SD|------o-o-o-------o--o--|------------------------|
BD|o-----------o-----------|o-----------------------|
   1+2+3+4+5+6+7+8+9+0+1+2+ 1+2+3+4+5+6+7+8+9+0+1+2+

Bar 3, 4/4, 120 BPM
SD|----------------|
BD|o-o-------------|
   1e+a2e+a3e+a4e+a
`
	if tab := string(written(t, s, ".txt")); !strings.HasSuffix(tab, want) {
		t.Errorf("got\n%s\nwant it to end in%s", tab, want)
	}
	check.Same(t, []string{valuesOf(s.Bars[0].Beats[1]), valuesOf(s.Bars[0].Beats[3])}, []string{"8 8 8", "8. 8."})
	if doc := string(written(t, s, ".musicxml")); !strings.Contains(doc, `<beat-unit-dot/><per-minute>120<`) || !strings.Contains(doc, `tempo="180"`) {
		t.Error("the MusicXML file's tempo is not 120 dotted quarters, and 180 quarters, a minute")
	}
}

func TestATempoChangeWithinABeatMakesNoTuplet(t *testing.T) {
	for want, rows := range map[string][]float64{"16 16 16 16": {0, 0.3, 0.5, 0.8}, "6: 8 16 8 16": {0, 1.0 / 3, 0.5, 5.0 / 6}} {
		grid, notes := steady(1), at(chart.Snare, rows...)
		for _, n := range notes {
			grid.RowTimes = append(grid.RowTimes, n.Time)
		}
		grid.RowTimes = append(grid.RowTimes, grid.Beats[1:]...)
		check.Same(t, valuesOf(sheetOf("", grid, notes...).Bars[0].Beats[0]), want)
	}
}

func TestALightSwingIsWrittenStraightAndNamed(t *testing.T) {
	grid := steady(1)
	grid.Swing = 0.6
	s := sheetOf("", grid, at(chart.HiHat, 0, 0.6, 1, 1.6)...)
	if slots := len(s.Bars[0].Beats[1].Slots); slots != 2 || !strings.HasSuffix(s.subtitle(), "swung eighths") {
		t.Errorf("%d slots in %q", slots, s.subtitle())
	}
}

func TestARepeatedBarIsASignExceptAtTheStartOfALine(t *testing.T) {
	var notes []chart.Note
	for bar := range 6 {
		notes = append(notes, at(chart.Kick, float64(4*bar))...)
	}
	var signs []bool
	for _, system := range sheetOf("", steady(6), notes...).systems() {
		for _, c := range system {
			signs = append(signs, c.repeat)
		}
	}
	if want := []bool{false, true, true, true, false, true}; !slices.Equal(signs, want) {
		t.Errorf("repeat signs %v, want %v", signs, want)
	}
}

// wild returns a sheet with changing tempos and meters, and strokes on and off the beat.
func wild(seed uint64, title string) *Sheet {
	random := rand.New(rand.NewPCG(seed, 0))
	grid := chart.Grid{Beats: []time.Duration{0}, BPM: 100, Swing: 0.5, Compound: seed%3 == 2}
	length := beatTime
	for range 12 {
		bar := chart.Bar{First: len(grid.Beats) - 1, Beats: 1 + random.IntN(7), Eighths: random.IntN(3) == 0}
		grid.Bars = append(grid.Bars, bar)
		if random.IntN(3) == 0 {
			length = 300*time.Millisecond + time.Duration(random.IntN(3e8))
		}
		for range bar.Beats {
			grid.Beats = append(grid.Beats, grid.Beats[len(grid.Beats)-1]+length*4/time.Duration(bar.Unit()))
		}
	}
	var notes []chart.Note
	for t := time.Duration(0); t < grid.Beats[len(grid.Beats)-1]-time.Second; t += time.Duration(80+random.IntN(400)) * time.Millisecond {
		for _, lane := range random.Perm(int(chart.NumLanes))[:1+random.IntN(3)] {
			note := chart.Note{Time: t, Lane: chart.Lane(lane), Dynamic: chart.Dynamic(random.IntN(3)), Velocity: uint8(random.IntN(128))}
			note.Open = note.Lane == chart.HiHat && random.IntN(2) == 0
			notes = append(notes, note)
		}
	}
	return sheetOf(title, grid, notes...)
}

func TestMusicXMLFillsEveryBarAndKeepsEveryNote(t *testing.T) {
	const title = `<b>"Rock" & röll</b>`
	for seed := range uint64(30) {
		s := wild(seed, title)
		var doc struct {
			Title    string `xml:"work>work-title"`
			Measures []struct {
				Notes []struct {
					Chord    *struct{} `xml:"chord"`
					Step     string    `xml:"unpitched>display-step"`
					Duration int       `xml:"duration"`
					Voice    int       `xml:"voice"`
				} `xml:"note"`
			} `xml:"part>measure"`
		}
		if err := xml.Unmarshal(written(t, s, ".musicxml"), &doc); err != nil || doc.Title != title || len(doc.Measures) != len(s.Bars) {
			t.Fatalf("seed %d: %v, title %q, %d bars", seed, err, doc.Title, len(doc.Measures))
		}
		heads := 0
		for i, measure := range doc.Measures {
			filled := map[int]int{}
			for _, note := range measure.Notes {
				heads += len(note.Step)
				if note.Chord == nil {
					filled[note.Voice] += note.Duration
				}
			}
			for voice, ticks := range filled {
				want := 4 * ticksPerQuarter * s.Grid.Bars[i].Beats / s.Grid.Bars[i].Unit()
				if s.Bars[i].Dotted {
					want += want / 2
				}
				if ticks != want {
					t.Errorf("seed %d: voice %d of bar %d lasts %d, want %d", seed, voice, i+1, ticks, want)
				}
			}
		}
		if heads != len(s.Chart.Notes) {
			t.Errorf("seed %d: %d heads for %d notes", seed, heads, len(s.Chart.Notes))
		}
	}
}

func TestMIDIKeepsEveryNoteToWithinAFrame(t *testing.T) {
	const noteOnDrums = 0x99
	for seed := range uint64(30) {
		s := wild(seed, "Title")
		messages, err := midi.ReadFile(written(t, s, ".mid"))
		messages = slices.DeleteFunc(messages, func(m midi.Timed) bool { return m.Status != noteOnDrums || m.Data2 == 0 })
		if err != nil || len(messages) != len(s.Chart.Notes) {
			t.Fatalf("seed %d: %v, %d of %d notes", seed, err, len(messages), len(s.Chart.Notes))
		}
		for i, n := range s.Chart.Notes {
			if m := messages[i]; (m.Time-n.Time).Abs() > time.Second/96000 || m.Data1 != Key(n.Lane, n.Open) || m.Data2 != n.Velocity {
				t.Fatalf("seed %d: %+v is read back as %+v", seed, n, m)
			}
		}
	}
}

func TestEveryNoteIsEngravedInsideItsBar(t *testing.T) {
	for seed := range uint64(30) {
		s, engraved := wild(seed, ""), map[*chart.Note]bool{}
		for _, system := range s.systems() {
			for _, c := range system {
				c.repeat = false
				for _, mark := range s.engrave(c, 1) {
					engraved[mark.Note] = true
					for _, p := range mark.Points {
						if p.X < 0 || p.X > c.lead+c.room+0.5 || p.Y < -Above-0.6 || p.Y > StaffHeight+Below+1 {
							t.Fatalf("seed %d: bar %d, %v wide, has ink at %v", seed, c.bar+1, c.lead+c.room, p)
						}
					}
				}
			}
		}
		if len(engraved)-1 != len(s.Chart.Notes) {
			t.Errorf("seed %d: %d of %d notes have a head", seed, len(engraved)-1, len(s.Chart.Notes))
		}
	}
}

func TestPDFTakesAnyTitle(t *testing.T) {
	for _, title := range []string{"", "(a\\b) ░▒▓ Größe 太鼓 🥁", strings.Repeat("long ", 60)} {
		if pdf := written(t, wild(1, title), ".pdf"); !bytes.HasPrefix(pdf, []byte("%PDF-")) || !bytes.HasSuffix(pdf, []byte("%%EOF\n")) {
			t.Errorf("the title %q gave no whole PDF", title)
		}
	}
}

func BenchmarkFiveMinutes(b *testing.B) {
	var notes []chart.Note
	random := rand.New(rand.NewPCG(1, 1))
	for sixteenth := range 2400 {
		notes = append(notes, at(chart.HiHat, float64(sixteenth)/4)[0], at(chart.Lane(random.IntN(2)), float64(sixteenth)/4)[0])
	}
	for extension, write := range writers {
		b.Run(extension[1:], func(b *testing.B) {
			for b.Loop() {
				if err := write(sheetOf("Title", steady(150), notes...), io.Discard, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// A fullDisk takes so many bytes, and refuses one write.
type fullDisk int

func (room *fullDisk) Write(data []byte) (int, error) {
	before := *room
	*room -= fullDisk(len(data))
	if before >= 0 && *room < 0 {
		return 0, io.ErrShortWrite
	}
	return len(data), nil
}

func TestEveryFormatTellsOfAFailedWrite(t *testing.T) {
	s := wild(1, "Title")
	for extension, write := range writers {
		for _, room := range []fullDisk{0, 20, fullDisk(len(written(t, s, extension)) - 1)} {
			if write(s, new(room), nil) == nil {
				t.Errorf("%s was said to fit in %d bytes", extension, room)
			}
		}
	}
}

func TestSectionsAndGraceNotesAreInEveryFormat(t *testing.T) {
	grid := steady(4)
	grid.Sections = []chart.Section{{Name: "Intro", Bars: 2}, {Name: "R&B <2> 🥁", First: 2, Bars: 2}}
	snares := at(chart.Snare, 1, 3, 5, 7, 9, 11)
	snares[0].Grace, snares[1].Grace = 1, 2
	s := sheetOf("Title", grid, snares...)
	for extension, wanted := range map[string][]string{
		".txt":      {"Bar 1, Intro, 4/4, 120 BPM\nSD|----f-------d---|----o-------o---|\n", "Bar 3, R&B <2> 🥁\n"},
		".musicxml": {"<rehearsal>R&amp;B &lt;2&gt; 🥁</rehearsal>", `<grace slash="yes"/>`, `<grace slash="no"/>`},
		".mid":      {"\xff\x06\x05Intro"},
		".pdf":      {"%%EOF"},
	} {
		for _, want := range wanted {
			if file := string(written(t, s, extension)); !strings.Contains(file, want) {
				t.Errorf("the %s file lacks %q", extension, want)
			}
		}
	}
	if s.Bars[2].Repeat || len(s.systems()) != 2 {
		t.Error("the second section does not start a line with its notes")
	}
	plain := sheetOf("Title", grid, at(chart.Snare, 1, 3)...)
	beats := []float32{0, 8, 16, 24, 32}
	if len(s.Bars[0].Engrave(beats)) <= len(plain.Bars[0].Engrave(beats)) {
		t.Error("the grace notes are not engraved")
	}
}
