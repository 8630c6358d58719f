//go:build !js

package audio

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"sync/atomic"
	"time"
)

// trialPatience allows for a Bluetooth output that has to wake.
const trialPatience = 8 * time.Second

// failedTrial holds why the platform's own driver has been ruled out for this run, if it has.
var failedTrial atomic.Pointer[error]

// TryDriver runs a command that calls RunTrial. If that crashes, hangs or fails, Open uses the slower driver.
// It does so only for Core Audio, whose driver has never been run on a Mac: a fault in a call to C would end the game.
func TryDriver(command []string) {
	if runtime.GOOS != "darwin" {
		return
	}
	if err := tryBy(command, trialPatience); err != nil {
		failedTrial.Store(&err)
	}
}

func tryBy(command []string, patience time.Duration) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	said, err := exec.CommandContext(ctx, command[0], command[1:]...).CombinedOutput()
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return errors.New("the driver hung when it was tried")
	}
	firstLine, _, _ := bytes.Cut(said, []byte("\n"))
	return fmt.Errorf("the driver failed when it was tried (%w): %s", err, firstLine)
}

// RunTrial plays a moment of silence through the platform's own driver, and makes each call that the game will.
func RunTrial() error { return trial(openNative) }

func trial(open func(Options) (*engine, error)) error {
	e, err := open(Options{Buffer: DefaultBuffer})
	if err != nil {
		return err
	}
	defer e.Close()
	if err := e.awaitCallbacks(); err != nil {
		return err
	}
	e.Resize(2 * DefaultBuffer)
	return e.awaitCallbacks()
}

// awaitCallbacks waits until the device has called for frames several more times.
func (e *engine) awaitCallbacks() error {
	deadline := time.Now().Add(lostTime)
	last := e.called.Load()
	for calls := 0; calls < 5; time.Sleep(time.Millisecond) {
		if e.failure.Load() != nil || time.Now().After(deadline) {
			return errors.New("the output asks for no sound")
		}
		if called := e.called.Load(); called != last {
			last = called
			calls++
		}
	}
	return nil
}
