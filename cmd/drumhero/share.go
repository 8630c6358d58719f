package main

import (
	"errors"
	"fmt"
	"io"
	"time"

	"drumhero/game/library"
	"drumhero/game/setlist"
	"drumhero/game/share"
	"drumhero/game/store"
)

type shareCmd struct {
	trackArg
	outputFlags
}

func (c shareCmd) Run() error {
	s, home, err := openSong(c.Track)
	if err != nil {
		return err
	}
	return c.write(func(w io.Writer) error { return setlist.ShareSong(w, home, s, activity.writing) }, c.Track)
}

// addShared adds a shared file to the library, so that its takes can find their song, and returns the track of its
// first song. Any other track is returned as it is.
func addShared(home *store.Store, track string) (string, error) {
	file, done, err := share.Open(track, nil)
	if file == nil || err != nil {
		return track, nil //nolint:nilerr // Opening it as a song says what is wrong.
	}
	done()
	dropped := library.Open(home).DropFile(track, store.Rules{}, nil)
	if len(dropped.Shared) == 0 || dropped.Shared[0].Songs[0].Track == "" {
		return "", errors.Join(dropped.Refused...)
	}
	_, err = setlist.Receive(home, dropped.Shared[0], time.Now())
	if err != nil {
		complain(err)
	}
	first := dropped.Shared[0].Songs[0]
	if first.Differs {
		complain(fmt.Errorf("%s: your own corrections and edits are kept: "+
			"drop the file on the game to take the sender's", track))
	}
	return first.Track, nil
}
