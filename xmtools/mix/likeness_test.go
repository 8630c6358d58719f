package mix_test

import (
	"slices"
	"testing"

	"drumhero/xmtools/ft2"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm/xmtest"
)

func TestSoundsOfOneLikenessRenderAlike(t *testing.T) {
	song, err := ft2.Play(xmtest.Module(xmtest.Pattern(
		"C-4 01 | C-4 02", "", "", "", "C-4 01 | C-4 02", "", "", "", "", "C-4 01 | C-4 02 .. A01", "C-4 01 | C-4 02 30",
		"", "", "", "D-4 01 | C-4 02 .. 101", "", "", "", "C-4 01 .. 901 | C-4 02", "", "", "",
	), xmtest.Kick(), xmtest.Tone()), nil)

	if err != nil {
		t.Fatal(err)
	}
	bank, shared := mix.NewBank(song), 0
	renderings := map[mix.Likeness][]float32{}
	for id := range song.Voices {
		for _, sound := range []mix.Sound{{}, {Kind: mix.Uncut}, {Speed: 2}, {Transpose: -24}} {
			sound.Bank, sound.Voice = bank, timeline.VoiceID(id)
			out := make([]float32, 2*48000)
			sound.Render(48000, out)
			if before, seen := renderings[sound.Likeness()]; seen && !slices.Equal(before, out) {
				t.Errorf("%+v has the likeness of a sound that differs", sound)
			} else if seen {
				shared++
			}
			renderings[sound.Likeness()] = out
		}
	}
	if shared == 0 {
		t.Error("two kicks that ring out have different likenesses")
	}
}
