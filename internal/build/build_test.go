//go:build !js

package build

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"drumhero/internal/check"
)

// The programs are built as a release is, but with no version, and differ in one byte of code.
func TestTheIDChangesWithTheCodeAndNotOtherwise(t *testing.T) {
	const program = "testdata/program/main.go"
	original, err := os.ReadFile(program)
	check.OK(t, err)
	idWith := func(answer string) string {
		folder := t.TempDir()
		edited, overlay := filepath.Join(folder, "main.go"), filepath.Join(folder, "overlay.json")
		check.OK(t, os.WriteFile(edited, bytes.Replace(original, []byte("41"), []byte(answer), 1), 0o644))
		replacements, err := json.Marshal(map[string]map[string]string{"Replace": {program: edited}})
		check.OK(t, err)
		check.OK(t, os.WriteFile(overlay, replacements, 0o644))
		out, err := exec.Command("go", "run", "-overlay", overlay, "-buildvcs=false", "-ldflags=-s -w", program).Output()
		check.OK(t, err)
		id, printed, _ := strings.Cut(string(out), " ")
		check.Same(t, printed, answer)
		return id
	}
	first := idWith("41")
	check.Same(t, idWith("41"), first)
	if idWith("42") == first {
		t.Error("a program whose code has changed would trust the caches of the one before")
	}
}
