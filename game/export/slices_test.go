package export

import (
	"math"
	"slices"
	"testing"

	"drumhero/game/chart"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/game/voicer"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

// drumLoopSong returns a song whose only drums are two bars of a beat in one sample, played twice.
func drumLoopSong(t *testing.T) *song.Song {
	beat := xmtest.Beat(
		"x.........x.....x.x.......x.....",
		"....x.......x.......x..x....x...",
		"x.x...x.x.x...x.x.x.....x.x...x.")
	recorded := songOf(t, xmtest.Song([]xm.Pattern{beat}, xmtest.Kick(), xmtest.Snare(), xmtest.Hihat()))
	stereo := heard(recorded, 2*int(Rate.Frames(recorded.Seq.Duration(), 1)))
	const semitonesUp, sampleRate = 24, 4 * xmtest.Rate
	pcm := make([]int16, len(stereo)/2*sampleRate/int(Rate))
	gain := math.MaxInt16 / max(slices.Max(stereo), -slices.Min(stereo))
	for i := range pcm {
		pcm[i] = int16(gain * stereo[2*(i*int(Rate)/sampleRate)])
	}
	loop := xmtest.Instrument("", pcm)
	loop.Samples[0].Transpose = semitonesUp
	plays := xmtest.Beat("x...............................", "o.......o.......o.......o.......")
	return songOf(t, xmtest.Song([]xm.Pattern{plays, plays}, loop, xmtest.Tone()))
}

// snareTake is a perfect take of a chart that has only the song's snares, so that no note owns the other slices.
func snareTake(s *song.Song, h take.Header) *take.Take {
	snares := *s.Chart(h.Options())
	snares.LeftOut = nil
	snares.Notes = slices.DeleteFunc(slices.Clone(snares.Notes), func(n chart.Note) bool { return n.Lane != chart.Snare })
	played := &take.Take{Header: h, Snapshot: take.NewSnapshot(s, &snares, voicer.BuiltInKit())}
	played.Events = round.Perfect(&snares, 0, s.Seq.Duration())
	return played
}

func TestASlicedLoopSoundsInTheCombinedXMAsInTheGame(t *testing.T) {
	s := drumLoopSong(t)
	if notes := s.Chart(chart.Options{Level: chart.Easy}).Notes; notes[0].Pieces[0].To == 0 {
		t.Fatal("the loop is not sliced")
	}
	bar := s.Seq.Duration() / 4
	for name, h := range map[string]take.Header{
		"whole":                {Speed: 1},
		"from inside the loop": {Speed: 1, From: bar, To: 3 * bar, Passes: 2},
		"slower":               {Speed: 0.8},
		"faster":               {Speed: 1.2},
	} {
		h.Level = chart.Easy
		for part, played := range map[string]*take.Take{"every drum": sloppyTake(s, h, 3), "snares": snareTake(s, h)} {
			want := heardInGame(s, played)
			if got := difference(heard(exportXM(t, s, played), len(want)), want); got > 0.01 {
				t.Errorf("%s, %s: it differs by %.3f", name, part, got)
			}
		}
	}
}
