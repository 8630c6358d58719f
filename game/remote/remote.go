// Package remote carries commands from a terminal to a running jukebox, over a socket that only its user can open.
package remote

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"time"

	"drumhero/game/store"
)

// Command is something that a jukebox can be told.
type Command string

// The commands.
const (
	Next     Command = "next"
	Previous Command = "previous"
	Pause    Command = "pause"
	Stage    Command = "stage"
	Load     Command = "load"
	Status   Command = "status"
	Quit     Command = "quit"
)

// Request is a command, with the stage's name or the paths that it needs.
type Request struct {
	Command   Command
	Arguments []string
}

// Reply holds lines for the terminal, and the reason if the command was refused.
type Reply struct {
	Lines, Warnings []string
	Refusal         string
}

// patience allows for listing a large folder on a slow drive.
const patience = time.Minute

// Socket returns the place of the socket for a player's data. It is among the caches, which no backup takes.
func Socket(s *store.Store) string { return s.Locate(store.CacheFolder + "/remote/socket") }

// checkLength refuses a path that is too long for a socket.
func checkLength(socket string) error {
	const longest = 103 // This is the limit on macOS. Other systems allow four bytes more.
	if len(socket) > longest {
		return fmt.Errorf("the remote's socket, %s, has a path over the limit of %d bytes: set DRUMHERO_HOME to a shorter one",
			socket, longest)
	}
	return nil
}

// Listen opens a socket, in a folder that it closes to other users.
func Listen(socket string) (net.Listener, error) {
	if err := checkLength(socket); err != nil {
		return nil, err
	}
	folder := filepath.Dir(socket)
	if err := errors.Join(os.MkdirAll(folder, 0o700), os.Chmod(folder, 0o700)); err != nil {
		return nil, err
	}
	if other, err := net.Dial("unix", socket); err == nil {
		other.Close()
		return nil, errors.New("another jukebox has it")
	}
	_ = os.Remove(socket) // A game that crashed has left it, or there is none.
	return net.Listen("unix", socket)
}

// Serve answers requests until the listener is closed.
func Serve(listener net.Listener, answer func(Request) Reply) {
	const largestRequest = 4 << 20
	for {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		go func() {
			defer conn.Close()
			_ = conn.SetDeadline(time.Now().Add(patience))
			var r Request
			if json.NewDecoder(io.LimitReader(conn, largestRequest)).Decode(&r) == nil {
				_ = json.NewEncoder(conn).Encode(answer(r)) // If the terminal has gone, nobody is left to tell.
			}
		}()
	}
}

// Send gives a request to the jukebox at a socket, and waits for its reply.
func Send(socket string, r Request) (reply Reply, err error) {
	if err := checkLength(socket); err != nil {
		return reply, err
	}
	conn, err := net.Dial("unix", socket)
	if err != nil {
		return reply, errors.New(`no jukebox is running on this user's data: start one with "drumhero jukebox"`)
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(patience))
	err = json.NewEncoder(conn).Encode(r)
	if err == nil {
		err = json.NewDecoder(conn).Decode(&reply)
	}
	switch {
	case errors.Is(err, io.EOF) && r.Command == Quit: // The game was gone before its reply.
	case err != nil:
		return reply, fmt.Errorf("the jukebox did not answer: %w", err)
	case reply.Refusal != "":
		return reply, errors.New(reply.Refusal)
	}
	return reply, nil
}
