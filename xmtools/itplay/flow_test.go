package itplay_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"drumhero/internal/work"
	"drumhero/xmtools/it"
	"drumhero/xmtools/it/ittest"
	"drumhero/xmtools/itplay"
	"drumhero/xmtools/timeline"
)

// then adds a second pattern and sets the orders.
func then(rows string, orders ...uint8) change {
	return func(m *it.Module) { m.Patterns, m.Orders = append(m.Patterns, ittest.Pattern(rows)), orders }
}

func route(song *timeline.Song) string {
	var places []string
	for _, row := range song.Rows {
		places = append(places, fmt.Sprintf("%d.%d", row.Order, row.Row))
	}
	return strings.Join(places, " ")
}

func TestFlow(t *testing.T) {
	for name, c := range map[string]struct {
		m    *it.Module
		want string
	}{
		"markers":                    {module("", then("", 254, 0, 9, 1, 255, 0)), "1.0 3.0"},
		"break and jump":             {module("C01 /", then("/ / B00", 0, 1)), "0.0 1.1 1.2"},
		"loop":                       {module("/ SB0 / SB2"), "0.0 0.1 0.2 0.1 0.2 0.1 0.2"},
		"the next loop starts after": {module("SB1 / SB1"), "0.0 0.0 0.1 0.1"},
		"a loop overrules a break":   {module("SB1 | C00 /", then("|", 0, 1)), "0.0 0.0 1.0"},
		"a later jump overrules it":  {module("SB1 | B01", then("|", 0, 1)), "0.0 1.0 0.0 1.0"},
		"one loop for all channels":  {module("/ SB0 / | SB1", screamTracker), "0.0 0.1 0.2 0.1 0.2"},
	} {
		if got := route(play(t, c.m)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestDuration(t *testing.T) {
	const ms = time.Millisecond
	modern := func(m *it.Module) { m.TempoMode, m.RowsInBeat = it.ModernTempo, 6 }
	for name, c := range map[string]struct {
		m    *it.Module
		want time.Duration
	}{
		"speed and tempo":        {module("A06 / TFA / A00"), 240 * ms},
		"tempo slides each tick": {module("T32 / A02 | T0A"), 150*ms + 50*ms + 62500*time.Microsecond},
		"tick delays add up":     {module("S62 | S61"), 120 * ms},
		"the first row delay":    {module("SE2 | SE5"), 180 * ms},
		"true beats":             {module("A07 / / / / /", modern), 480 * ms},
	} {
		if got := play(t, c.m).Duration(); (got - c.want).Abs() > ms/10 {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestFurtherSongs(t *testing.T) {
	m := module("", then("/", 0, it.EndOfSong, 1))
	if _, err := itplay.Play(m, 1, nil); !errors.Is(err, it.ErrNoMusic) {
		t.Errorf("from a marker: %v", err)
	}
	if song, err := itplay.Play(m, 2, nil); err != nil || route(song) != "2.0 2.1" {
		t.Errorf("got %v, %v", song, err)
	}
}

func TestLimitsAndCancelling(t *testing.T) {
	long := module("AFF | T20 / SBF / SEF")
	long.Orders = make([]uint8, 50)
	endless := module(strings.Repeat("C-5 01 /", 199), instruments(func(in *it.Instrument) { in.NewNote = it.Continue }))
	if got := play(t, endless).Polyphony(); got < 64 || got > 67 {
		t.Errorf("%d notes that never end sound at once", got)
	}
	if _, err := itplay.Play(long, 0, nil); !errors.Is(err, timeline.ErrTooLong) {
		t.Errorf("got %v", err)
	}
	busy := module("C-5 01 AFF | TFF / "+strings.Repeat("C-5 /", 199), instruments(func(in *it.Instrument) { in.NewNote = it.Continue }))
	busy.Samples[0].Vibrato, busy.Orders = it.Vibrato{Speed: 50, Depth: 60, Sweep: 255}, make([]uint8, 5)
	if _, err := itplay.Play(busy, 0, nil); !errors.Is(err, timeline.ErrTooBusy) {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := itplay.Play(endless, 0, work.Until(ctx, nil)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
