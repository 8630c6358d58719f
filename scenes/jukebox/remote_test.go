package jukebox

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/jukebox"
	"drumhero/game/remote"
	"drumhero/internal/check"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/ui"
)

// withRemote returns a game with a socket, and a way to send it commands.
func withRemote(t *testing.T) (*shelltest.Driver, func(remote.Command, ...string) (remote.Reply, error)) {
	folder, err := os.MkdirTemp("", "dh") //nolint:usetesting // A test's own folder may be too long for a socket.
	check.OK(t, err)
	t.Cleanup(func() { os.RemoveAll(folder) })
	d := shelltest.New(t, Tab)
	d.Settings.Stage.FullDetail, d.Visuals.Socket = true, filepath.Join(folder, "socket")
	return d, func(c remote.Command, arguments ...string) (reply remote.Reply, err error) {
		var done atomic.Bool
		go func() {
			reply, err = remote.Send(d.Visuals.Socket, remote.Request{Command: c, Arguments: arguments})
			done.Store(true)
		}()
		d.Until("the jukebox answers", done.Load)
		d.Settle()
		return reply, err
	}
}

func TestTheRemoteSteersTheJukebox(t *testing.T) {
	d, send := withRemote(t)
	do := func(c remote.Command, arguments ...string) remote.Reply {
		t.Helper()
		reply, err := send(c, arguments...)
		check.OK(t, err)
		return reply
	}
	refused := func(why string, c remote.Command, arguments ...string) {
		t.Helper()
		if _, err := send(c, arguments...); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("%s %v: the error is %v, without %q", c, arguments, err, why)
		}
	}
	refused("no jukebox", remote.Status)
	Start(d.App, jukebox.Gathered{})
	untilJukebox(d, jukebox.Playing, 1)
	do(remote.Next)
	untilJukebox(d, jukebox.Playing, 2)
	for _, state := range []jukebox.State{jukebox.Paused, jukebox.Playing} {
		do(remote.Pause)
		untilJukebox(d, state, 2)
	}
	do(remote.Previous)
	untilJukebox(d, jukebox.Playing, 1)

	refused("cube", remote.Stage, "nowhere")
	refused("missing.xm", remote.Load, "missing.xm")
	song := filepath.Join(t.TempDir(), "beat.xm")
	check.OK(t, os.WriteFile(song, shelltest.BeatFile("Loaded"), 0o600))
	check.Same(t, len(do(remote.Load, song, "missing.xm").Warnings), 1)
	untilJukebox(d, jukebox.Playing, 1)
	do(remote.Stage, "Cube")
	d.Wait(2500 * time.Millisecond)
	status := do(remote.Status).Lines
	for _, line := range []string{"state: playing", "number: 1 of 1", "song: Loaded", "stage: cube"} {
		if !slices.Contains(status, line) {
			t.Errorf("%q lacks %q", status, line)
		}
	}

	d.Open(shelltest.Blank{})
	refused("drummed", remote.Next)
	do(remote.Quit)
	check.Same(t, d.ShouldQuit(false), true)
}

func TestTheStageListensOnlyWhileAskedAndShowsIt(t *testing.T) {
	d, send := withRemote(t)
	var listening atomic.Bool
	d.Visuals.Monitor = func(ctx context.Context, _ func([]float32)) error {
		listening.Store(true)
		<-ctx.Done()
		listening.Store(false)
		return nil
	}
	d.Plug("TD-17")
	d.Wait(time.Second)
	check.Same(t, listening.Load(), false)
	d.Choose("Listen to this computer")
	d.Until("it listens", listening.Load)
	s := shelltest.Top[*listenScreen](d)
	d.Shots("listen")

	d.Settings.Jukebox.Rotation = jukebox.BySong
	d.Wait(2 * time.Second)
	idle := d.Visuals.Alone.Current()
	for range 7 * 60 {
		s.ear.Hear([]float32{0.3, 0.3}, d.Now())
		d.Step()
	}
	if !d.Shows("Listening") || !d.HintsHidden() || d.Visuals.Alone.Current() == idle {
		t.Error("with music, the mark must stay, the hints go, and the stage change")
	}
	d.Strike(chart.Crash)
	if strokes := s.view.Pulse.Strokes(); len(strokes) == 0 || strokes[0].Lane != chart.Crash || d.Top() != s {
		t.Errorf("a stroke must drive the stage, and not steer: %v", strokes)
	}
	if _, err := send(remote.Next); err == nil {
		t.Error("it went to a next song that it does not have")
	}
	d.Press(ui.Back)
	d.Until("it stops listening", func() bool { return !listening.Load() })

	d.Visuals.Monitor = func(context.Context, func([]float32)) error { return errors.New("not on this system") }
	d.Choose("Listen to this computer")
	d.Until("it says why not", func() bool { return d.Shows("not on this system") })
	check.Same(t, d.Shows("Listening"), false)
}
