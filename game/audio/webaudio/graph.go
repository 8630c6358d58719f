// Package webaudio carries out a mixer's commands through a browser's Web Audio.
//
// A page has one thread for the game, and anything may hold it up, so the game cannot mix in a callback as it
// does on the desktop. Instead each sound is rendered ahead into buffers, which the browser mixes on its own thread.
package webaudio

import "drumhero/xmtools/mix"

// graph is a device that plays buffers at set frames through gain nodes, as Web Audio does.
// What it has been given plays on however long the game stalls.
type graph interface {
	// now returns the next frame that it will render.
	now() mix.Frame
	// load copies interleaved stereo frames into a buffer. Unloading a buffer does not stop it from playing.
	load(b buffer, stereo []float32)
	unload(b buffer)
	// open makes a node on a bus. Closing it stops all that it plays.
	open(n node, bus mix.Bus, gain float32)
	close(n node)
	// play starts a buffer through a node on a frame, or as soon as it can if that has gone by.
	play(n node, b buffer, at mix.Frame)
	// stop ends, on a frame, every buffer that has been given to a node so far.
	stop(n node, at mix.Frame)
	// setGain replaces the envelope of a node's gain.
	setGain(n node, gain envelope)
	// setImpulseResponse gives the reverb its impulse response, as interleaved stereo.
	setImpulseResponse(response []float32)
}

// A buffer and a node are numbers that the caller chooses.
type (
	buffer int
	node   int
)

// A graph starts with a node for each bus, numbered as they are, and one for the Player bus's reverb send.
const roomSend = node(mix.NumBuses)

// quantum is the number of frames that a graph renders at a time.
const quantum = 128

// envelope is a gain that moves in straight lines between points, and is level before and after them.
type envelope []point

type point struct {
	frame mix.Frame
	gain  float32
}

// around returns the gain on a frame, and the index of the first point after it.
func (e envelope) around(frame mix.Frame) (gain float32, next int) {
	for next < len(e) && e[next].frame <= frame {
		next++
	}
	if next == 0 || next == len(e) {
		return e[max(next-1, 0)].gain, next
	}
	from, to := e[next-1], e[next]
	return from.gain + (to.gain-from.gain)*float32(frame-from.frame)/float32(to.frame-from.frame), next
}

// moved returns the envelope unchanged up to a frame, and then ramping to a gain.
func (e envelope) moved(at, length mix.Frame, to float32) envelope {
	gain, next := e.around(at)
	return append(e[:next], point{at, gain}, point{at + length, to})
}

// from returns the envelope without what comes before a frame.
func (e envelope) from(frame mix.Frame) envelope {
	gain, next := e.around(frame)
	return append(envelope{{frame, gain}}, e[next:]...)
}
