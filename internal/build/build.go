// Package build tells one build of the game from another, so that caches can be keyed on the code that filled them.
package build

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"sync"
)

// ID returns a text that differs between any two programs whose code differs, however they were built.
func ID() string { return id() }

// stamp is set by the linker in the browser's build, to a hash of all its packages.
var stamp string

var id = sync.OnceValue(func() string {
	if stamp != "" {
		return stamp
	}
	sum, err := hashOfProgram()
	if err != nil {
		return rand.Text() // No cache from an earlier run can be trusted.
	}
	return sum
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
