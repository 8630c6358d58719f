package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// statusLine is the last line of a terminal, which is written over as things change.
// It is ours because schollz/progressbar links net/http, whose start-up every render would pay for.
type statusLine struct {
	terminal io.Writer
	mu       sync.Mutex
	width    int
}

// lastLine is the line on standard error.
var lastLine = &statusLine{terminal: os.Stderr}

// show replaces the line. With no text it wipes it, so that something else can be printed.
func (l *statusLine) show(text string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.width > 0 || text != "" {
		fmt.Fprintf(l.terminal, "\r%s\r%s", strings.Repeat(" ", l.width), text)
	}
	l.width = len(text)
}

// progress tells how a slow command is getting on. One that has not begun shows nothing.
type progress struct {
	written, size atomic.Int64
	read, files   atomic.Int64
	stop          func()
}

const (
	progressAfter = 700 * time.Millisecond
	progressEvery = 200 * time.Millisecond
)

// begin shows the progress on a line from progressAfter until end.
func (p *progress) begin(line *statusLine) {
	start, stop := time.Now(), make(chan struct{})
	var showing sync.WaitGroup
	showing.Go(func() {
		defer line.show("")
		for wait := progressAfter; ; wait = progressEvery {
			select {
			case <-stop:
				return
			case <-time.After(wait):
				line.show(p.text(time.Since(start)))
			}
		}
	})
	p.stop = sync.OnceFunc(func() { close(stop); showing.Wait() })
}

// end wipes the line, and returns once it is free.
func (p *progress) end() {
	if p.stop != nil {
		p.stop()
	}
}

func (p *progress) text(elapsed time.Duration) string {
	if size := p.size.Load(); size > 0 {
		return fmt.Sprintf("Writing: %d%%, %s", 100*p.written.Load()/size, minutes(elapsed.Seconds()))
	}
	if files := p.files.Load(); files > 0 {
		return fmt.Sprintf("Reading files: %d of %d, %s", p.read.Load(), files, minutes(elapsed.Seconds()))
	}
	return "Working: " + minutes(elapsed.Seconds())
}

// reading is a work.Progress that counts files.
func (p *progress) reading(read, files int) error {
	if files > 0 {
		p.read.Store(int64(read))
		p.files.Store(int64(files))
	}
	return nil
}

// writing is a work.Progress for the output.
func (p *progress) writing(written, size int) error {
	if size > 0 {
		p.written.Store(int64(written))
		p.size.Store(int64(size))
	}
	return nil
}

// activity is the progress of the running command.
var activity progress
