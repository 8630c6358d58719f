package jukebox

import (
	"errors"
	"fmt"
	"strings"

	"drumhero/game/jukebox"
	"drumhero/game/library"
	"drumhero/game/remote"
	"drumhero/game/session"
	"drumhero/scenes/shell"
)

// A steered screen takes commands from a terminal. Its methods are for the game's goroutine.
type steered interface {
	shell.Screen
	// status returns lines of the form "name: value".
	status(a *shell.App) []string
	// obey does Next, Previous or Pause.
	obey(a *shell.App, c remote.Command) error
}

// serveRemote takes commands for a screen until the show is closed.
func (s *show) serveRemote(a *shell.App, screen steered) {
	if !library.HasFolders || a.Visuals.Socket == "" { // The constant keeps the network code out of a browser's download.
		return
	}
	listener, err := remote.Listen(a.Visuals.Socket)
	if err != nil {
		a.Report(fmt.Errorf("the remote is off: %w", err))
		return
	}
	s.listener = listener
	go remote.Serve(listener, func(r remote.Request) remote.Reply {
		var songs jukebox.Gathered
		if r.Command == remote.Load {
			songs = jukebox.Gather(r.Arguments...) // This may be slow, so the stage does not wait for it.
		}
		replies := make(chan remote.Reply, 1)
		a.Later(func() {
			reply, err := s.answer(a, screen, r, songs)
			if err != nil {
				reply.Refusal = err.Error()
			}
			replies <- reply
		})
		return <-replies
	})
}

func (s *show) answer(a *shell.App, screen steered, r remote.Request, songs jukebox.Gathered) (reply remote.Reply, err error) {
	switch {
	case r.Command == remote.Status:
		reply.Lines = screen.status(a)
		if current := a.Visuals.Alone.Current(); current != nil {
			reply.Lines = append(reply.Lines, "stage: "+current.Name)
		}
		return reply, nil
	case r.Command == remote.Quit:
		a.Quit()
		return reply, nil
	case a.Top() != screen:
		return reply, errors.New("the jukebox is waiting while a song is drummed")
	}
	s.woken = a.Now()
	switch r.Command {
	case remote.Stage:
		return reply, s.holdStage(a, strings.Join(r.Arguments, " "))
	case remote.Load:
		if err := songs.Err(); err != nil {
			return reply, err
		}
		for _, skipped := range songs.Skipped {
			reply.Warnings = append(reply.Warnings, "skipped "+skipped.Error())
		}
		Start(a, songs)
		return reply, nil
	case remote.Next, remote.Previous, remote.Pause:
		return reply, screen.obey(a, r.Command)
	}
	return reply, fmt.Errorf("this jukebox does not know the command %q", r.Command)
}

// holdStage shows the stage of that name until another is asked for.
func (s *show) holdStage(a *shell.App, name string) error {
	catalog := a.Visuals.Catalog
	chosen := catalog.Chosen(name)
	switch {
	case chosen != nil && !chosen.Runs():
		return fmt.Errorf("that stage cannot run: %w", chosen.Problem)
	case chosen != nil || name == session.RotateStages:
		s.choice = name
		return nil
	}
	var names []string
	for _, one := range catalog.Stages() {
		names = append(names, one.Name)
	}
	return fmt.Errorf("no stage is called %q: choose %s or %s", name, strings.Join(names, ", "), session.RotateStages)
}

var stateNames = [...]string{
	jukebox.Loading: "loading", jukebox.Playing: "playing", jukebox.Paused: "paused", jukebox.Idle: "idle",
}

func (s *jukeboxScreen) status(a *shell.App) []string {
	u, v := a.UI, s.box.View(a.Now())
	lines := []string{"state: " + stateNames[v.State]}
	if v.State != jukebox.Idle {
		lines = append(lines, fmt.Sprintf("number: %d of %d", v.Number, v.Count))
	}
	if v.Song != nil {
		lines = append(lines, "song: "+v.Song.Title, "time: "+u.Clock(v.Place)+" of "+u.Clock(v.Song.Seq.Duration()))
	}
	return lines
}

func (s *jukeboxScreen) obey(a *shell.App, c remote.Command) error {
	state := s.box.View(a.Now()).State
	switch {
	case c == remote.Next:
		s.box.Next()
	case c == remote.Previous:
		s.box.Previous(a.Now())
	case state == jukebox.Playing || state == jukebox.Loading:
		s.box.Pause(a.Now())
	default:
		s.box.Resume()
	}
	return nil
}
