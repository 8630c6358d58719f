package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// These signals have no name where Go builds for the browser.
const (
	hangUp     = syscall.Signal(1)
	brokenPipe = syscall.Signal(13)
)

// timeToSave is how long further signals are ignored after the first. A closing terminal, a shell and a
// logout each send their own, moments apart, and the second must not end the process before it has saved.
const timeToSave = 5 * time.Second

// untilInterrupted returns a context that Ctrl-C, a closed terminal or a logout ends.
// If the process still runs after timeToSave, another signal ends it at once.
func untilInterrupted() (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(hangUp) { // as under nohup
		signals = append(signals, hangUp)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, func() { time.AfterFunc(timeToSave, stop) })
	return ctx, stop
}

// outliveReaders makes a write to a closed pipe an error, where by default it ends the process.
// A song goes on, and is saved, when nobody reads its score line any more.
func outliveReaders() { signal.Notify(make(chan os.Signal, 1), brokenPipe) }
