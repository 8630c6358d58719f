// Package jukebox plays a list of songs one after another, in order or shuffled, skipping long silences and bad files.
package jukebox

import (
	"context"
	"sync"
	"time"

	"drumhero/game/audio"
	"drumhero/game/lights"
	"drumhero/game/song"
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
	Open   func(track string) (*song.Song, error)
	Output func() audio.Output
	// Skipped is told, once, why a track cannot be played.
	Skipped func(error)
}

const (
	// startAfter lets a passage be sure of its first frame.
	startAfter = 20 * time.Millisecond
	stopFade   = 60 * time.Millisecond
	// restartAfter is how far into a song Previous goes back to its start instead.
	restartAfter = 3 * time.Second
)

// Jukebox is a list being played. Any goroutine may call its methods. Only Advance is slow.
type Jukebox struct {
	config Config

	mutex  sync.Mutex
	queue  queue
	paused bool
	ended  bool
	// heading is the way that the player last went, in which bad tracks are passed over.
	heading int
	// moves counts the changes of track, so that one which is overtaken while it opens is dropped.
	moves  int
	record *record
	// place is where in the record to go on from. While out is set, it was heard when out's clock read began.
	place, until, began time.Duration
	out                 audio.Output
	id                  mix.ID
}

// New returns a jukebox that starts to play when it is first advanced.
func New(c Config) *Jukebox {
	return &Jukebox{config: c, queue: newQueue(c.Tracks, c.Shuffle, c.Seed), heading: 1}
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
			j.Advance(now)
		}
	}
}

// Advance does what has come due: it opens a song, starts one, or passes over a silence. One goroutine calls
// it many times a second. now is asked for the present instant, as opening a song takes a while.
func (j *Jukebox) Advance(now func() time.Time) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if j.out != nil {
		tail := time.Duration(0)
		if j.until == j.record.Seq.Duration() {
			tail = mix.SongTail
		}
		if at := j.placeAt(now()); at >= j.until+tail || j.out != j.config.Output() {
			j.stop(at)
		}
	}
	if j.record != nil && j.out == nil && !j.paused {
		if _, more := j.record.after(j.place); !more {
			j.skip(1)
			j.ended = j.queue.at == 0 && !j.config.Repeat
		}
	}
	if j.state() == Loading {
		j.load()
	}
	if j.record != nil && j.out == nil && !j.paused {
		j.start(now)
	}
}

// load opens the current track. It lets go of the lock meanwhile.
func (j *Jukebox) load() {
	track, moves := j.queue.current(), j.moves
	j.mutex.Unlock()
	var r *record
	s, err := j.config.Open(track)
	if err == nil {
		r, err = newRecord(s)
	}
	j.mutex.Lock()
	switch {
	case moves != j.moves:
	case err != nil:
		j.ended = j.queue.drop(j.heading) && !j.config.Repeat
		j.config.Skipped(err)
	default:
		j.record, j.place = r, 0
	}
}

// start plays from the place to the next long silence.
func (j *Jukebox) start(now func() time.Time) {
	s, ok := j.record.after(j.place)
	if !ok {
		return
	}
	out, bank := j.config.Output(), j.record.Bank
	passage := bank.Passage(mix.Cut{From: s.from, To: s.to}, out.Rate())
	j.out, j.id, j.place, j.until = out, mix.NewID(), s.from, s.to
	at := out.Rate().Frames(out.Clock(now())+out.Lead()+startAfter, 1)
	j.began = out.Rate().Duration(out.Do(mix.Command{At: at, ID: j.id, Bus: mix.Music, Gain: bank.Level(), Sound: mix.Sound{Kind: mix.Backing, Passage: passage}}))
}

func (j *Jukebox) placeAt(now time.Time) time.Duration {
	if j.out == nil {
		return j.place
	}
	return j.place + max(j.out.Clock(now)-j.began, 0)
}

// stop silences the song, and keeps a place to go on from.
func (j *Jukebox) stop(place time.Duration) {
	if j.out != nil {
		j.out.Do(mix.Command{Op: mix.Choke, ID: j.id, Fade: stopFade})
	}
	j.out, j.place = nil, place
}

func (j *Jukebox) skip(by int) {
	j.stop(0)
	if !j.ended || by < 0 { // an ended list stands at its start already
		j.queue.move(by)
	}
	j.record, j.heading, j.ended, j.paused = nil, by, false, false
	j.moves++
}

func (j *Jukebox) state() State {
	switch {
	case j.ended || len(j.queue.order) == 0:
		return Idle
	case j.paused:
		return Paused
	case j.record == nil:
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
	// Pulse is the song's drumming, while it plays.
	Pulse lights.Pulse
}

// View returns the jukebox as it is heard at an instant.
func (j *Jukebox) View(now time.Time) View {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	v := View{State: j.state(), Number: j.queue.at + 1, Count: len(j.queue.order), Moves: j.moves}
	if j.record != nil {
		v.Song, v.Place = j.record.Song, min(j.placeAt(now), j.record.Seq.Duration())
	}
	if v.State == Playing {
		v.Pulse = lights.Written(j.record.drums, j.record.grid, v.Place)
	}
	return v
}
