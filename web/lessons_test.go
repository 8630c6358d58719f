//go:build e2e && linux

package main

import (
	"testing"

	"github.com/chromedp/chromedp"
)

func TestE2EALessonIsJoinedWithTheSharedSamplesAndHeard(t *testing.T) {
	b := newTab(t, laptop)
	b.see("Set lists")
	b.choose("Lessons")
	b.see("The hands on every beat")
	b.choose("Learn")
	b.see("Listen first")
	eval[chromedp.Void](b, `probe.record()`)
	b.until(`probe.peak(0.2) > 0`)
}
