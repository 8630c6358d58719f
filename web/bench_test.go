//go:build e2e && linux

package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"drumhero/game/chart"
)

// BenchmarkStroke plays 624 strokes on the kit or the keys, drawing as often as the browser can. A stroke's handler
// time runs from the call of its handler, and its delay from its timestamp, until its sound has been started.
func BenchmarkStroke(b *testing.B) {
	b.Run("kit", func(b *testing.B) { benchmarkStroke(b, func(*tab, []chart.Note) {}) })
	b.Run("keys", func(b *testing.B) {
		benchmarkStroke(b, func(t *tab, _ []chart.Note) { eval[chromedp.Void](t, `void (probe.byKeys = true)`) })
	})
	// The song has no toms, so none of these hits a note.
	b.Run("strays", func(b *testing.B) {
		benchmarkStroke(b, func(_ *tab, notes []chart.Note) {
			for i := range notes {
				notes[i].Lane += chart.Tom1
			}
		})
	})
}

func benchmarkStroke(b *testing.B, prepare func(*tab, []chart.Note)) {
	t := newTab(b, laptop)
	_, notes := t.readyToPlay(testSong("Seam Tune", 48))
	t.see("your song")
	prepare(t, notes)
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
	songs := folderOfSongs(b)
	t := newTab(b, laptop)
	t.see("Set lists")
	eval[chromedp.Void](t, `probe.longTasks = [0], probe.framePause = 0`)
	t.drop(songs[:min(len(songs), 40)]...)
	time.Sleep(20 * time.Second)
	tasks := eval[[]float64](t, `probe.longTasks`)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(tasks)-1), "tasks-over-50-ms")
	b.ReportMetric(slices.Max(tasks), "longest-ms")
}

// BenchmarkOpen drops the songs of the folder DRUMHERO_SONGS one by one, and times each until its card plays it.
// By then it has been stored, read and charted.
func BenchmarkOpen(b *testing.B) {
	songs := folderOfSongs(b)
	t := newTab(b, laptop)
	todayX, todayY := t.see("Today", "Set lists")
	eval[chromedp.Void](t, `addEventListener("drop", () => probe.dropped = performance.now(), true)`)
	var waits []float64
	for _, song := range songs[:min(len(songs), 15)] {
		time.Sleep(2 * time.Second) // The library charts the last song, and its sound dies away.
		eval[chromedp.Void](t, `void (probe.starts = [], probe.framePause = 0, probe.settle())`)
		t.drop(song)
		t.until(`probe.starts.length > 0`)
		waits = append(waits, eval[float64](t, `probe.framePause = 1000, probe.starts[0].at - probe.dropped`))
		t.tap(todayX, todayY)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(percentile(waits, 50), "median-ms")
	b.ReportMetric(slices.Max(waits), "slowest-ms")
}

// folderOfSongs returns the files in the folder DRUMHERO_SONGS, or skips the benchmark.
func folderOfSongs(b *testing.B) []string {
	folder := os.Getenv("DRUMHERO_SONGS")
	songs, _ := filepath.Glob(filepath.Join(folder, "*"))
	if folder == "" || len(songs) == 0 {
		b.Skip("DRUMHERO_SONGS names no folder of songs")
	}
	return songs
}
