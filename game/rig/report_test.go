package rig

import (
	"errors"
	"strings"
	"testing"
	"time"

	"drumhero/game/audio"
	"drumhero/game/midi/miditest"
	"drumhero/game/store"
	"drumhero/internal/check"
)

func TestTheReportTellsOfTheOutputAndTheKitsLastMessages(t *testing.T) {
	out := &card{Virtual: audio.NewVirtual(44100), status: audio.Status{
		Driver: "oto", Device: "Speakers / HDMI", Buffer: 20 * ms, Latency: 41 * ms, Dropouts: 3,
		Fallback: true, WhyFallback: errors.New(`open /Users/Pat Doe/bin/drumhero: denied; see C:\Users\Pat Doe\log.txt`),
	}}
	driver := &miditest.Driver{}
	port := driver.Plug("TD-17 20:0")
	driver.Plug("/home/pat/kit\x1b[2J")
	r := Open(store.Memory(), Options{Output: out, MIDI: driver})
	defer r.Close()
	check.OK(t, r.SetOffsets("TD-17", Offsets{Input: 12 * ms}))
	for velocity := range uint8(100) {
		port.Strike(38, velocity+1, time.Now())
	}
	report := r.Report()
	t.Log(report)
	for _, want := range []string{
		"oto at 44100 Hz", "Speakers / HDMI", "Buffer: 20.0 ms, automatic", "Latency: 41.0 ms", "Dropouts: 3",
		"open drumhero: denied; see log.txt", "TD-17 20:0: roland preset, strokes 12.0 ms late",
	} {
		if !strings.Contains(report, want) {
			t.Errorf("it lacks %q", want)
		}
	}
	if strings.Contains(strings.ToLower(report), "pat") || strings.Contains(report, "\x1b") {
		t.Error("it holds a personal path or a control character")
	}
	if strings.Count(report, "TD-17: ch 10") != 64 || !strings.HasSuffix(report, "100\n") {
		t.Error("it does not end with the last 64 messages")
	}
}
