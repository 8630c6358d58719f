//go:build !js

package stage

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os/exec"
	"regexp"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// Kage lets through mistakes that a graphics driver refuses or hangs on, and Ebitengine then ends the
// program or freezes. So a player's shader is first drawn by a second process, which has nothing to lose.
const (
	// trialReady is printed once that process has shown that it can draw at all.
	trialReady = "ready to try a stage"
	trialTime  = 20 * time.Second
	// slowestFrame is the longest that a stage may take to draw at the least detail.
	slowestFrame = 250 * time.Millisecond
)

var errTooSlow = errors.New("it takes too long to draw: shorten its loops, and check that each one ends")

// trialSizes grow to that of the least detail, so that a very heavy shader is refused before it can stall the display.
var trialSizes = [...]image.Point{{8, 8}, {64, 36}, {320, 180}}

// driverComplaint finds the cause in the output of the driver's compiler.
const driverComplaint = `(?i)(?:\d\): error(?: \w+)?|error: \d+:\d+): ([^\r\n]+)`

// TrialBy returns a Trial that runs a command which calls RunTrial. With no command it returns nil.
func TrialBy(ctx context.Context, command []string) Trial {
	if len(command) == 0 {
		return nil
	}
	return func(source []byte) error {
		limited, cancel := context.WithTimeout(ctx, trialTime)
		defer cancel()
		child := exec.CommandContext(limited, command[0], command[1:]...)
		child.Stdin = bytes.NewReader(source)
		output, err := child.CombinedOutput()
		_, said, ready := bytes.Cut(output, []byte(trialReady))
		cause := regexp.MustCompile(driverComplaint).FindSubmatch(said)
		switch {
		case err == nil:
			return nil
		case !ready:
			return fmt.Errorf("it could not be tried out safely (%w); save it again to retry", err)
		case limited.Err() != nil, bytes.Contains(said, []byte(errTooSlow.Error())):
			return errTooSlow
		case cause != nil:
			return fmt.Errorf("the graphics driver refuses it: %s", cause[1])
		}
		return errors.New("the graphics driver refuses it; undo the last change")
	}
}

// RunTrial draws the shader that it reads, in a window that is never shown. Call it from the main goroutine.
// It writes the driver's complaint, if there is one, and reports whether the shader was drawn.
func RunTrial(source io.Reader, report io.Writer) (drawn bool) {
	t := trial{report: report}
	text, err := io.ReadAll(source)
	if err == nil {
		t.shader, err = ebiten.NewShader(text)
	}
	if err == nil {
		ebiten.SetWindowVisible(false)
		err = ebiten.RunGameWithOptions(&t, &ebiten.RunGameOptions{InitUnfocused: true, SkipTaskbar: true})
	}
	if err != nil {
		fmt.Fprintln(report, err)
	}
	return err == nil
}

// trial is a game that draws a plain frame, and then the shader at each of trialSizes.
type trial struct {
	shader  *ebiten.Shader
	report  io.Writer
	painter painter
	frames  int
}

func (t *trial) Update() error {
	step := t.frames - 1
	t.frames++
	switch step {
	case -1:
		t.draw(trialSizes[0], nil)
		return nil
	case 0:
		fmt.Fprintln(t.report, trialReady)
	case len(trialSizes): // Ebitengine tells of a fault only after the frame that had it
		return ebiten.Termination
	}
	// The first try includes compiling, and any may be held up by another program, so one quick try is enough.
	const tries = 4
	for range tries {
		if t.draw(trialSizes[step], &Stage{shader: t.shader}) <= slowestFrame {
			return nil
		}
	}
	return errTooSlow
}

// draw paints a stage, if one is given, and returns how long it took for the pixels to be ready.
func (t *trial) draw(size image.Point, s *Stage) time.Duration {
	began := time.Now()
	t.painter.begin(size, size.Y, newInputs(false))
	if s != nil {
		t.painter.draw(s, 1)
	}
	t.painter.scene.ReadPixels(make([]byte, 4*size.X*size.Y))
	return time.Since(began)
}

func (*trial) Draw(*ebiten.Image)         {}
func (*trial) Layout(_, _ int) (int, int) { return 8, 8 }
