package audio

import (
	"slices"
	"time"

	"drumhero/xmtools/mix"
)

const (
	// horizon is how far ahead a graph is given sound, and so the longest stall that goes unheard.
	horizon = 1200 * time.Millisecond
	// A sound that is due within hurry is a stroke's, and cannot wait for more than a piece to be rendered.
	hurry = 50 * time.Millisecond
)

// scheduler carries out a mixer's commands on a graph: it renders each sound by itself, ahead of
// time, and leaves the mixing to the graph. One goroutine at a time may use it.
type scheduler struct {
	graph graph
	rate  mix.Rate
	// burst is how many frames the graph may render without a pause.
	burst mix.Frame
	shelf shelf

	tracks []*track
	// blanks are tracks that are over, for a stroke to use without waiting for memory.
	blanks []*track
	latest node
	// dials are the buses' and the room send's.
	dials     [roomSend + 1]dial
	furnished bool
	// coming holds the commands for an ID that are still ahead, since a sound may yet start before them.
	coming []mix.Command
	// missed holds the sounds that a stroke found unprepared.
	missed []mix.Sound
}

func newScheduler(g graph, rate mix.Rate, burst mix.Frame) *scheduler {
	s := &scheduler{graph: g, rate: rate, burst: burst, shelf: newShelf(g, rate), latest: roomSend}
	for bus := range mix.NumBuses {
		s.dials[bus].initial = 1
	}
	return s
}

// certain returns the first frame that the graph cannot reach while it is being told something.
func (s *scheduler) certain() mix.Frame { return s.graph.now() + s.burst + quantum }

// do carries out a command and returns its frame.
func (s *scheduler) do(c mix.Command) mix.Frame {
	if c = c.Bounded(); c.Op == mix.Start {
		return s.start(c)
	}
	certain := s.certain()
	c.At = max(c.At, certain)
	switch c.Op {
	case mix.SetBus:
		if c.Bus < mix.NumBuses {
			s.turn(node(c.Bus), &s.dials[c.Bus], s.changeOf(c))
		}
	case mix.SetReverb:
		if c.Gain > 0 && !s.furnished {
			s.furnished = true
			s.graph.furnish(mix.RoomResponse(s.rate))
		}
		s.turn(roomSend, &s.dials[roomSend], s.changeOf(c))
	case mix.Silence:
		s.silence(c)
	default:
		if c.ID == 0 {
			break
		}
		for _, t := range s.tracks {
			if t.id == c.ID {
				s.alter(t, c)
			}
		}
		if c.At > certain {
			s.coming = append(s.coming, c)
		}
	}
	return c.At
}

func (s *scheduler) start(c mix.Command) mix.Frame {
	now := s.graph.now()
	t := s.blank()
	*t = track{id: c.ID, bus: c.Bus, sound: c.Sound, volume: dial{initial: c.Gain}, start: max(c.At, now), end: never, release: never}
	if c.Bus >= mix.NumBuses {
		return t.start
	}
	if t.start < now+s.rate.Frames(hurry, 1) {
		o := s.shelf.find(c.Sound, now)
		if s.begin(t, o); o == nil && c.Sound.Kind != mix.Backing {
			s.missed = append(s.missed, c.Sound)
		}
	}
	for _, later := range s.coming {
		if later.ID == c.ID && later.At > t.start {
			s.alter(t, later)
		}
	}
	if t.node == 0 {
		s.feed(t, now)
	}
	t.promised, s.tracks = true, append(s.tracks, t)
	return t.start
}

func (s *scheduler) blank() *track {
	if len(s.blanks) == 0 {
		return new(track)
	}
	t := s.blanks[len(s.blanks)-1]
	s.blanks = s.blanks[:len(s.blanks)-1]
	return t
}

// alter carries out a Release, Choke or SetGain on one track.
func (s *scheduler) alter(t *track, c mix.Command) {
	switch {
	case c.Op == mix.Choke && t.start >= c.At:
		t.end = 0
		s.retire(t)
	case t.start > c.At || t.lasts() <= c.At && t.sound.Kind != mix.Held || t.end == 0:
	case c.Op == mix.Release:
		s.lift(t, c.At)
	case t.node == 0:
		t.volume.add(s.changeOf(c))
		_, t.end = t.volume.course()
	default:
		t.end = s.turn(t.node, &t.volume, s.changeOf(c))
	}
}

func (s *scheduler) silence(c mix.Command) {
	c.Op, s.coming = mix.Choke, nil
	for _, t := range s.tracks {
		t.volume.cancel(c.At)
		s.alter(t, c)
	}
	for n := range s.dials {
		s.dials[n].cancel(c.At)
		s.shape(node(n), &s.dials[n])
	}
}

func (s *scheduler) changeOf(c mix.Command) change {
	return change{c.At, s.rate.Frames(c.Fade, 1), c.Gain, c.Op == mix.Choke}
}

// turn changes a node's dial, and returns the frame on which a choke has silenced it.
func (s *scheduler) turn(n node, d *dial, c change) mix.Frame {
	d.forget(s.graph.now())
	d.add(c)
	return s.shape(n, d)
}

func (s *scheduler) shape(n node, d *dial) mix.Frame {
	gain, end := d.course()
	s.graph.shape(n, gain.from(s.graph.now()))
	return end
}

func (s *scheduler) retire(t *track) {
	if t.node != 0 {
		s.graph.close(t.node)
		t.node = 0
	}
}

// feed gives the graph as much of a track as is within the horizon.
func (s *scheduler) feed(t *track, now mix.Frame) {
	until := now + s.rate.Frames(horizon, 1)
	if t.start >= until {
		return
	}
	if t.node == 0 {
		s.begin(t, s.shelf.stock(t.sound, now))
	}
	s.extend(t, until)
	for len(t.marks) > 1 && t.marks[1].frame <= now {
		t.marks = t.marks[1:]
	}
}

// prepare renders the openings of sounds.
func (s *scheduler) prepare(sounds []mix.Sound) {
	now := s.graph.now()
	for _, sound := range sounds {
		s.shelf.stock(sound, now)
	}
}

// topUp keeps every sound given as far as the horizon, and lets go of those that are over.
func (s *scheduler) topUp() {
	now := s.graph.now()
	s.tracks = slices.DeleteFunc(s.tracks, func(t *track) bool {
		// One that was started at once may have begun up to a burst late.
		over := t.end == 0 || t.lasts() < now-s.rate.Frames(hurry, 1)-s.burst
		if over {
			s.retire(t)
			*t = track{}
			s.blanks = append(s.blanks, t)
		} else {
			s.feed(t, now)
		}
		return over
	})
	s.coming = slices.DeleteFunc(s.coming, func(c mix.Command) bool { return c.At <= now })
	s.prepare(s.missed)
	clear(s.missed)
	s.missed = s.missed[:0]
	s.shelf.clear(now - s.rate.Frames(shelfLife, 1))
}
