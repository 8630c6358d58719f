package keyboard

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestEachEventIsDeliveredOnce(t *testing.T) {
	// An event is written as who reports it, "+" for down or "-" for up, and its time in milliseconds.
	for name, c := range map[string]struct{ events, want string }{
		"frames alone":              {"frame+0 frame-50 frame+90", "+0 -50 +90"},
		"the thread first":          {"thread+0 frame+8 thread-50 frame-58", "+0 -50"},
		"a frame first":             {"frame+0 thread+2 thread-50 frame-58 frame+89 thread+90", "+0 -50 +90"},
		"a frame that stalls":       {"thread+0 thread-50 frame+900 frame-900", "+0 -50"},
		"a thread that starts late": {"frame+0 frame-50 thread+500 frame+508", "+0 -50 +500"},
		"automatic repeats":         {"thread+0 thread+1000 thread+1030 thread+1500 thread-1510", "+0 -1510"},
		"a release that was missed": {"thread+0 thread+3000", "+0 +3000"},
	} {
		start := time.Now()
		var got []string
		k := New(func(e Event) {
			sign := map[bool]string{true: "+", false: "-"}[e.Down]
			got = append(got, fmt.Sprint(sign, e.At.Sub(start).Milliseconds()))
		})
		for event := range strings.FieldsSeq(c.events) {
			sign := strings.IndexAny(event, "+-")
			after, err := time.ParseDuration(event[sign+1:] + "ms")
			if err != nil {
				t.Fatal(err)
			}
			report := map[string]func(Event){"frame": k.Polled, "thread": k.hear}[event[:sign]]
			report(Event{Key: "F", Down: event[sign] == '+', At: start.Add(after)})
		}
		if got := strings.Join(got, " "); got != c.want {
			t.Errorf("%s: delivered %q, want %q", name, got, c.want)
		}
	}
}

func TestKeysHaveTheNamesThatFramesGiveThem(t *testing.T) {
	scanned, used := namesByCode(scanCodes), namesByCode(usbUsages)
	for _, names := range []map[int]string{scanned, used} {
		for _, name := range names {
			var key ebiten.Key
			if err := key.UnmarshalText([]byte(name)); err != nil || key.String() != name {
				t.Errorf("%q is %q to Ebitengine: %v", name, key, err)
			}
		}
	}
	// The last key of each run shows that none before it is missing.
	got := fmt.Sprintln(scanned[0x0D], scanned[0x1B], scanned[0x29], scanned[0x35], scanned[0x52],
		used[0x1D], used[0x27], used[0x31], used[0x38], used[0x62])
	if want := "Equal BracketRight Backquote Slash Numpad0 Z Digit0 Backslash Slash Numpad0\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
