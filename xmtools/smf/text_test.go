package smf_test

import (
	"testing"

	"drumhero/internal/check"
	"drumhero/xmtools/smf"
	"drumhero/xmtools/smf/smftest"
)

func TestTitles(t *testing.T) {
	for name, want := range map[string]string{
		"Für Elise": "Für Elise", "F\xfcr Elise": "Für Elise", "曲": "曲", " Two\r\nlines\x00\x1b": "Two lines",
		"\x83|\x83P\x83b\x83g": "", "untitled": "", "Track 1": "", "Tempo Track": "", "-----": "", "Song for You": "Song for You",
	} {
		f, err := smf.Read(smftest.Bytes(smftest.Meta(0, smf.TrackName, name), smftest.Rock(1)))
		check.OK(t, err)
		check.Same(t, f.Title(), want)
	}
	karaoke, err := smf.Read(smftest.Bytes(smftest.Meta(0, smf.TrackName, "Words"), smftest.Meta(0, smf.Text, "@TSung")))
	check.OK(t, err)
	check.Same(t, karaoke.Title(), "Sung")
}
