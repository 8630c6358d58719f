// Package jukebox plays a list of songs one after another, in order or shuffled, skipping long silences and bad files.
package jukebox

import (
	"context"
	"errors"
	"sync"
	"time"

	"drumhero/game/audio"
	"drumhero/game/lights"
	"drumhero/game/song"
	"drumhero/tracks"
	"drumhero/xmtools/mix"
)

// State is what a jukebox is doing.
type State uint8

// The states.
const (
	// Loading is between one song and the next.
	Loading State = iota
	Playing
	Paused
	// Idle has nothing to play: the list has ended, or holds no good song.
	Idle
)

// Settings are the player's choices.
type Settings struct {
	Shuffle bool `json:"shuffle"`
	// Repeat starts the list again at its end, where otherwise the jukebox idles.
	Repeat   bool     `json:"repeat"`
	Rotation Rotation `json:"rotation"`
}

// Config describes a jukebox.
type Config struct {
	Tracks []string
	Settings
	// Seed decides the shuffle.
	Seed uint64
	// Open opens a track, and Output returns the present output, which may change.
	Open   func(ctx context.Context, track string) (*song.Song, error)
	Output func() audio.Output
	// Skipped is told why a track cannot be played: once, or each time that its download fails.
	Skipped func(error)
}

// restartAfter is how far into a song Previous goes back to its start instead.
const restartAfter = 3 * time.Second

// Jukebox is a list being played. Any goroutine may call its methods. Only Advance is slow.
type Jukebox struct {
	config Config

	mutex  sync.Mutex
	queue  queue
	paused bool
	ended  bool
	// direction is 1 or -1, as the player last went on or back. Bad tracks are passed over in that direction.
	direction int
	// moves counts the changes of track.
	moves int
	// abandon gives up the track that is being opened.
	abandon context.CancelFunc
	// failedDownloads counts those in a row.
	failedDownloads int

	song *loaded
	// playing is the stretch of the song that is sounding. While there is none, place is where to go on from.
	playing *audio.Excerpt
	place   time.Duration
}

// New returns a jukebox that starts to play when it is first advanced.
func New(c Config) *Jukebox {
	return &Jukebox{config: c, queue: newQueue(c.Tracks, c.Shuffle, c.Seed), direction: 1, abandon: func() {}}
}

// Run advances the jukebox until the context ends, so that it plays on when no frames are drawn.
func (j *Jukebox) Run(ctx context.Context, now func() time.Time) {
	ticker := time.NewTicker(20 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			j.Advance(ctx, now)
		}
	}
}

// Advance does what has come due: it opens a song, starts one, or passes over a silence. One goroutine calls
// it many times a second. now is asked for the present instant, as opening a song takes a while.
func (j *Jukebox) Advance(ctx context.Context, now func() time.Time) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if j.playing != nil {
		end := j.playing.To
		if end == j.song.Seq.Duration() {
			end += mix.SongTail
		}
		at := j.playing.Place(now())
		if at >= end || j.playing.Output != j.config.Output() {
			j.stop(at)
		}
	}
	if j.waitsToStart() {
		if _, more := j.song.after(j.place); !more {
			j.skip(1)
			j.ended = j.queue.at == 0 && !j.config.Repeat
		}
	}
	if j.state() == Loading {
		j.load(ctx)
	}
	if j.waitsToStart() {
		j.start(now)
	}
}

func (j *Jukebox) waitsToStart() bool { return j.song != nil && j.playing == nil && !j.paused }

// load opens the current track, unless the player goes to another first. It lets go of the lock meanwhile.
func (j *Jukebox) load(ctx context.Context) {
	ctx, j.abandon = context.WithCancel(ctx)
	defer j.abandon()
	track := j.queue.current()
	j.mutex.Unlock()
	opened, err := j.open(ctx, track)
	j.mutex.Lock()
	switch {
	case ctx.Err() != nil:
	case errors.Is(err, tracks.ErrDownload):
		// The track stays in the list, to be tried when its turn comes again.
		j.failedDownloads++
		j.ended = j.queue.move(j.direction) && !j.config.Repeat || j.failedDownloads >= len(j.queue.order)
		j.config.Skipped(err)
	case err != nil:
		j.ended = j.queue.drop(j.direction) && !j.config.Repeat
		j.config.Skipped(err)
	default:
		j.song, j.place, j.failedDownloads = opened, 0, 0
	}
}

// open returns as soon as the context ends, even if a download or a drive is not answering.
func (j *Jukebox) open(ctx context.Context, track string) (*loaded, error) {
	type result struct {
		song *loaded
		err  error
	}
	open, done := j.config.Open, make(chan result, 1)
	go func() {
		var opened *loaded
		s, err := open(ctx, track)
		if err == nil {
			opened, err = newLoaded(s)
		}
		done <- result{opened, err}
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case r := <-done:
		return r.song, r.err
	}
}

// start plays from the place to the next long silence.
func (j *Jukebox) start(now func() time.Time) {
	s, ok := j.song.after(j.place)
	if !ok {
		return
	}
	j.playing = audio.NewExcerpt(j.config.Output(), j.song.Bank, mix.Selection{From: s.from, To: s.to})
	j.playing.Play(now())
}

func (j *Jukebox) placeAt(now time.Time) time.Duration {
	if j.playing == nil {
		return j.place
	}
	return j.playing.Place(now)
}

// stop silences the song, and keeps a place to go on from.
func (j *Jukebox) stop(place time.Duration) {
	if j.playing != nil {
		j.playing.Stop()
	}
	j.playing, j.place = nil, place
}

func (j *Jukebox) skip(by int) {
	j.stop(0)
	j.abandon()
	if !j.ended || by < 0 { // an ended list stands at its start already
		j.queue.move(by)
	}
	j.song, j.direction = nil, by
	j.ended, j.paused, j.failedDownloads = false, false, 0
	j.moves++
}

func (j *Jukebox) state() State {
	switch {
	case j.ended || len(j.queue.order) == 0:
		return Idle
	case j.paused:
		return Paused
	case j.song == nil:
		return Loading
	}
	return Playing
}

// View is a jukebox at one instant.
type View struct {
	State State
	// Song is the current one, if it is open, and Place the time in it.
	Song  *song.Song
	Place time.Duration
	// Number is its place in the order, from 1 to Count.
	Number, Count int
	// Moves counts the changes of song.
	Moves int
	// Offline reports that the jukebox is idle because no song could be downloaded.
	Offline bool
	// Pulse is the song's drumming, while it plays.
	Pulse lights.Pulse
}

// View returns the jukebox as it is heard at an instant.
func (j *Jukebox) View(now time.Time) View {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	v := View{State: j.state(), Number: j.queue.at + 1, Count: len(j.queue.order), Moves: j.moves}
	v.Offline = v.State == Idle && v.Count > 0 && j.failedDownloads >= v.Count
	if j.song != nil {
		v.Song, v.Place = j.song.Song, min(j.placeAt(now), j.song.Seq.Duration())
	}
	if v.State == Playing {
		v.Pulse = lights.Written(j.song.drums, j.song.grid, v.Place)
	}
	return v
}
