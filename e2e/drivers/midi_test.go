//go:build e2e

package drivers

import (
	"errors"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"drumhero/e2e/desktop"
	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/midi"
	"drumhero/game/rig"
)

// firstPort is part of the name of the port that send plays.
const firstPort = "VirMIDI 1-0"

func send(t *testing.T, bytes ...byte) {
	t.Helper()
	mode := os.O_WRONLY
	if runtime.GOOS == "windows" { // There it is a file that the script follows.
		mode |= os.O_APPEND
	}
	wire, err := os.OpenFile(given(t, "DRUMHERO_TEST_MIDI"), mode, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer wire.Close()
	if _, err := wire.Write(bytes); err != nil {
		t.Fatal(err)
	}
}

func listen(t *testing.T, port string) (*rig.Rig, chan kit.Input) {
	given(t, "DRUMHERO_TEST_MIDI")
	r := open(t, rig.Options{Port: port, Output: audio.NewVirtual(48000)})
	inputs := make(chan kit.Input, 4096)
	r.Listen(func(in kit.Input) { inputs <- in })
	return r, inputs
}

func next(t *testing.T, inputs chan kit.Input) kit.Input {
	t.Helper()
	select {
	case in := <-inputs:
		return in
	case <-time.After(desktop.Patience):
		t.Fatal("no input came")
		return kit.Input{}
	}
}

func TestE2EMIDIConnectsEveryPortButTheLoop(t *testing.T) {
	r, inputs := listen(t, "")
	kits := r.Kits()
	if len(kits) != 2 || kits[0].Err != nil || kits[1].Err != nil || !strings.HasSuffix(kits[0].Name, firstPort) {
		t.Fatalf("kits are %v, want the two virtual ports (%v)", kits, r.NoKit())
	}
	send(t,
		0xF0, 0x41, 0x10, 0x42, 0xF7, // system exclusive
		0x99, 36, 0xF8, 100, 49, 110, // a clock inside a note, then running status
		49, 0, 0xFE,
		0xA9, 49, 127,
		0xB9, 4, 0, 0x99, 8, 90,
	)
	for _, want := range []kit.Gesture{
		{Action: kit.Press, Lane: chart.Kick, Key: 36, Velocity: 100},
		{Action: kit.Press, Lane: chart.Crash, Key: 49, Velocity: 110},
		{Action: kit.Release, Lane: chart.Crash, Key: 49},
		{Action: kit.Choke, Lane: chart.Crash, Key: 49},
		{Action: kit.Press, Lane: chart.HiHat, Key: 8, Velocity: 90, Open: true},
	} {
		if diff := cmp.Diff(want, next(t, inputs).Gesture); diff != "" {
			t.Error(diff)
		}
	}
}

func TestE2EMIDIFloodLosesNothing(t *testing.T) {
	_, inputs := listen(t, firstPort)
	for range 30 {
		send(t, slices.Repeat([]byte{0x99, 38, 100}, 100)...)
		for range 100 {
			next(t, inputs)
		}
	}
}

// connect subscribes another port to the first, as another program would.
func connect(t *testing.T, how, port string) (disconnect func()) {
	aconnect := func(option string) {
		if out, err := exec.Command("aconnect", option, "20:0", port).CombinedOutput(); err != nil {
			t.Fatalf("aconnect: %v: %s", err, out)
		}
	}
	aconnect(how)
	return func() { aconnect("--disconnect") }
}

func TestE2EMIDIRawDevice(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no raw devices")
	}
	const device = "/dev/snd/midiC1D1"
	r, inputs := listen(t, device)
	defer connect(t, "--", "21:0")()
	send(t, 0x99, 38, 100)
	if in := next(t, inputs); in.Lane != chart.Snare {
		t.Errorf("heard %+v", in)
	}
	// Once every substream of the device is taken, it is busy.
	for range 16 {
		r, _ = listen(t, device)
	}
	if !errors.Is(r.NoKit(), midi.ErrBusy) {
		t.Errorf("got %v", r.NoKit())
	}
}

func TestE2EMIDIBusyPortIsNamed(t *testing.T) {
	given(t, "DRUMHERO_TEST_MIDI")
	var release func()
	if runtime.GOOS == "windows" {
		holder, _ := listen(t, firstPort)
		release = func() { holder.Close() }
	} else {
		release = connect(t, "--exclusive", "14:0")
	}
	r, _ := listen(t, firstPort)
	if n := await(t, r, rig.PortBusy); !errors.Is(n.Err, midi.ErrBusy) {
		t.Errorf("the notice is %q", n)
	}
	release()
	await(t, r, rig.KitCame)
}

func TestE2EMIDIStrokeKeepsItsTimeWhileWeAreHeldUp(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Wine stamps a message only once the callback before it has returned")
	}
	r, inputs := listen(t, firstPort)
	const holdUp = time.Second
	r.Listen(func(in kit.Input) {
		inputs <- in
		time.Sleep(holdUp)
	})
	send(t, 0x99, 36, 100)
	next(t, inputs)
	before := time.Now()
	send(t, 0x99, 38, 100)
	after := time.Now()
	at := next(t, inputs).At
	t.Logf("sent within %v, stamped at %v, delivered at %v", after.Sub(before), at.Sub(before), time.Since(before))
	if at.Before(before.Add(-holdUp/10)) || at.After(after.Add(holdUp/10)) {
		t.Error("the stroke has the time of its delivery")
	}
}

func TestE2EMIDIKitReturnsAfterUnplugging(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Wine lists its ports once")
	}
	r, inputs := listen(t, firstPort)
	name := await(t, r, rig.KitCame).Device
	for _, step := range []struct {
		file  string
		event rig.Event
	}{{"unbind", rig.KitLost}, {"bind", rig.KitCame}} {
		if err := os.WriteFile("/sys/bus/platform/drivers/snd_virmidi/"+step.file, []byte("snd_virmidi.0"), 0); err != nil {
			t.Fatal(err)
		}
		await(t, r, step.event)
	}
	send(t, 0x99, 38, 100)
	if in := next(t, inputs); in.Lane != chart.Snare || in.Device != name {
		t.Errorf("heard %+v", in)
	}
}
