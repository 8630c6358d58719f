//go:build e2e

package desktop

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// pipeWireConfig is a server that speaks PulseAudio's protocol, with the minimums that desktops have.
const pipeWireConfig = `
context.properties = { core.daemon = true, core.name = pipewire-0, support.dbus = false }
context.spa-libs = { audio.convert.* = audioconvert/libspa-audioconvert, support.* = support/libspa-support }
context.modules = [
	{ name = libpipewire-module-rt, flags = [ ifexists nofail ] }
	{ name = libpipewire-module-protocol-native }
	{ name = libpipewire-module-metadata }
	{ name = libpipewire-module-spa-node-factory }
	{ name = libpipewire-module-client-node }
	{ name = libpipewire-module-access }
	{ name = libpipewire-module-adapter }
	{ name = libpipewire-module-link-factory }
	{ name = libpipewire-module-session-manager }
	{ name = libpipewire-module-protocol-pulse
	  args = { server.address = [ "unix:native" ], pulse.min.req = 128/48000, pulse.min.quantum = 128/48000 } }
]
context.objects = [ { factory = metadata, args = { metadata.name = default } } ]
`

// StartPipeWire starts a private PipeWire, with one output, Speakers. Its own tools find it too.
func StartPipeWire(t testing.TB) {
	t.Helper()
	folder := t.TempDir()
	config := filepath.Join(folder, "pipewire.conf")
	if err := os.WriteFile(config, []byte(pipeWireConfig), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PIPEWIRE_RUNTIME_DIR", folder)
	t.Setenv("PULSE_SERVER", "unix:"+filepath.Join(folder, "pulse", "native"))
	start := func(name string, args ...string) {
		program, noBus := exec.Command(name, args...), "unix:path="+filepath.Join(folder, "no-bus")
		program.Env = append(os.Environ(), "HOME="+folder, "XDG_RUNTIME_DIR="+folder,
			"DBUS_SESSION_BUS_ADDRESS="+noBus, "DBUS_SYSTEM_BUS_ADDRESS="+noBus)
		Start(t, program)
	}
	start("pipewire", "-c", config)
	Eventually(t, "the sound server", func() bool { return exec.Command("pactl", "info").Run() == nil })
	// Only WirePlumber's policy runs, which links streams to outputs, so no real sound card is touched.
	if strings.Contains(Run(t, "wireplumber", "--help"), "--profile") {
		start("wireplumber", "--profile", "policy")
	} else {
		start("wireplumber", "--config-file", "policy.conf")
	}
	Run(t, "pactl", "load-module", "module-null-sink", "sink_name=Speakers", "rate=48000",
		"sink_properties=device.description=Speakers")
	Run(t, "pw-metadata", "0", "default.audio.sink", `{ "name": "Speakers" }`, "Spa:String:JSON")
	Eventually(t, "a stream to be linked", func() bool {
		return exec.Command("sh", "-c", "head -c 4800 /dev/zero | timeout 2 pacat").Run() == nil
	})
}
