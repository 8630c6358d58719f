package ft2_test

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"drumhero/xmtools/ft2"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

// effects builds a song from patterns with ";" between them, rows with spaces between them,
// and channels with "|" between them. A cell is just an effect, or a dot.
func effects(text string) *xm.Module {
	var patterns []xm.Pattern
	for pattern := range strings.SplitSeq(text, ";") {
		rows := strings.Fields(pattern)
		for i, row := range rows {
			rows[i] = ". . . " + strings.ReplaceAll(row, "|", "|. . . ")
		}
		patterns = append(patterns, xmtest.Pattern(rows...))
	}
	return xmtest.Song(patterns)
}

func TestFlow(t *testing.T) {
	for _, c := range []struct {
		name, song string
		// want has each row played, as a letter for its order and then its number.
		want   string
		change func(*xm.Module)
	}{
		{"straight through", ". .; .", "a0 a1 b0", nil},
		{"ends where it would repeat", ". .; . B00 .", "a0 a1 b0 b1", nil},
		{"a jump ahead and back", "B02; . B00; B01", "a0 c0 b0 b1", nil},
		{"a break's row is decimal", "D10 .; . . . . . . . . . . . .", "a0 b10 b11", nil},
		{"a break past the end goes to the top", "D09 .; . .", "a0 b0 b1", nil},
		{"jump, then break", "B02|D01; .; . .", "a0 c1", nil},
		{"a jump cancels an earlier break's row", "D01|B02; .; . .", "a0 c0 c1", nil},
		{"loop", ". E60 E62 .", "a0 a1 a2 a1 a2 a1 a2 a3", nil},
		{"nested loops", ". E61 .|E61", "a0 a1 a0 a1 a2 a0 a1 a0 a1 a2", nil},
		{"loops that restart each other end", ". E61 E61", "a0 a1 a0 a1 a2", nil},
		{"the pattern after a loop starts at its row", ". E60 E61; . . .", "a0 a1 a2 a1 a2 b1 b2", nil},
		{"but not in a MOD", ". E60 E61; . .", "a0 a1 a2 a1 a2 b0 b1", savedBy(xm.AmigaMOD)},
		{"nor in ModPlug", ". E60 E61; . .", "a0 a1 a2 a1 a2 b0 b1", savedBy(xm.ModPlug)},
		{"a delayed break skips a row in a MOD", "D00|EE1; . .", "a0 b1", savedBy(xm.AmigaMOD)},
		{"the restart position is not the start", ".; .", "a0 b0", func(m *xm.Module) { m.Restart = 1 }},
		{"but may lead to more", "B02; .; .", "a0 c0 b0", func(m *xm.Module) { m.Restart = 1 }},
	} {
		m := effects(c.song)
		if c.change != nil {
			c.change(m)
		}
		var got []string
		for _, row := range play(t, m).Rows {
			got = append(got, fmt.Sprintf("%c%d", 'a'+row.Order, row.Row))
		}
		if !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
}

func TestDuration(t *testing.T) {
	const ms = time.Millisecond
	slowSong := "F50|F06" + strings.Repeat(" .|.", 63) + strings.Repeat(";"+strings.Repeat(" .|.", 64), 40)
	longPause := "F20" + strings.Repeat(" .", 63) + "; F06" + strings.Repeat(" .", 63) + strings.Repeat(";"+strings.Repeat(" .", 64), 16)
	for _, c := range []struct {
		name, song string
		want       time.Duration
		change     func(*xm.Module)
	}{
		{"speed", ". F03 F00", 240 * ms, nil},
		{"tempo", "FFA .", 120 * ms, nil},
		{"pattern delay", "EE2", 360 * ms, nil},
		{"a tick is whole frames", "F8C|F01", 857 * time.Second / 48000, nil},
		{"a missing pattern is 64 empty rows", ".", 65 * 120 * ms, func(m *xm.Module) { m.Orders = []uint8{0, 5} }},
		{"an Amiga takes up a tempo after a tick", "FFA .", 130 * ms, savedBy(xm.AmigaMOD)},
		{"a long MOD with a speed beside its tempo keeps it", slowSong, 20*ms + (41*64*6-1)*31250*time.Microsecond, savedBy(xm.AmigaMOD)},
		{"a MOD that would crawl has no tempo", longPause, (64*32 + 17*64*6) * 20 * ms, savedBy(xm.AmigaMOD)},
	} {
		m := effects(c.song)
		if c.change != nil {
			c.change(m)
		}
		if got := play(t, m).Duration(); got != c.want {
			t.Errorf("%s: lasts %v, want %v", c.name, got, c.want)
		}
	}
}

// crowded fills every cell of a song with one note, at 250 ticks and 50 rows in 2.5 seconds.
func crowded(cell string, channels int, length time.Duration) *xm.Module {
	row := strings.Repeat(cell+"|", channels-1) + cell
	m := xmtest.Module(xmtest.Pattern(slices.Repeat([]string{row}, 200)...), xmtest.Tone())
	m.Speed, m.Tempo, m.Orders = 5, 250, make([]uint8, length/(10*time.Second))
	return m
}

type refusal struct {
	name   string
	module *xm.Module
	want   error
}

func refusals() []refusal {
	busy := crowded(". . . 4FF", 48, timeline.MaxDuration)
	for i := range busy.Channels {
		busy.Patterns[0].Rows[0][i] = xmtest.Cell("C-4 01 .. 4FF")
	}
	quick := crowded("", 4, timeline.MaxDuration)
	quick.Speed, quick.Tempo, quick.Patterns[0].Rows[199][0] = 1, 1000, xmtest.Cell(". . . E6F")
	quick.Patterns[0].Rows[198][1] = xmtest.Cell(". . . E63")
	quick.Orders = make([]uint8, xm.MaxOrders)
	nested := effects("E6F|E6E|E6C|E6A|E68|E66|E64")
	nested.Speed, nested.Tempo = 4, 1000
	hurried := busy.Clone()
	hurried.Speed, hurried.Tempo = 1, 1000
	hurried.Patterns[0].Rows[199][0], hurried.Orders = xmtest.Cell(". . . E6D"), make([]uint8, xm.MaxOrders)
	for _, row := range hurried.Patterns[0].Rows[1:199] {
		clear(row)
	}
	hurried.Instruments[0].Vibrato = xm.Vibrato{Depth: 15, Rate: 30}
	return []refusal{
		{"nested loops", nested, timeline.ErrTooLong},
		{"short rows", quick, timeline.ErrTooLong},
		{"long", crowded("", 1, timeline.MaxDuration+10*time.Second), timeline.ErrTooLong},
		{"loops", effects("F01|FFF E6F .|E6F .|.|E6F .|.|.|E6F .|.|.|.|E6F .|.|.|.|.|E6F"), timeline.ErrTooLong},
		{"notes", crowded("C-4 01 .. E91", xm.MaxChannels, timeline.MaxDuration), timeline.ErrManyNotes},
		{"busy", busy, timeline.ErrTooBusy},
		{"busy in short rows", hurried, timeline.ErrTooBusy},
	}
}

func TestLimits(t *testing.T) {
	for _, r := range refusals() {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		if _, err := ft2.Play(r.module, nil); !errors.Is(err, r.want) {
			t.Errorf("%s: got %v, want %v", r.name, err, r.want)
		}
		// The largest file and its samples take 192 MiB of the 256 that a refusal may use.
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > 32<<20 {
			t.Errorf("%s: refusing it took %d MiB", r.name, used>>20)
		}
	}
	if got := play(t, crowded("", 1, timeline.MaxDuration)).Duration(); got != timeline.MaxDuration {
		t.Errorf("the longest song lasts %v", got)
	}
}
