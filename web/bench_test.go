//go:build e2e && linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/chromedp"
)

// BenchmarkStroke plays 624 strokes on the kit or the keys, drawing as often as the browser can. A stroke's handler
// time runs from the call of its handler, and its delay from its timestamp, until its sound has been started.
func BenchmarkStroke(b *testing.B) {
	b.Run("drawing-gives-way", func(b *testing.B) { benchmarkStroke(b, (*tab).putDrawingLast) })
	b.Run("drawing-competes", func(b *testing.B) { benchmarkStroke(b, func(*tab) {}) })
	b.Run("keys", func(b *testing.B) {
		benchmarkStroke(b, func(t *tab) {
			t.putDrawingLast()
			eval[chromedp.Void](t, `void (probe.byKeys = true)`)
		})
	})
}

// putDrawingLast leaves the process that does a GPU's work in software only the processor time that nothing
// else wants. Otherwise it takes the page's processor for milliseconds at a time, as a real GPU does not.
func (b *tab) putDrawingLast() {
	processes, err := chromedp.CallBrowser(b.ctx, systeminfo.GetProcessInfo, cdp.Empty{})
	b.check(err)
	gpu := slices.IndexFunc(processes.ProcessInfo, func(p *systeminfo.ProcessInfo) bool { return p.Type == "GPU" })
	b.check(exec.Command("chrt", "--all-tasks", "--idle", "--pid", "0", fmt.Sprint(processes.ProcessInfo[gpu].ID)).Run())
}

func benchmarkStroke(b *testing.B, prepare func(*tab)) {
	t := newTab(b, laptop)
	_, notes := t.readyToPlay(testSong("Seam Tune", 48))
	t.see("your song")
	prepare(t)
	eval[chromedp.Void](t, `probe.fullRate = true`)
	played := t.perform(notes, time.Hour)
	b.ReportMetric(0, "ns/op")
	for name, values := range map[string][]float64{"handler": played.Handler, "delay": played.Delay, "frame": played.FrameTimes} {
		b.ReportMetric(percentile(values, 50), name+"-p50-ms")
		b.ReportMetric(percentile(values, 99), name+"-p99-ms")
	}
	slow := slices.DeleteFunc(slices.Clone(played.Handler), func(ms float64) bool { return ms <= 1 })
	b.ReportMetric(100-100*float64(len(slow))/float64(len(notes)), "%-within-1-ms")
	b.ReportMetric(float64(len(played.FrameTimes))/notes[len(notes)-1].Time.Seconds(), "frames/s")
}

// BenchmarkStart times the way from the end of the download to the menu's first frame, less the wait for the click.
func BenchmarkStart(b *testing.B) {
	t := newTab(b, laptop)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(eval[float64](t, `probe.ready - performance.getEntriesByType("resource").find((r) => r.name.endsWith(".gz")).responseEnd`), "to-button-ms")
	b.ReportMetric(eval[float64](t, `probe.firstFrame - probe.clicked`), "click-to-menu-ms")
}

// BenchmarkScan drops the songs of the folder DRUMHERO_SONGS, and reports the longest that the page is then held up.
func BenchmarkScan(b *testing.B) {
	songs, _ := filepath.Glob(filepath.Join(os.Getenv("DRUMHERO_SONGS"), "*.xm"))
	if len(songs) == 0 {
		b.Skip("DRUMHERO_SONGS names no folder of songs")
	}
	t := newTab(b, laptop)
	t.see("Add songs")
	eval[chromedp.Void](t, `probe.longTasks = [0], probe.framePause = 0`)
	t.drop(songs[:min(len(songs), 40)]...)
	time.Sleep(20 * time.Second)
	tasks := eval[[]float64](t, `probe.longTasks`)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(tasks)-1), "tasks-over-50-ms")
	b.ReportMetric(slices.Max(tasks), "longest-ms")
}
