package drums_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"drumhero/xmtools/drums"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

// eighth is the length of a stroke of a breakbeat in seconds: 8,192 frames.
const eighth = 8192.0 / (4 * xmtest.Rate)

// breakbeat has an eighth for each letter: k for a kick, s for a snare, g for a soft one,
// h for a hi-hat and b for kick and hi-hat.
func breakbeat(letters string) xm.Instrument {
	tick, snare := hiss(), crack()
	hat := func(t float64) float64 { return 0.4 * tick() * math.Exp(-60*t) }
	strokes := map[byte]func(float64) float64{
		'k': thump, 's': snare, 'h': hat,
		'g': func(t float64) float64 { return 0.3 * snare(t) },
		'b': func(t float64) float64 { return 0.7*thump(t) + hat(t) },
	}
	return recorded(float64(len(letters))*eighth, func(t float64) float64 {
		return strokes[letters[int(t/eighth)]](math.Mod(t, eighth))
	})
}

func drumsOf(found []drums.Slice) string {
	var names []string
	for _, slice := range found {
		names = append(names, struck(slice.Drums))
	}
	return strings.Join(names, " ")
}

func TestLoopIsSlicedJustBeforeEachStroke(t *testing.T) {
	for _, note := range []string{"A-3", "C-4", "D#4"} {
		rows := make([]string, 64)
		for r := 0; r < len(rows); r += 16 {
			rows[r] = note + " 01"
		}
		found := expect(t, "loop", xmtest.Pattern(rows...), breakbeat("khshbhsh"))[0].Slices
		const want = "kick hihat snare hihat kick+hihat hihat snare hihat"
		// A hi-hat beneath a snare cannot be heard, so it is no error to chart one.
		got := strings.ReplaceAll(drumsOf(found), "snare+hihat", "snare")
		if got != want {
			t.Fatalf("at %s, got %s, want %s", note, got, want)
		}
		for i, slice := range found[1:] {
			early := float64(8192*(i+1)-int(slice.Frame)) / (4 * xmtest.Rate)
			if early < 0.0005 || early > 0.005 {
				t.Errorf("at %s, slice %d starts %.1f ms before its stroke", note, i+1, 1000*early)
			}
		}
	}
}

func TestSoftStrokeHasLessStrength(t *testing.T) {
	found := expect(t, "loop", bars(4, "x..............."), breakbeat("khsgkhsh"))[0].Slices
	loud, soft := found[2].Drums[drums.Snare], found[3].Drums[drums.Snare]
	if loud < 0.8 || loud > 1 || soft < 0.15 || soft > 0.45 {
		t.Errorf("snares at 1 and 0.3 have strengths of %.2f and %.2f, in %s", loud, soft, drumsOf(found))
	}
}

func TestLoopThatIsAlwaysCutToItsFirstStrokeIsThatDrum(t *testing.T) {
	expect(t, "kick", xmtest.Pattern(slices.Repeat([]string{"C-4 01", "", "... .. 10", ""}, 8)...), breakbeat("khshkhsh"))
}

func TestLoopThatTheSongCutsUpHasAStrokeInEachVoice(t *testing.T) {
	bar := []string{"C-4 01", "", "C-4 01 .. 920", "", "C-4 01 .. 940", "", "C-4 01 .. 920", ""}
	b := bank(t, xmtest.Module(xmtest.Pattern(slices.Repeat(bar, 8)...), breakbeat("khshkhsh")))
	sound := drums.Find(b)[0]
	for i, id := range sound.Voices {
		want := []drums.Role{drums.Kick, drums.HiHat, drums.Snare, drums.HiHat}[i%4]
		strokes := sound.Strokes(b.Song(), id)
		if sound.RoleOf(id) != drums.Loop || len(strokes) != 1 || strokes[0].From != 0 || strokes[0].Drums[want] == 0 {
			t.Fatalf("voice %d is a %s with the strokes %v, want one %s", i, sound.RoleOf(id), strokes, want)
		}
	}
}

func TestCorrectionSlicesALoopAndNothingElse(t *testing.T) {
	b := bank(t, xmtest.Module(bars(4, "x..............."), breakbeat("khshkhsh")))
	sound := drums.Find(b)[0]
	found := sound.Slices
	for _, role := range []drums.Role{drums.Loop, drums.Melodic, drums.Loop, drums.Snare, drums.Loop} {
		sound.Correct(b.Song(), role)
		if sound.Role != role || !sound.Corrected || sound.Doubtful() || slices.Equal(sound.Slices, found) != (role == drums.Loop) {
			t.Errorf("as a %s it is %+v", role, sound)
		}
	}
}

func TestAnySampleCanBeSliced(t *testing.T) {
	for _, frames := range []int{1, 2, 40, 300, 20000} {
		for _, wave := range []func(float64) float64{func(float64) float64 { return 0 }, square, crack()} {
			for _, note := range []string{"C-0", "C-4", "B-7"} {
				in := xmtest.Instrument("", xmtest.PCM(frames, wave))
				in.Samples[0].Loop, in.Samples[0].LoopEnd = xm.Forward, frames
				b := bank(t, xmtest.Module(xmtest.Pattern(note+" 01", "", "", ""), in))
				sound := drums.Find(b)[0]
				sound.Correct(b.Song(), drums.Loop)
				last := time.Duration(-1)
				for _, stroke := range sound.Strokes(b.Song(), 0) {
					strongest := slices.Max(stroke.Drums[:])
					if stroke.From <= last || stroke.From >= b.Song().Duration() || !(strongest > 0 && strongest <= 1) {
						t.Fatalf("%d frames at %s have the stroke %v after one at %v", frames, note, stroke, last)
					}
					last = stroke.From
				}
			}
		}
	}
}

func TestSampleThatIsBothBassAndKickIsJudgedByEachUse(t *testing.T) {
	wave := cycle(32, square)
	wave.Volume = xm.Envelope{On: true, Points: []xm.Point{{Tick: 0, Value: 64}, {Tick: 6, Value: 0}}}
	var rows []string
	for i := range 16 {
		bass := []string{"C-2", "C-2", "D#2", "A#1", "F-2", "G-2"}[i%6]
		rows = append(rows, "C-4 01 .. 280", "", fmt.Sprint(bass, " 01"), fmt.Sprint(bass, " 01"))
	}
	b := bank(t, xmtest.Module(xmtest.Pattern(rows...), wave))
	sound := drums.Find(b)[0]
	for i, id := range sound.Voices {
		want := []drums.Role{drums.Kick, drums.Melodic, drums.Melodic}[i%3]
		if sound.RoleOf(id) != want {
			t.Fatalf("voice %d is a %s, want %s", i, sound.RoleOf(id), want)
		}
	}
}

// BenchmarkSlice is two bars of eighths, which last four seconds.
func BenchmarkSlice(b *testing.B) {
	song := bank(b, xmtest.Module(bars(2, "x..............................."), breakbeat("khshbhshkhsgbhsh")))
	sound := drums.Find(song)[0]
	for b.Loop() {
		sound.Role = drums.Melodic
		sound.Correct(song.Song(), drums.Loop)
	}
}
