//go:build !linux && !windows

package audio

import (
	"context"
	"errors"
)

// Monitor says why it cannot pass on what the computer is playing.
func Monitor(context.Context, func(stereo []float32)) error {
	return errors.New("this system keeps other programs' sound from the game: listening works in the game for Linux and Windows")
}
