package settings

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"drumhero/internal/check"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/ui"
)

func TestTheBufferIsAutomaticUntilItIsFixed(t *testing.T) {
	d := shelltest.New(t, Tab)
	Show(d.App, "Sound")
	d.Settle()
	d.Focus("Buffer")
	d.Shots("settings-buffer")
	var chosen []time.Duration
	for _, step := range []ui.Command{ui.Right, ui.Right, ui.Left, ui.Left, ui.Left} {
		d.Press(step)
		chosen = append(chosen, d.Rig.Settings().Buffer()/time.Millisecond)
	}
	check.Same(t, chosen, []time.Duration{3, 5, 3, 0, 50})
}

func TestTheDeviceReportIsSaved(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", home)
	t.Setenv("XDG_DOWNLOAD_DIR", home)
	d := shelltest.New(t, Tab)
	Show(d.App, "Sound")
	d.Settle()
	d.Choose("Save a device report")
	report, err := os.ReadFile(filepath.Join(home, "Drum Hero devices.txt"))
	if err != nil || !strings.Contains(string(report), "Driver: virtual at 48000 Hz") {
		t.Errorf("the report is %q, %v", report, err)
	}
}
