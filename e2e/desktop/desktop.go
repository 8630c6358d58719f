//go:build e2e

// Package desktop gives a test its own display and sound server, and eyes and ears on them.
package desktop

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// Patience allows for a slow machine that draws in software, or an emulated one.
const Patience = 40 * time.Second

// Eventually waits for something to become true.
func Eventually(t testing.TB, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !happened(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Start starts a program, and returns a function that kills it. The end of the test does so too.
func Start(t testing.TB, program *exec.Cmd) (kill func()) {
	t.Helper()
	if err := program.Start(); err != nil {
		t.Fatal(err)
	}
	kill = func() {
		_ = program.Process.Kill()
		_ = program.Wait()
	}
	t.Cleanup(kill)
	return kill
}

// Run runs a program to its end and returns what it printed.
func Run(t testing.TB, name string, args ...string) string {
	t.Helper()
	var complaints bytes.Buffer
	program := exec.Command(name, args...)
	program.Stderr = &complaints
	out, err := program.Output()
	if err != nil {
		t.Fatalf("%s %s: %v: %s", name, strings.Join(args, " "), err, &complaints)
	}
	return strings.TrimSpace(string(out))
}

// output starts a program and returns what it prints, as it prints it.
func output(t testing.TB, name string, args ...string) *bufio.Reader {
	t.Helper()
	program := exec.Command(name, args...)
	out, err := program.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	Start(t, program)
	return bufio.NewReader(out)
}

// Sink returns the arguments of a PulseAudio output. With no rewinds, it answers a new stream at once.
func Sink(name string, rate int) string {
	return fmt.Sprintf("module-null-sink sink_name=%s rate=%d norewinds=1 sink_properties=device.description=%[1]s",
		name, rate)
}

// StartPulse starts a private sound server in a folder, with one output, Speakers.
func StartPulse(t testing.TB, folder string) (kill func()) {
	t.Helper()
	socket := filepath.Join(folder, "pulse.sock")
	t.Setenv("PULSE_SERVER", "unix:"+socket)
	server := exec.Command("pulseaudio", "-n", "--exit-idle-time=-1", "--disable-shm", "--use-pid-file=no",
		"-L", Sink("Speakers", 48000), "-L", "module-native-protocol-unix auth-anonymous=1 socket="+socket)
	server.Env = append(os.Environ(), "HOME="+folder, "XDG_RUNTIME_DIR="+folder)
	kill = Start(t, server)
	Eventually(t, "the sound server", func() bool { return exec.Command("pactl", "info").Run() == nil })
	return kill
}

// Listen returns a function that waits for the next millisecond of Speakers, and gives its peak.
func Listen(t testing.TB) func() float32 {
	t.Helper()
	sound := output(t, "parec", "--device=Speakers.monitor", "--format=float32le",
		"--rate=48000", "--channels=1", "--latency-msec=2")
	block := make([]float32, 48)
	return func() float32 {
		if err := binary.Read(sound, binary.LittleEndian, block); err != nil {
			t.Fatal("the recording ended:", err)
		}
		return max(slices.Max(block), -slices.Min(block))
	}
}

// StartDisplay starts a private X server of the size of the game's window, with any more of Xvfb's options.
func StartDisplay(t testing.TB, options ...string) {
	t.Helper()
	options = append(options, "-noreset", "-displayfd", "1", "-screen", "0", "1280x720x24")
	number, err := output(t, "Xvfb", options...).ReadString('\n')
	if err != nil {
		t.Fatal("Xvfb did not start:", err)
	}
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
}

// Press presses keys in turn in the game's window, by their X11 names.
func Press(t testing.TB, keys ...string) {
	t.Helper()
	Run(t, "xdotool", "search", "--sync", "--onlyvisible", "--name", "^Drum Hero", "windowfocus", "--sync")
	Run(t, "xdotool", append([]string{"key", "--delay", "200"}, keys...)...)
}
