//go:build e2e && linux

package main

import (
	"archive/zip"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"drumhero/game/share"
	"drumhero/xmtools/it/ittest"
	"drumhero/xmtools/sf2/sf2test"
	"drumhero/xmtools/smf"
	"drumhero/xmtools/smf/smftest"
)

func TestE2EITAndMIDISongsAreHeardAndOneIsEditedAndShared(t *testing.T) {
	b := newTab(t, laptop)
	todayX, todayY := b.see("Today", "Set lists")
	eval[chromedp.Void](b, `probe.record()`)
	// A picture that is dragged from another page is a file with no place on a disk. The game must outlive it.
	eval[chromedp.Void](b, `{
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File(["picture"], "picture.png"));
		void document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
	}`)
	hear := func(name string, data []byte, title string) {
		b.tap(todayX, todayY)
		b.until(`probe.peak(0.3) === 0`)
		b.drop(b.file(name, data))
		b.see(title, "your song")
		b.until(`probe.peak(0.3) > 0`)
	}
	tune := ittest.Module("C-5 01"+strings.Repeat("/E-5 01/G-5 01/C-5 01", 21), ittest.Tone())
	tune.Speed = 31 // It lasts 40 seconds.
	tune.Title = "Impulse Walk"
	hear("tune.it", ittest.IT(tune), tune.Title)
	hear("Plain Rock.mid", smftest.Bytes(smftest.Meta(0, smf.TrackName, "Plain Rock"), smftest.Rock(24)), "Plain Rock")

	moreX, moreY := b.see("More")
	b.tap(moreX, moreY)
	b.choose("Fix a bar")
	applyX, applyY := b.see("Apply to this bar")
	b.press(kb.Enter) // This switches on the cell that has the focus.
	b.tap(applyX, applyY)
	b.drop(b.file("Small Bank.sf2", sf2test.Small()))
	b.see("MIDI songs now play on")
	b.press(kb.Escape)

	b.tap(moreX, moreY)
	saved := b.download("Share", "*.zip")
	archive, err := zip.NewReader(saved, saved.Size())
	b.check(err)
	shared, err := share.ReadZip(archive)
	b.check(err)
	if len(shared.Songs) != 1 || len(shared.Songs[0].Custom.Edits) != 1 {
		t.Errorf("the shared file holds %+v, want one song with one edit", shared.Songs)
	}
}
