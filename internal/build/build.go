// Package build tells one build of the game from another, so that caches can be keyed on the code that filled them.
package build

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"sync"
)

// ID returns a text that differs between any two programs whose code differs, however they were built.
func ID() string { return id() }

var id = sync.OnceValue(func() string {
	sum, err := hashOfProgram()
	if err == nil {
		return sum
	}
	// A program in a browser cannot read itself. A version names its code, unless that was not committed.
	info, ok := debug.ReadBuildInfo()
	if ok && strings.HasPrefix(info.Main.Version, "v") && !strings.HasSuffix(info.Main.Version, "+dirty") {
		return info.Main.Version
	}
	return rand.Text()
})

// hashOfProgram reads only the start of the program's file, which is where the Go linker puts a hash of all the rest.
func hashOfProgram() (string, error) {
	const start = 64 << 10
	name, err := os.Executable()
	if err != nil {
		return "", err
	}
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum := sha256.New()
	_, err = io.CopyN(sum, file, start)
	return hex.EncodeToString(sum.Sum(nil)[:12]), err
}
