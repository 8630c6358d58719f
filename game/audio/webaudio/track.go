package webaudio

import (
	"slices"
	"time"

	"drumhero/xmtools/mix"
)

// pieceTime is how much of a long sound is rendered at once: little enough not to hold up a stroke.
const pieceTime = 100 * time.Millisecond

// track is a sound that a scheduler has been told to start. It gets its node with its first piece.
type track struct {
	id     mix.ID
	bus    mix.Bus
	sound  mix.Sound
	volume automation
	node   node
	// The graph has the pieces from start up to next. The stream renders what follows, unless it is exhausted.
	start, next mix.Frame
	stream      mix.Stream
	exhausted   bool
	// announced reports that the caller has been told the frame of the start, which therefore cannot move.
	announced bool
	// A choke has silenced the track by end, and its key is lifted at release. Either may be never.
	end, release mix.Frame
	// checkpoints hold a held sound's stream at the start of each piece, so that it can be rendered again with a release.
	checkpoints []checkpoint
}

type checkpoint struct {
	frame  mix.Frame
	stream mix.Stream
}

// overAt returns the frame by which the track is known to be over, or never.
func (t *track) overAt() mix.Frame {
	if t.exhausted {
		return min(t.end, t.next)
	}
	return t.end
}

// begin gives a track's first piece to the graph, from its opening if it has one.
func (s *scheduler) begin(t *track, o *opening) {
	var first piece
	var unplayed mix.Stream
	if o == nil || t.sound.Kind == mix.Held { // A cached drum needs no new stream, and its stroke is waiting.
		unplayed = t.sound.Stream(s.rate)
	}
	if o != nil {
		first, t.stream = o.piece, o.rest
	} else {
		t.stream = unplayed
		first = s.cache.render(&t.stream, s.rate.Frames(pieceTime, 1))
		defer s.cache.drop(first)
	}
	s.latest++
	t.node = s.latest
	s.graph.open(t.node, t.bus, t.volume.initial)
	// Pieces join only if the first starts on its exact frame, and the graph may already be rendering the next quantum.
	earliest := s.graph.now()
	if !first.last || t.sound.Kind == mix.Held {
		earliest += quantum
	}
	// After a long stall, music that started late would stay late, and other sounds would all come at once.
	late := earliest - t.start
	if t.announced && (late > s.rate.Frames(imminent, 1) || late > 0 && t.sound.Kind == mix.Backing) {
		t.next, t.exhausted = t.start+first.frames, first.last
	} else {
		t.start = max(t.start, earliest)
		t.next = t.start
		s.queue(t, first, unplayed)
	}
	if len(t.volume.changes) > 0 {
		s.sendGain(t.node, &t.volume)
	}
	if t.release < t.next {
		s.rewind(t, max(t.release, s.earliestSafeFrame()))
	}
}

// queue has the graph play a piece after the track's earlier ones. from is the stream as it was before the piece.
func (s *scheduler) queue(t *track, p piece, from mix.Stream) {
	if p.frames > 0 {
		s.graph.play(t.node, p.buffer, t.next)
	}
	if t.sound.Kind == mix.Held {
		t.checkpoints = append(t.checkpoints, checkpoint{t.next, from})
	}
	t.next, t.exhausted = t.next+p.frames, p.last
}

// extend queues pieces up to a frame. If a stall has outlasted the queued ones, it skips to the present.
func (s *scheduler) extend(t *track, until mix.Frame) {
	for !t.exhausted && t.next < min(until, t.end) {
		if t.next < s.graph.now()+quantum {
			resume := s.earliestSafeFrame() + s.rate.Frames(imminent, 1)
			s.cache.skip(&t.stream, resume-t.next)
			t.next = resume
			continue // A long skip takes time of its own.
		}
		from := t.stream
		if t.release <= t.next {
			t.stream.Release()
		}
		frames := s.rate.Frames(pieceTime, 1)
		if t.release > t.next {
			frames = min(frames, t.release-t.next)
		}
		p := s.cache.render(&t.stream, frames)
		if t.next < s.graph.now() { // The stall came while it was rendered.
			t.next, t.exhausted = t.next+p.frames, p.last
		} else {
			s.queue(t, p, from)
		}
		s.cache.drop(p)
	}
}

// release lifts the key of a held sound on a frame.
func (s *scheduler) release(t *track, at mix.Frame) {
	if t.sound.Kind != mix.Held || at >= t.release {
		return
	}
	t.release = at
	if t.node != 0 && at < t.next {
		s.rewind(t, at)
		s.extend(t, at+1)
	}
}

// rewind takes back the pieces of a held sound from a frame on.
func (s *scheduler) rewind(t *track, to mix.Frame) {
	t.checkpoints = slices.DeleteFunc(t.checkpoints, func(m checkpoint) bool { return m.frame > to })
	if len(t.checkpoints) == 0 {
		return
	}
	latest := t.checkpoints[len(t.checkpoints)-1]
	s.graph.stop(t.node, to)
	t.stream, t.next, t.exhausted = latest.stream, to, false
	s.cache.skip(&t.stream, to-latest.frame)
}
