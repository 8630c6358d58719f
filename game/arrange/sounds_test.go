package arrange

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"drumhero/game/beat/beattest"
	"drumhero/game/chart"
	"drumhero/internal/check"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

func wantTab(t *testing.T, s Source, level chart.Level, lane chart.Lane, want string) {
	t.Helper()
	if got := tab(New(s).Chart(chart.Options{Level: level, AsWritten: true}).Notes, lane); got != want {
		t.Errorf("%v at %v is %s, want %s", lane, level, got, want)
	}
}

// rising returns one channel on which a note fades in from nothing, over three rows, every eight.
func rising(notes int) xm.Pattern {
	return xmtest.Pattern(slices.Repeat([]string{"C-4 01 10 A20", "... .. .. A20", "... .. .. A40", "", "", "", "", ""}, notes)...)
}

func TestANoteThatFadesInIsNoStroke(t *testing.T) {
	p := rising(2)
	p.Rows[8][0] = xmtest.Cell("C-4 01 50")
	wantTab(t, source(t, []drums.Role{drums.Crash}, p), chart.Expert, chart.Crash, "........x.......")
}

func TestAReversedCymbalIsAStrokeOnlyNearItsEnd(t *testing.T) {
	s := source(t, []drums.Role{drums.Crash}, xmtest.Beat("x.......x......."))
	s.Sounds[0].Timbre.Swell = true
	s.Song.Voices[1].Offset = 16
	wantTab(t, s, chart.Expert, chart.Crash, "........x.......")
}

func TestEachSliceOfALoopIsANoteForEachOfItsDrums(t *testing.T) {
	s := source(t, []drums.Role{drums.Loop}, xmtest.Beat("x..............."))
	if c := New(s).Chart(chart.Options{Level: chart.Expert, AsWritten: true}); len(c.Notes)+len(c.LeftOut) > 0 {
		t.Errorf("a loop with no slices has the notes %v and %v", c.Notes, c.LeftOut)
	}
	rate := s.Song.Voices[0].Controls[0].Rate
	s.Song.Instruments[0].Samples[0] = timeline.Sample{PCM: make([]int16, int(2*rate))}
	for i, slice := range []drums.Strengths{
		{drums.Kick: 1, drums.HiHat: 1}, {drums.HiHat: 1}, {drums.Snare: 1}, {drums.Perc: 1}, {drums.Kick: 1},
	} {
		s.Sounds[0].Slices = append(s.Sounds[0].Slices, drums.Slice{Frame: int32(float32(i) * 0.24 * rate), Drums: slice})
	}
	wantTab(t, s, chart.Expert, chart.Kick, "x.......x.......")
	wantTab(t, s, chart.Expert, chart.Snare, "....x...........")
	wantTab(t, s, chart.Expert, chart.HiHat, "x.x.............")
	c := New(s).Chart(chart.Options{Level: chart.Expert, AsWritten: true})
	check.Same(t, c.Notes[0].Pieces, c.Notes[1].Pieces)
	if rest := chart.CoverOf(c.Notes).Rest(0); len(rest) != 1 || rest[0].From.Round(ms) != 720*ms {
		t.Errorf("the backing keeps %v, want the percussion's slice", rest)
	}
	if usual := c.Usual[chart.HiHat]; usual.From.Round(ms) != 240*ms {
		t.Errorf("a stray hi-hat plays %+v, want the slice that holds nothing else", usual)
	}
}

func TestTheTailOfAFadeIsForExpertAlone(t *testing.T) {
	struck := func(volumes ...int) Source {
		p := xm.NewPattern(16, 1)
		for i, volume := range volumes {
			p.Rows[2*i][0] = xmtest.Cell(fmt.Sprintf("C-4 01 %X", 0x10+volume))
		}
		return source(t, []drums.Role{drums.Kick}, p)
	}
	fade := struck(64, 64, 64, 56, 46, 36, 32, 31)
	wantTab(t, fade, chart.Expert, chart.Kick, "x.x.x.x.x.x.x.x.")
	wantTab(t, fade, chart.Hard, chart.Kick, "x.x.x.x.x.x.....")
	// The same levels in another order are dynamics.
	wantTab(t, struck(64, 64, 32, 64, 31, 56, 46, 36), chart.Hard, chart.Kick, "x.x.x.x.x.x.x.x.")
}

func TestDrumsBeginInTheirStride(t *testing.T) {
	const bar = 16 * 120 * time.Millisecond
	intro := xmtest.Beat("x...............................", "................................", "................................")
	a := New(source(t, beattest.RockKit, intro, beattest.Rock()))
	if got := a.Grid.DrumsBegin(a.Chart(chart.Options{Level: chart.Expert}).Notes); got != 2*bar {
		t.Errorf("the drums begin at %v, want %v", got, 2*bar)
	}
	if got := a.Grid.DrumsBegin(nil); got != 0 {
		t.Errorf("no drums begin at %v", got)
	}
}
