//go:build e2e && linux

package main

import (
	"math"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestE2EALoopReturnsOnItsFramesAndIsExported(t *testing.T) {
	b := newTab(t, laptop)
	b.choose("Jam")
	x, y := b.see("Start the jam")
	eval[chromedp.Void](b, `probe.record()`)
	b.tap(x, y)
	b.see("No loop")
	b.press(kb.Enter)
	eval[int](b, `(probe.starts = []).length`)
	for _, code := range []string{"KeyB", "KeyF"} {
		call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Code: code})
		call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyUp", Code: code})
		time.Sleep(300 * time.Millisecond)
	}
	b.press(kb.Enter)
	b.until(`probe.starts.length >= 12`)
	starts := eval[[]float64](b, `probe.starts.map((s) => s.when * probe.rate())`)
	length := starts[2] - starts[0]
	t.Logf("a pass is %.1f frames", length)
	for i := 2; i < len(starts); i++ {
		if off := starts[i] - starts[i-2] - length; math.Abs(off) > 0.01 {
			t.Errorf("sound %d is %.1f frames off: %v", i, off, starts)
		}
	}
	b.see("Playing")
	b.press(kb.Escape)
	b.until(`probe.peak(0.5) === 0`)
	b.choose("End jam")
	b.choose("Free play") // the first of the two rows, which is the loop
	if size := b.download("WAV", "*.wav").Size(); size < 48000 {
		t.Errorf("the loop's WAV has %d bytes", size)
	}
}
