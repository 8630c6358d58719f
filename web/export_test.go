//go:build e2e && linux

package main

import (
	"io"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"drumhero/game/midi"
	"drumhero/game/song"
)

func TestE2EATakeIsDownloadedAsXMAndMIDI(t *testing.T) {
	b := newTab(t, laptop)
	s, notes := b.readyToPlay(testSong("Seam Tune", 2))
	b.perform(notes, time.Second)
	b.see("Listen back")
	b.press(kb.ArrowRight, kb.ArrowRight)
	export := func(row, pattern string) []byte {
		b.press(kb.Enter)
		data, err := io.ReadAll(b.download(row, pattern))
		b.check(err)
		return data
	}
	combined, err := song.Load("take.xm", export("tracker", "Seam Tune - take *.xm"), nil)
	if b.check(err); combined.Seq.Duration() != s.Seq.Duration() || len(combined.Seq.Voices) < len(s.Seq.Voices) {
		t.Errorf("the XM lasts %v with %d voices", combined.Seq.Duration(), len(combined.Seq.Voices))
	}
	messages, err := midi.ReadFile(export("tempo map", "Seam Tune - take *.mid"))
	if b.check(err); len(messages) != 2*len(notes) {
		t.Errorf("%d notes gave %d messages", len(notes), len(messages))
	}
}
