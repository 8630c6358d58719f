//go:build e2e && linux

package main

import (
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// startSong drops a long song, and plays it.
func (b *tab) startSong() {
	b.Helper()
	b.drop(b.file("song.xm", testSong("Long Walk", 16)))
	eval[chromedp.Void](b, `probe.record()`)
	if b.phone {
		b.choose("your song")
	} else {
		b.see("Long Walk", "4 channels")
	}
	b.choose("Play")
	b.until(`probe.musicStart() !== undefined`)
}

func TestE2EKeysFullScreenAndHiding(t *testing.T) {
	b := newTab(t, setting{width: laptop.width, height: laptop.height, script: `delete Navigator.prototype.requestMIDIAccess`})
	b.see("Chrome or Edge")
	b.startSong()

	for _, key := range []input.DispatchKeyEventParams{{Type: "keyDown"}, {Type: "keyDown", AutoRepeat: new(true)}, {Type: "keyUp"}} {
		key.Code, key.Key = "KeyF", "f"
		call(b, input.DispatchKeyEvent, key)
	}
	if sounds := eval[int](b, `probe.startsIn("keydown")`); sounds != 1 {
		t.Errorf("a key that was held started %d sounds inside its handlers", sounds)
	}
	b.press(" ", kb.ArrowDown, kb.PageDown, kb.End)
	if scrolled, err := chromedp.Run(b.ctx, chromedp.Evaluate[float64](`scrollY`)); err != nil || scrolled != 0 {
		t.Errorf("the host page scrolled by %v: %v", scrolled, err)
	}

	b.until(`probe.peak(0.2) > 0`)
	_, err := chromedp.CallBrowser(b.ctx, target.CreateTarget, target.CreateTargetParams{URL: "about:blank"})
	b.check(err)
	b.until(`document.hidden && probe.peak(0.5) === 0`)
	b.bringToFront()
	b.see("tab was hidden")

	b.press(kb.F11)
	b.until(`document.fullscreenElement?.tagName === "CANVAS"`)
}

func TestE2ETheKitIsUnpluggedAndComesBack(t *testing.T) {
	b := newTab(t, laptop)
	b.readyToPlay(testSong("Long Walk", 64))
	if !eval[bool](b, `(({ width, height }) => width === innerWidth && height === innerHeight)(document.querySelector("canvas").getBoundingClientRect())`) {
		t.Error("the canvas does not fill its frame")
	}
	eval[chromedp.Void](b, `probe.record()`)
	b.choose("your song")
	b.until(`probe.musicStart() !== undefined && probe.peak(0.2) > 0`)
	eval[chromedp.Void](b, `probe.plug(false)`)
	b.until(`probe.peak(0.5) === 0`)
	b.see("Paused", "is disconnected")
	eval[chromedp.Void](b, `probe.plug(true)`)
	b.until(`navigator.requestMIDIAccess().then(({ inputs }) => {
		const before = probe.starts.length;
		inputs.get("kit").onmidimessage?.({ data: [0x99, 38, 100], timeStamp: performance.now() });
		return probe.starts.length > before;
	})`)
}

// On some systems the page's clock runs on while the computer sleeps, and the sound's does not.
func TestE2EMusicPlaysAfterTheComputerHasSlept(t *testing.T) {
	b := newTab(t, setting{width: laptop.width, height: laptop.height, script: `{
		globalThis.slept = 0;
		const now = Performance.prototype.now, stamp = AudioContext.prototype.getOutputTimestamp;
		Performance.prototype.now = function () { return now.call(this) + slept; };
		AudioContext.prototype.getOutputTimestamp = function () {
			const { contextTime, performanceTime } = stamp.call(this);
			return { contextTime, performanceTime: performanceTime + slept };
		};
	}`})
	b.see("Set lists")
	eval[chromedp.Void](b, `void (slept = 3600e3)`)
	b.startSong()
	b.until(`probe.peak(0.2) > 0`)
}

func (b *tab) bringToFront() { call(b, page.BringToFront, cdp.Empty{}) }

func TestE2EPhoneWithBlockedStorage(t *testing.T) {
	b := newTab(t, setting{width: 390, height: 740, phone: true, script: `
		Navigator.prototype.requestMIDIAccess = () => Promise.reject(new DOMException("denied", "NotAllowedError"));
		IDBFactory.prototype.open = () => { throw new DOMException("denied", "SecurityError"); };`})
	b.see("storage", "refused MIDI")
	b.startSong()
	kickX, kickY := b.see("Kick")
	snareX, snareY := b.see("Snare")
	b.touch(&input.TouchPoint{X: kickX, Y: kickY, ID: new(1.0)}, &input.TouchPoint{X: snareX, Y: snareY, ID: new(2.0)})
	b.settle()
	if sounds := eval[int](b, `probe.startsIn("pointerdown")`); sounds != 2 {
		t.Errorf("two fingers started %d sounds inside their handlers", sounds)
	}
}
