package midi

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func parse(stream []byte) (messages []Message) {
	var p Parser
	for _, b := range stream {
		if m, ok := p.Feed(b); ok {
			messages = append(messages, m)
		}
	}
	return messages
}

func TestParser(t *testing.T) {
	kick, snare := Message{Status: 0x99, Data1: 36, Data2: 100}, Message{Status: 0x99, Data1: 38, Data2: 90}
	for name, c := range map[string]struct {
		stream []byte
		want   []Message
	}{
		"running status":                   {[]byte{0x99, 36, 100, 38, 90}, []Message{kick, snare}},
		"clock and sensing in a message":   {[]byte{0x99, 0xF8, 36, 0xFE, 100, 0xF8, 38, 90}, []Message{kick, snare}},
		"system exclusive":                 {[]byte{0x99, 36, 100, 0xF0, 38, 90, 0xF7, 38, 90, 0x99, 38, 90}, []Message{kick, snare}},
		"system exclusive with no end":     {[]byte{0xF0, 1, 2, 0x99, 36, 100}, []Message{kick}},
		"song position is no note":         {[]byte{0x99, 36, 100, 0xF2, 38, 90}, []Message{kick}},
		"joined in the middle":             {[]byte{100, 0xF7, 0x99, 36, 100}, []Message{kick}},
		"a message that is broken off":     {[]byte{0x99, 38, 0x99, 36, 100}, []Message{kick}},
		"messages that have one data byte": {[]byte{0xC0, 5, 6, 0xD1, 7}, []Message{{Status: 0xC0, Data1: 5}, {Status: 0xC0, Data1: 6}, {Status: 0xD1, Data1: 7}}},
	} {
		if got := parse(c.stream); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestRandomBytesGiveOnlyValidMessages(t *testing.T) {
	stream := make([]byte, 1<<18)
	_, _ = rand.NewChaCha8([32]byte{1}).Read(stream)
	messages := parse(stream)
	if len(messages) == 0 {
		t.Fatal("no messages")
	}
	for _, m := range messages {
		if m.Status < NoteOff || m.Status >= 0xF0 || m.Data1|m.Data2 > 127 {
			t.Fatalf("got %#v", m)
		}
	}
}

func TestStampsSeeThroughLateDeliveryAndDrift(t *testing.T) {
	for _, drift := range []float64{-200e-6, 200e-6} {
		random := rand.New(rand.NewPCG(1, 2))
		stamps, epoch := Stamps{Grain: time.Millisecond}, time.Now()
		for i := range 18000 {
			sent := time.Duration(i)*100*time.Millisecond + time.Duration(random.IntN(1e6))
			delay := 100 * time.Microsecond
			if i%7 == 6 {
				delay = 20 * time.Millisecond
			}
			stamp := (5*time.Second + time.Duration(float64(sent)*(1+drift))).Truncate(time.Millisecond)
			if miss := stamps.Instant(stamp, epoch.Add(sent+delay)).Sub(epoch) - sent; miss < 0 || miss > 2500*time.Microsecond {
				t.Fatalf("drift %v: message %d is placed %v out", drift, i, miss)
			}
		}
	}
}
