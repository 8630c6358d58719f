package timeline

import "time"

// Score is what a file says outright about its music, where a tracker's song leaves it to be found by ear.
// In a song that has one, each drum is an instrument that names its Drum, each key sounds at its written
// pitch, and the rows are sixteenth notes, on which a human's notes do not exactly fall.
type Score struct {
	// Beats holds the time of every beat, and then the song's end.
	Beats []time.Duration
	// Bars cover every beat, in order.
	Bars []Bar
	// DrumsOnly reports that the file has no other instrument, and has been given a click.
	DrumsOnly bool
}

// Bar is a run of beats that starts with a downbeat.
type Bar struct {
	// First is the index in Score.Beats of the downbeat, and Beats the number of them.
	First, Beats int
	// Eighths reports that its beats are eighth notes, and not quarters.
	Eighths bool
	// Marker is the name of the section that starts here, if the file gives one.
	Marker string
}
