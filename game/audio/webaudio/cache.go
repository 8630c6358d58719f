package webaudio

import (
	"time"

	"drumhero/xmtools/mix"
)

const (
	// openingTime is how much of a sound is cached, which is the whole of most drums.
	// Less of a held note is cached, because its release has to render that part again.
	openingTime, heldOpeningTime = 3 * time.Second, time.Second
	// cacheFrames bounds the openings to 48 MiB.
	cacheFrames = 6 << 20
	// cacheLife is how long an unused opening is kept, so that those of earlier songs are freed.
	cacheLife = 10 * time.Minute
)

// piece is a stretch of a sound in one of the graph's buffers. An empty piece has no buffer.
type piece struct {
	buffer buffer
	frames mix.Frame
	last   bool
}

// opening is the first piece of a sound, with the stream that goes on from it.
type opening struct {
	piece
	rest mix.Stream
	used mix.Frame
}

// bufferCache renders sounds into a graph's buffers, and keeps the openings of those that may be played again.
type bufferCache struct {
	graph    graph
	rate     mix.Rate
	openings map[mix.Likeness]*opening
	frames   mix.Frame
	latest   buffer
	scratch  []float32
}

func newBufferCache(g graph, rate mix.Rate) bufferCache {
	scratch := make([]float32, 2*rate.Frames(openingTime, 1))
	return bufferCache{graph: g, rate: rate, openings: map[mix.Likeness]*opening{}, scratch: scratch}
}

// render loads the next piece of a stream.
func (c *bufferCache) render(stream *mix.Stream, most mix.Frame) piece {
	frames := stream.Render(c.scratch[:2*most])
	if frames > 0 {
		c.latest++
		c.graph.load(c.latest, c.scratch[:2*frames])
	}
	return piece{c.latest, frames, frames < most}
}

func (c *bufferCache) drop(p piece) {
	if p.frames > 0 {
		c.graph.unload(p.buffer)
	}
}

// skip passes over frames of a stream.
func (c *bufferCache) skip(stream *mix.Stream, frames mix.Frame) {
	for frames > 0 {
		n := min(frames, mix.Frame(len(c.scratch)/2))
		frames -= n
		if stream.Render(c.scratch[:2*n]) < n {
			return
		}
	}
}

// find returns a sound's opening, or nil.
func (c *bufferCache) find(sound mix.Sound, now mix.Frame) *opening {
	o := c.openings[sound.Likeness()]
	if o != nil {
		o.used = now
	}
	return o
}

// findOrRender returns a sound's opening, which it renders if need be. The backing plays only once, and has none.
func (c *bufferCache) findOrRender(sound mix.Sound, now mix.Frame) *opening {
	if o := c.find(sound, now); o != nil || sound.Kind == mix.Backing {
		return o
	}
	o, length := &opening{rest: sound.Stream(c.rate), used: now}, openingTime
	if sound.Kind == mix.Held {
		length = heldOpeningTime
	}
	o.piece = c.render(&o.rest, c.rate.Frames(length, 1))
	c.frames += o.frames
	for c.frames > cacheFrames {
		oldest := never
		for _, other := range c.openings {
			oldest = min(oldest, other.used)
		}
		c.evict(oldest + 1)
	}
	c.openings[sound.Likeness()] = o
	return o
}

// evict drops the openings that were last used before a frame.
func (c *bufferCache) evict(before mix.Frame) {
	for likeness, o := range c.openings {
		if o.used < before {
			c.drop(o.piece)
			c.frames -= o.frames
			delete(c.openings, likeness)
		}
	}
}
