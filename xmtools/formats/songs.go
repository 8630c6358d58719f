package formats

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"drumhero/internal/work"
	"drumhero/xmtools/it"
	"drumhero/xmtools/timeline"
)

// shortestSong is how much music of its own a further song needs. Less is a jingle, or a pattern left over.
const shortestSong = 10 * time.Second

// Songs returns the songs in the file. The first is the one that Play gives. A module for a game often
// has more, in orders that the first never reaches.
func (f *File) Songs(progress work.Progress) ([]*timeline.Song, error) {
	first, err := f.Play(progress)
	if err != nil {
		return nil, err
	}
	songs, reached := []*timeline.Song{first}, make([]bool, f.orders)
	markReached(reached, first)
	// The limit on length holds for all the songs together, so that one file cannot take hours to list.
	total := first.Duration()
	for order := 0; order < f.orders && total < timeline.MaxDuration; order++ {
		if reached[order] {
			continue
		}
		song, err := f.playFrom(order, progress.Uncounted())
		if errors.Is(err, it.ErrNoMusic) { // The order is a marker between songs.
			continue
		}
		if err != nil { // What lies beyond may be rubbish, and costs nothing that came before it.
			break
		}
		total += song.Duration()
		if hasOwnMusic(song, reached) {
			songs = append(songs, song)
		}
		markReached(reached, song)
	}
	return songs, progress.Check()
}

// PlaySong plays one of Songs, numbered from 1.
func (f *File) PlaySong(number int, progress work.Progress) (*timeline.Song, error) {
	if number == 1 {
		return f.Play(progress)
	}
	songs, err := f.Songs(progress)
	switch {
	case err != nil:
		return nil, err
	case len(songs) == 1:
		return nil, fmt.Errorf("there is no song %d: the file holds only one", number)
	case number < 1 || number > len(songs):
		return nil, fmt.Errorf("there is no song %d: choose one from 1 to %d", number, len(songs))
	}
	return songs[number-1], nil
}

func markReached(reached []bool, song *timeline.Song) {
	for _, row := range song.Rows {
		if int(row.Order) < len(reached) {
			reached[row.Order] = true
		}
	}
}

// hasOwnMusic reports whether a song has notes, and lasts long enough, before it joins one that was played earlier.
func hasOwnMusic(song *timeline.Song, reached []bool) bool {
	end := song.Duration()
	joins := slices.IndexFunc(song.Rows, func(row timeline.Row) bool { return reached[row.Order] })
	if joins >= 0 {
		end = song.Times[song.Rows[joins].Start]
	}
	return end >= shortestSong && len(song.Voices) > 0 && song.Times[song.Voices[0].Start] < end
}
