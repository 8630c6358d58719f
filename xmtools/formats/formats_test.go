package formats

import (
	"errors"
	"strings"
	"testing"

	"drumhero/internal/work"
	"drumhero/xmtools/timeline"
)

func TestRefusalsNameTheCause(t *testing.T) {
	for want, file := range map[string]string{
		"is empty":          "",
		"not an " + Names(): strings.Repeat("Dear diary, ", 300),
		"choose one":        string(make([]byte, 4000)),
		"MultiTracker":      "MTM\x10song",
		"MP3":               "ID3\x04",
		"unpack it":         "PK\x03\x04",
		"web page":          "<!DOCTYPE html>",
	} {
		_, err := Read([]byte(file))
		if err == nil || !strings.Contains(err.Error(), want) || Sniff([]byte(file)) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	_, err := Read(make([]byte, MaxFileSize+1))
	if !errors.Is(err, ErrTooLarge) {
		t.Errorf("a file over the limit gives %v", err)
	}
}

func TestAPanicCostsOnlyTheFile(t *testing.T) {
	usual := table
	t.Cleanup(func() { table = usual })
	table = []format{{
		sniff: func([]byte) bool { return true },
		read: func(data []byte) (*File, error) {
			_ = data[1]
			return &File{play: func(int, work.Progress) (*timeline.Song, error) { panic("lost") }}, nil
		},
	}}
	_, readErr := Read([]byte("x"))
	f, _ := Read([]byte("xx"))
	_, playErr := f.Play(nil)
	for _, err := range []error{readErr, playErr} {
		if err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("got %v", err)
		}
	}
}

func TestHasExtension(t *testing.T) {
	for name, want := range map[string]bool{"a.XM": true, "mod.title": true, "b.mod": true, "go.mod": false, "xm": false} {
		if HasExtension(name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}
