package rig

import (
	"encoding/json"
	"time"

	"drumhero/game/audio"
	"drumhero/game/store"
)

// bufferCache holds a learnedBuffer for each output. It is no document,
// since what one computer can sustain must not travel to another in a backup.
const bufferCache = "buffers.json"

// Dropouts are counted once a second at most. Each of two counts is drained at its own rate while there is sound,
// and calls for a larger buffer on reaching dropoutLimit. A stall now and then fills neither.
const (
	dropoutLimit = 5
	// With more than one dropout in tolerable, the buffer grows after the song.
	tolerable = 15 * time.Second
	// With more than one in crackling, it grows at once, where the driver can do that with no gap.
	crackling = 3 * time.Second
	// It then waits for midSongPause before it does so again. What one step has not cured is often
	// another program's passing work, and the way back down is slow.
	midSongPause = 30 * time.Second
)

const (
	// trialTime is how long a buffer must play well before the next smaller one is tried.
	// It doubles each time that the smaller one soon fails, up to mostDoublings.
	trialTime     = 10 * time.Minute
	mostDoublings = 6
)

// learnedBuffer is what is remembered of an output.
type learnedBuffer struct {
	Size time.Duration `json:"size_ns"`
	// Proven is how long this size has played without too many dropouts.
	Proven time.Duration `json:"proven_ns"`
	// Shrunk reports that the latest change was to a smaller size.
	Shrunk bool `json:"shrunk"`
	// Failures counts how many times in a row a smaller size has had to be given up.
	Failures int `json:"failures"`
}

// bufferSizer finds the smallest buffer that one output plays cleanly.
type bufferSizer struct {
	learned learnedBuffer
	// inUse lags behind the learned size until there is a moment to change it.
	inUse time.Duration
	last  audio.Status
	// These are the playing times from which another dropout counts, and the buffer may grow in a song again.
	nextCount, nextMidSong time.Duration
	// The two counts are kept as the playing time that each would take to drain.
	slowCount, fastCount time.Duration
}

// observe takes the output's latest status. It returns a buffer to change to now, or zero.
func (b *bufferSizer) observe(status audio.Status) time.Duration {
	played := status.Played - b.last.Played
	// A dropout is harmless in silence, and one that a freeze caused would come with any buffer.
	dropped := status.Dropouts > b.last.Dropouts && played > 0 && status.Freezes == b.last.Freezes
	b.last = status
	b.learned.Proven += played
	b.slowCount = max(0, b.slowCount-played)
	b.fastCount = max(0, b.fastCount-played)
	if dropped && status.Played >= b.nextCount {
		b.nextCount = status.Played + time.Second
		b.slowCount += tolerable
		b.fastCount += crackling
	}
	switch {
	case b.learned.Size != b.inUse: // A change is already waiting for its moment.
	case b.slowCount >= dropoutLimit*tolerable:
		b.grow(status.Buffer)
	case status.Idle && b.learned.Proven >= trialTime<<b.learned.Failures:
		b.shrink()
	}
	urgent := status.Seamless && b.fastCount >= dropoutLimit*crackling && status.Played >= b.nextMidSong
	if b.learned.Size == b.inUse || !status.Idle && !urgent {
		return 0
	}
	if !status.Idle {
		b.nextMidSong = status.Played + midSongPause
	}
	b.inUse, b.slowCount, b.fastCount = b.learned.Size, 0, 0
	b.learned.Proven = 0
	return b.inUse
}

// grow chooses the next size above the one that the driver really gave, which may be more than was asked for.
func (b *bufferSizer) grow(given time.Duration) {
	next, ok := audio.NextBuffer(max(b.inUse, given))
	if !ok || next > audio.LargestPlayableBuffer {
		b.learned.Proven = 0
		b.slowCount = 0
		return
	}
	failures := b.learned.Failures
	if b.learned.Proven >= trialTime {
		failures = 0 // The size had served well, so the trouble is new and may pass.
	} else if b.learned.Shrunk {
		failures = min(failures+1, mostDoublings)
	}
	b.learned = learnedBuffer{Size: next, Failures: failures}
}

func (b *bufferSizer) shrink() {
	previous, ok := audio.PreviousBuffer(b.inUse)
	if ok && previous >= audio.DefaultBuffer {
		b.learned = learnedBuffer{Size: previous, Shrunk: true, Failures: b.learned.Failures}
	}
}

// autoBuffer sizes the buffer of the open output, unless the player has fixed it.
type autoBuffer struct {
	store *store.Store
	// output is nil while there is nothing to size.
	output audio.Resizer
	device string
	sizer  bufferSizer
	saved  learnedBuffer
}

// follow begins to size an output that was opened with no buffer asked for, from the size that it last had.
func (a *autoBuffer) follow(out audio.Output) {
	status := out.Status()
	resizer, ok := out.(audio.Resizer)
	if !ok || status.Fallback || status.Err != nil {
		return
	}
	learned := a.load()[status.Device]
	learned.Size = min(max(learned.Size, audio.DefaultBuffer), audio.LargestPlayableBuffer)
	learned.Failures = min(max(learned.Failures, 0), mostDoublings)
	if learned.Size > status.Buffer {
		resizer.Resize(learned.Size)
	}
	a.output, a.device, a.saved = resizer, status.Device, learned
	a.sizer = bufferSizer{learned: learned, inUse: learned.Size, last: status}
}

// update is called several times a second with the output's status.
func (a *autoBuffer) update(status audio.Status) {
	if a.output == nil {
		return
	}
	if size := a.sizer.observe(status); size != 0 {
		a.output.Resize(size)
	}
	learned := a.sizer.learned
	if learned.Size != a.saved.Size || status.Idle && learned.Proven > a.saved.Proven+time.Minute {
		a.save()
	}
}

// stop saves what has been learned of the output, and lets it go.
func (a *autoBuffer) stop() {
	if a.output != nil && a.sizer.learned != a.saved {
		a.save()
	}
	a.output = nil
}

func (a *autoBuffer) load() map[string]learnedBuffer {
	var all map[string]learnedBuffer
	if json.Unmarshal(a.store.ReadCache(bufferCache), &all) != nil || all == nil {
		return map[string]learnedBuffer{}
	}
	return all
}

func (a *autoBuffer) save() {
	all := a.load()
	a.saved = a.sizer.learned
	all[a.device] = a.saved
	data, _ := json.Marshal(all) // It holds only numbers and strings.
	a.store.WriteCache(bufferCache, data)
}
