package main

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"drumhero/xmtools/mix"
)

func TestOnlySlowWorkShowsProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shown := func(work func(*progress)) string {
			var terminal strings.Builder
			var p progress
			p.begin(&statusLine{terminal: &terminal})
			work(&p)
			p.end()
			return terminal.String()
		}
		if got := shown(func(*progress) { time.Sleep(progressAfter / 2) }); got != "" {
			t.Errorf("quick work showed %q", got)
		}
		got := shown(func(p *progress) {
			time.Sleep(1200 * time.Millisecond)
			_ = p.writing(49, 100)
			time.Sleep(time.Second)
		})
		if !strings.Contains(got, "Working: 0:01") || !strings.Contains(got, "Writing: 49%") || !strings.HasSuffix(got, " \r") {
			t.Errorf("slow work showed %q, want the time, then the share written, then a wiped line", got)
		}
		got = shown(func(p *progress) {
			_ = p.reading(3, 7)
			time.Sleep(time.Second)
		})
		if !strings.Contains(got, "Reading files: 3 of 7") {
			t.Errorf("reading files showed %q", got)
		}
	})
}

func TestATerminalGetsOnlyText(t *testing.T) {
	var terminal strings.Builder
	if err := mix.WriteWAV(textOnly{&terminal}, 48000, 10, mix.PCM16, func([]float32) {}); err == nil || terminal.Len() > 0 {
		t.Errorf("a WAV file gave error %v, and %q on the terminal", err, terminal.String())
	}
	if _, err := io.WriteString(textOnly{&terminal}, "HH|x-x-|\n"); err != nil {
		t.Error(err)
	}
}
