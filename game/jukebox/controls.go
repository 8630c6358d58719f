package jukebox

import "time"

// Next goes to the next song, or starts again a list that has ended.
func (j *Jukebox) Next() {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.skip(1)
}

// Previous goes back to the start of the song or, from near there, to the song before.
func (j *Jukebox) Previous(now time.Time) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if j.song != nil && j.placeAt(now)-j.song.stretches[0].from > restartAfter {
		j.stop(0)
		j.paused = false
	} else {
		j.skip(-1)
	}
}

// Pause silences the jukebox at once, and holds its place.
func (j *Jukebox) Pause(now time.Time) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.stop(j.placeAt(now))
	j.paused = true
}

// Resume plays on from a pause, or starts again a list that has ended.
func (j *Jukebox) Resume() {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.paused, j.ended, j.failedDownloads = false, false, 0
}

// Set changes the settings. The song that is playing goes on.
func (j *Jukebox) Set(s Settings) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.config.Settings = s
	j.queue.setShuffled(s.Shuffle)
}
