package rig

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"drumhero/game/audio"
)

const (
	// slowOutput is where a drum's sound starts to come apart from the feel of the stick.
	slowOutput = 35 * time.Millisecond
	// slowCalibrated is higher, since calibration also holds the kit's delay and the player's own dragging.
	slowCalibrated = 70 * time.Millisecond
)

// SlowOutput returns a warning if the output is slow enough to spoil live drums, or else "".
func (r *Rig) SlowOutput(device string) string {
	if r.Settings().DrumsOff {
		return ""
	}
	wayOut := "wired headphones are quickest"
	if len(r.Kits()) > 0 {
		wayOut = "use a cable, or turn the game's drums off and listen to your module"
	}
	status := r.Output().Status()
	delay := status.Latency + max(0, r.Offsets(device).Input)
	switch {
	case status.Wireless || soundsWireless(status.Device):
		return "Bluetooth sound comes too late for live drums; " + wayOut
	case status.Latency > slowOutput && r.fixedBuffer() > 2*audio.DefaultBuffer:
		return fmt.Sprintf("Your drums will sound %d ms late; choose a smaller buffer", status.Latency.Milliseconds())
	case status.Latency > slowOutput && audio.CanBeExclusive && !r.Settings().Exclusive:
		return fmt.Sprintf("Your drums will sound %d ms late; try exclusive mode", status.Latency.Milliseconds())
	case status.Latency > slowOutput || delay > slowCalibrated:
		return fmt.Sprintf("Your drums will sound about %d ms late on this output; %s", delay.Milliseconds(), wayOut)
	}
	return ""
}

// soundsWireless goes by the name, for the outputs whose driver cannot tell.
func soundsWireless(name string) bool {
	name = strings.ToLower(name)
	words := []string{"bluetooth", "airpods", "hands-free"}
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
}

// LargerBuffer returns the buffer to offer after a song, if the output has run dry since its status
// was before, and its buffer does not size itself. SetBuffer takes the offer.
func (r *Rig) LargerBuffer(before audio.Status) (time.Duration, bool) {
	now := r.Output().Status()
	sizesItself := r.fixedBuffer() == 0 && !now.Fallback
	same := now.Err == nil && now.Device == before.Device && now.Buffer == before.Buffer
	if sizesItself || !same || now.Dropouts <= before.Dropouts {
		return 0, false
	}
	return audio.NextBuffer(now.Buffer)
}
