package timeline

import (
	"errors"
	"time"
)

// The limits of a song. A small file can loop and retrigger its way to gigabytes of
// voices, so those are limited too, at hundreds of times what a usual song has.
const (
	MaxDuration = 2 * time.Hour
	MaxVoices   = 1_000_000
	MaxControls = 6_000_000
)

// The refusals of a song that is past a limit.
var (
	ErrTooLong   = errors.New("the song is over the limit of two hours; shorten it in the program that made it")
	ErrManyNotes = errors.New("the song is over the limit of a million notes; shorten it in the program that made it")
	ErrTooBusy   = errors.New("the song is over the limit of six million changes of pitch and volume; " +
		"shorten it in the program that made it")
)
