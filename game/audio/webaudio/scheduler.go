package webaudio

import (
	"slices"
	"time"

	"drumhero/xmtools/mix"
)

// A sound that is due within imminent is a stroke's, which cannot wait for more than one piece to be rendered.
const imminent = 50 * time.Millisecond

// scheduler carries out a mixer's commands on a graph: it renders each sound by itself, ahead of
// time, and leaves the mixing to the graph. One goroutine at a time may use it.
type scheduler struct {
	graph graph
	rate  mix.Rate
	// burst is how many frames the graph may render without a pause.
	burst mix.Frame
	// lookAhead is how far ahead the graph is given sound, and so the longest stall that goes unheard.
	lookAhead mix.Frame
	cache     bufferCache

	tracks []*track
	// freeTracks have ended, and are used again so that a stroke allocates nothing.
	freeTracks []*track
	latest     node
	// busGains holds the gain of each bus, and then that of the reverb send.
	busGains           [roomSend + 1]automation
	hasImpulseResponse bool
	// pending holds the commands for an ID that are not yet due. They also apply to a sound that is started later
	// under that ID, if it begins before them.
	pending []mix.Command
	// unprepared holds the sounds that a stroke did not find in the cache. The next top-up renders them.
	unprepared []mix.Sound
}

func newScheduler(g graph, rate mix.Rate, burst, lookAhead mix.Frame) *scheduler {
	s := &scheduler{graph: g, rate: rate, burst: burst, lookAhead: lookAhead, latest: roomSend}
	s.cache = newBufferCache(g, rate)
	for bus := range mix.NumBuses {
		s.busGains[bus].initial = 1
	}
	return s
}

// earliestSafeFrame is the first frame that the graph cannot have rendered by the time that a command reaches it.
func (s *scheduler) earliestSafeFrame() mix.Frame { return s.graph.now() + s.burst + quantum }

// do carries out a command and returns its frame.
func (s *scheduler) do(c mix.Command) mix.Frame {
	c = c.Bounded()
	if c.Op == mix.Start {
		return s.start(c)
	}
	safe := s.earliestSafeFrame()
	c.At = max(c.At, safe)
	switch c.Op {
	case mix.SetBus:
		if c.Bus < mix.NumBuses {
			s.automate(node(c.Bus), &s.busGains[c.Bus], s.changeOf(c))
		}
	case mix.SetReverb:
		if c.Gain > 0 && !s.hasImpulseResponse {
			s.hasImpulseResponse = true
			s.graph.setImpulseResponse(mix.RoomResponse(s.rate))
		}
		s.automate(roomSend, &s.busGains[roomSend], s.changeOf(c))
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
		if c.At > safe {
			s.pending = append(s.pending, c)
		}
	}
	return c.At
}

func (s *scheduler) start(c mix.Command) mix.Frame {
	now := s.graph.now()
	t := s.newTrack()
	*t = track{
		id: c.ID, bus: c.Bus, sound: c.Sound, volume: automation{initial: c.Gain},
		start: max(c.At, now), end: never, release: never,
	}
	if c.Bus >= mix.NumBuses {
		return t.start
	}
	if t.start < now+s.rate.Frames(imminent, 1) {
		o := s.cache.find(c.Sound, now)
		s.begin(t, o)
		if o == nil && c.Sound.Kind != mix.Backing {
			s.unprepared = append(s.unprepared, c.Sound)
		}
	}
	for _, later := range s.pending {
		if later.ID == c.ID && later.At > t.start {
			s.alter(t, later)
		}
	}
	if t.node == 0 {
		s.feed(t, now)
	}
	t.announced = true
	s.tracks = append(s.tracks, t)
	return t.start
}

func (s *scheduler) newTrack() *track {
	if len(s.freeTracks) == 0 {
		return new(track)
	}
	t := s.freeTracks[len(s.freeTracks)-1]
	s.freeTracks = s.freeTracks[:len(s.freeTracks)-1]
	return t
}

// alter carries out a Release, Choke or SetGain on one track.
func (s *scheduler) alter(t *track, c mix.Command) {
	switch {
	case c.Op == mix.Choke && t.start >= c.At:
		t.end = 0
		s.retire(t)
	case t.start > c.At || t.overAt() <= c.At && t.sound.Kind != mix.Held || t.end == 0:
		// The track is not playing at that frame.
	case c.Op == mix.Release:
		s.release(t, c.At)
	case t.node == 0:
		t.volume.add(s.changeOf(c))
		_, t.end = t.volume.envelope()
	default:
		t.end = s.automate(t.node, &t.volume, s.changeOf(c))
	}
}

func (s *scheduler) silence(c mix.Command) {
	c.Op, s.pending = mix.Choke, nil
	for _, t := range s.tracks {
		t.volume.cancel(c.At)
		s.alter(t, c)
	}
	for n := range s.busGains {
		s.busGains[n].cancel(c.At)
		s.sendGain(node(n), &s.busGains[n])
	}
}

func (s *scheduler) changeOf(c mix.Command) change {
	return change{c.At, s.rate.Frames(c.Fade, 1), c.Gain, c.Op == mix.Choke}
}

// automate adds a change to a node's gain, and returns the frame by which a choke has silenced the node.
func (s *scheduler) automate(n node, a *automation, c change) mix.Frame {
	a.forget(s.graph.now())
	a.add(c)
	return s.sendGain(n, a)
}

func (s *scheduler) sendGain(n node, a *automation) mix.Frame {
	gain, end := a.envelope()
	s.graph.setGain(n, gain.from(s.graph.now()))
	return end
}

func (s *scheduler) retire(t *track) {
	if t.node != 0 {
		s.graph.close(t.node)
		t.node = 0
	}
}

// feed gives the graph as much of a track as falls within the look-ahead.
func (s *scheduler) feed(t *track, now mix.Frame) {
	until := now + s.lookAhead
	if t.start >= until {
		return
	}
	if t.node == 0 {
		s.begin(t, s.cache.findOrRender(t.sound, now))
	}
	s.extend(t, until)
	for len(t.checkpoints) > 1 && t.checkpoints[1].frame <= now {
		t.checkpoints = t.checkpoints[1:]
	}
}

// prepare renders the openings of sounds.
func (s *scheduler) prepare(sounds []mix.Sound) {
	now := s.graph.now()
	for _, sound := range sounds {
		s.cache.findOrRender(sound, now)
	}
}

// topUp renders every sound as far as the look-ahead, and frees those that have ended.
func (s *scheduler) topUp() {
	now := s.graph.now()
	s.tracks = slices.DeleteFunc(s.tracks, func(t *track) bool {
		// A sound that was started at once may have begun up to a burst late.
		over := t.end == 0 || t.overAt() < now-s.rate.Frames(imminent, 1)-s.burst
		if over {
			s.retire(t)
			*t = track{}
			s.freeTracks = append(s.freeTracks, t)
		} else {
			s.feed(t, now)
		}
		return over
	})
	s.pending = slices.DeleteFunc(s.pending, func(c mix.Command) bool { return c.At <= now })
	s.prepare(s.unprepared)
	clear(s.unprepared)
	s.unprepared = s.unprepared[:0]
	s.cache.evict(now - s.rate.Frames(cacheLife, 1))
}
