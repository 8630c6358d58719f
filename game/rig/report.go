package rig

import (
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"time"

	"drumhero/game/kit"
	"drumhero/game/midi"
	"drumhero/internal/build"
	"drumhero/internal/printable"
)

// recentMessages keeps the last that every port has sent.
type recentMessages struct {
	mu    sync.Mutex
	ring  [64]recentMessage
	count int
}

type recentMessage struct {
	device  string
	at      time.Time
	message midi.Message
}

// add is called on a port's thread, after the message has sounded.
func (r *recentMessages) add(device string, at time.Time, m midi.Message) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.ring[r.count%len(r.ring)] = recentMessage{device, at, m}
	r.count++
}

// list returns the messages, oldest first.
func (r *recentMessages) list() (messages []recentMessage) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for i := max(0, r.count-len(r.ring)); i < r.count; i++ {
		messages = append(messages, r.ring[i%len(r.ring)])
	}
	return messages
}

// folders matches the folders of an absolute path, which may hold the player's name.
var folders = regexp.MustCompile(`(^|[\s"'(:=])(/|[A-Za-z]:[\\/]|\\\\)([^\\/:"]*[\\/])+`)

// report is a plain text of headings and indented lines.
type report struct{ strings.Builder }

func (r *report) heading(text string) { fmt.Fprintf(r, "\n%s\n", text) }

func (r *report) line(label string, value string) {
	text := folders.ReplaceAllString(printable.Text(label+": "+value), "$1")
	fmt.Fprintf(r, "  %s\n", text)
}

// Report describes the equipment and what it has been doing, for a player to attach to a bug report.
// It names no folder. It asks the system for its outputs, so it is not for the frame.
func (r *Rig) Report() string {
	var text report
	fmt.Fprintf(&text, "Drum Hero %s on %s/%s, %d processors, %s\n",
		build.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	r.reportSound(&text)
	r.reportOutputs(&text)
	r.reportInputs(&text)
	text.heading("Last MIDI messages, in seconds before this report")
	now := time.Now()
	for _, m := range r.ports.recent.list() {
		when := fmt.Sprintf("%9.3f  %s", max(0, now.Sub(m.at).Seconds()), m.device)
		text.line(when, fmt.Sprintf("ch %d %v", m.message.Channel(), m.message))
	}
	return text.String()
}

func inMilliseconds(d time.Duration) string { return fmt.Sprintf("%.1f ms", milliseconds(d)) }

func (r *Rig) reportSound(text *report) {
	out := r.Output()
	status := out.Status()
	text.heading("Sound")
	text.line("Driver", fmt.Sprintf("%s at %d Hz", status.Driver, out.Rate()))
	if status.WhyFallback != nil {
		text.line("It is the slower driver because", status.WhyFallback.Error())
	}
	if status.Err != nil {
		text.line("Problem", status.Err.Error())
		return
	}
	text.line("Output", status.Device)
	text.line("Wireless", yesOrNo(status.Wireless))
	text.line("Exclusive", yesOrNo(status.Exclusive))
	sizing := "automatic"
	if fixed := r.fixedBuffer(); fixed != 0 {
		sizing = "fixed at " + inMilliseconds(fixed)
	}
	text.line("Buffer", inMilliseconds(status.Buffer)+", "+sizing)
	text.line("Latency", inMilliseconds(status.Latency))
	text.line("Dropouts", fmt.Sprintf("%d, and %d long stalls, with %v of sound played",
		status.Dropouts, status.Freezes, status.Played.Round(time.Second)))
}

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

func (r *Rig) reportOutputs(text *report) {
	text.heading("Outputs")
	devices, err := r.Outputs()
	if err != nil {
		text.line("Problem", err.Error())
	}
	learned := r.sound.auto.load()
	for _, d := range devices {
		facts := "connected"
		if d.Default {
			facts = "default"
		}
		if buffer, ok := learned[d.Name]; ok {
			facts += ", automatic buffer " + inMilliseconds(buffer.Size)
		}
		text.line(d.Name, facts)
	}
}

func (r *Rig) reportInputs(text *report) {
	text.heading("Inputs")
	if err := r.NoKit(); err != nil {
		text.line("No kit is heard", err.Error())
	}
	for _, k := range r.Kits() {
		state := "own set-up"
		if k.Err != nil {
			state = k.Err.Error()
		} else if preset := r.Profile(k.Name).Preset; preset != "" {
			state = preset + " preset"
		}
		text.line(k.Port, state+", "+r.describeCalibration(k.Name))
	}
	text.line("Keyboard", r.describeCalibration(kit.Keyboard.String()))
}

func (r *Rig) describeCalibration(device string) string {
	switch offsets := r.Offsets(device); {
	case r.Calibrated(device):
		return fmt.Sprintf("strokes %s late, picture %s", inMilliseconds(offsets.Input), inMilliseconds(offsets.Picture))
	case r.CalibrationOutdated(device):
		return "calibration out of date"
	}
	return "not calibrated"
}
