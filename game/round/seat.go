package round

import (
	"time"

	"drumhero/game/kit"
	"drumhero/game/song"
	"drumhero/game/take"
)

// NextSeat is a seat that a jam is ready to change to. It serves once.
type NextSeat struct {
	song    *song.Song
	players []*player
	backing backing
}

// NewSeat prepares a seat for a jam. The song is the jam's own, which may borrow another kit now.
// It charts the part if that has not been done, so call it off the frame.
func (r *Round) NewSeat(s *song.Song, seat Seat) NextSeat {
	c := r.config
	c.Song, c.Seats = s, []Seat{seat}
	players := newPlayers(c)
	return NextSeat{song: s, players: players, backing: newBacking(c, r.beats, players)}
}

// SetSeat moves a jam's player to another seat, with no break in its time. It returns the take so far,
// and another begins.
func (r *Round) SetSeat(now time.Time, next NextSeat) *take.Take {
	r.scheduler.Lock()
	defer r.scheduler.Unlock()
	was := r.transport.Load()
	reached, played := r.reached(was, now)
	musicFrom := reached
	if was.running {
		musicFrom = r.cutBacking(now)
	}
	r.scheduler.backing = next.backing
	r.scheduler.backing.startFrom(musicFrom)
	r.steer(func(tr *transport) {
		tr.song, tr.players, tr.effects = next.song, next.players, changes{{Time: reached, Effects: was.effects.latest()}}
		tr.held = reached
		tr.times.from = reached
		tr.started = time.Now()
		tr.played = 0
	})

	if was.running {
		p := was.players[0]
		p.performance.Lock()
		p.performance.voicer.ReleaseKeys(r.sinkFor(was, p, kit.Input{Gesture: kit.Gesture{Action: kit.Release}}))
		p.performance.Unlock()
		p.standAt(was.times, reached)
	}
	r.prepareStrays(was.times.out)
	r.advance(now)
	return was.takes(r.configOf(was), take.Beginning, reached, played)[0]
}
