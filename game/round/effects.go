package round

import (
	"slices"
	"sort"
	"time"

	"drumhero/game/take"
	"drumhero/xmtools/mix"
)

// changes are a round's effects in order of time. There is at least one.
type changes []take.Change

// at returns the effects at a run-on time, and when they next change.
func (c changes) at(t time.Duration) (effects *take.Effects, until time.Duration) {
	next := max(sort.Search(len(c), func(i int) bool { return c[i].Time > t }), 1)
	until = never
	if next < len(c) {
		until = c[next].Time
	}
	return &c[next-1].Effects, until
}

func (c changes) latest() take.Effects { return c[len(c)-1].Effects }

// Effects returns the latest effects that were set.
func (r *Round) Effects() take.Effects { return r.transport.Load().effects.latest() }

// SetEffects changes the effects from a moment after now, and the takes keep the change.
// Notes that a level leaves out follow up to a second later, unless the round is paused.
func (r *Round) SetEffects(now time.Time, e take.Effects) {
	r.scheduler.Lock()
	defer r.scheduler.Unlock()
	from := r.transport.Load().held
	if r.transport.Load().running {
		from = r.cutBacking(now)
	}
	r.steer(func(tr *transport) {
		tr.effects = slices.DeleteFunc(slices.Clone(tr.effects), func(c take.Change) bool { return c.Time >= from })
		tr.effects = append(tr.effects, take.Change{Time: from, Effects: e})
	})
	r.advance(now)
}

// cutBacking ends the music and clicks that have been scheduled, as soon as others can be ready
// to take over, and returns that run-on time. The caller holds the scheduler's lock.
func (r *Round) cutBacking(now time.Time) time.Duration {
	times := r.transport.Load().times
	from := max(times.timeAt(now)+r.config.inSong(times.out.Lead()+beforeSkip), times.from)
	times.sink.Do(mix.Command{Op: mix.Choke, At: times.frameOf(from), ID: r.scheduler.backing.id})
	r.scheduler.backing.startFrom(from)
	return from
}
