//go:build e2e && linux

package main

import (
	"testing"

	"github.com/chromedp/chromedp"
)

// A browser grants the whole screen only to a click or a key, and the tab fails the test if the game asks otherwise.
func TestE2ETheJukeboxStartsFromAPadAndOutlastsAFailedDownload(t *testing.T) {
	b := newTab(t, setting{width: laptop.width, height: laptop.height, script: `{
		const fetchOnline = fetch;
		globalThis.fetch = (url, ...rest) =>
			globalThis.offline && String(url).startsWith("tracks/") ? Promise.reject("offline") : fetchOnline(url, ...rest);
	}`})
	strike := func(note string) {
		eval[chromedp.Void](b, `navigator.requestMIDIAccess().then(({ inputs }) =>
			inputs.get("kit").onmidimessage({ data: [0x99, `+note+`, 100], timeStamp: performance.now() }))`)
		b.settle()
	}
	const kick, snare = "36", "38"
	b.see("Set lists")
	eval[chromedp.Void](b, `probe.plug(true)`)
	b.tap(b.see("Just play", "Test Kit"))
	b.choose("Jukebox")
	b.see("Shuffle")
	eval[bool](b, `globalThis.offline = true`)
	b.until(`!navigator.userActivation.isActive`)
	strike(snare)
	b.see("No song could be")

	eval[bool](b, `globalThis.offline = false`)
	eval[chromedp.Void](b, `probe.record()`)
	strike(kick)
	b.until(`probe.peak(0.2) > 0`)
	b.press("x")
	b.until(`document.fullscreenElement?.tagName === "CANVAS"`)
}
