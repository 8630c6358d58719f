package voicer_test

import (
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/game/song"
	"drumhero/game/voicer"
	"drumhero/internal/check"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm/xmtest"
)

// starts is a sink that keeps the sounds that are started.
type starts []mix.Sound

func (*starts) Rate() mix.Rate { return 48000 }

func (s *starts) Do(c mix.Command) mix.Frame {
	if c.Op == mix.Start {
		*s = append(*s, c.Sound)
	}
	return c.At
}

// twoKicks returns a song whose voice 0 is a loud drum and voice 1 the same one softly.
func twoKicks(t *testing.T) *song.Song {
	t.Helper()
	s, err := song.FromModule("test", xmtest.Module(xmtest.Beat("x...o..........."), xmtest.Kick()))
	check.OK(t, err)
	return s
}

func TestASliceOfTwoDrumsSoundsOnceWithWhicheverIsStruckFirst(t *testing.T) {
	slice := []timeline.Piece{{To: 100 * time.Millisecond}}
	c := &chart.Chart{Notes: []chart.Note{{Lane: chart.Kick, Pieces: slice}, {Lane: chart.HiHat, Pieces: slice}}}
	s := twoKicks(t)
	v := voicer.New(voicer.NewInstrument(s, c, voicer.KitOf(s, c), 1))
	strike := func(note int, at time.Duration, retakes bool) int {
		var sink starts
		outcome := judge.Outcome{Ruling: judge.Ruling{Retakes: retakes}, Target: judge.Target{Time: at, Note: &c.Notes[note]}}
		v.Play(&sink, 0, kit.Gesture{Lane: c.Notes[note].Lane}, outcome)
		return len(sink)
	}
	check.Same(t, []int{strike(0, 0, false), strike(1, 0, false)}, []int{1, 0})
	// In the loop's next pass the hi-hat comes first, and then a louder stroke takes the kick from a ghost note.
	check.Same(t, []int{strike(1, time.Second, false), strike(0, time.Second, false), strike(0, time.Second, true)}, []int{1, 0, 1})
}

func TestAKitForAddedNotesSuitsTheSong(t *testing.T) {
	s := twoKicks(t)
	kitWith := func(lane chart.Lane, voice timeline.VoiceID, added bool) voicer.Kit {
		c := &chart.Chart{Notes: []chart.Note{{Lane: chart.Snare, Added: added}}}
		c.Usual[lane] = chart.Usual{Piece: timeline.Piece{Voice: voice}, Velocity: chart.PlainVelocity}
		return voicer.KitOf(s, c)
	}
	loud, soft := kitWith(chart.Kick, 0, true), kitWith(chart.Kick, 1, true)
	if !soft[chart.Snare].BuiltIn() || soft[chart.Kick].BuiltIn() || soft[chart.Snare].Trim >= loud[chart.Snare].Trim {
		t.Errorf("the built-in snare has a trim of %g beside a soft kick, and %g beside a loud one", soft[chart.Snare].Trim, loud[chart.Snare].Trim)
	}
	if plain := kitWith(chart.Kick, 1, false); plain[chart.Snare].Trim != 1 {
		t.Errorf("with no added notes the trim is %g", plain[chart.Snare].Trim)
	}
	toms := kitWith(chart.Tom2, 0, true)
	high, floor := toms[chart.Tom1].Sound, toms[chart.Tom3].Sound
	if high.Bank != s.Bank || floor.Bank != s.Bank || high.Transpose <= 0 || floor.Transpose >= 0 {
		t.Errorf("beside the song's one tom the others are %+v and %+v", high, floor)
	}
}
