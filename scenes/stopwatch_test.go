//go:build unix || js

package scenes

import (
	"fmt"
	"runtime"
	"time"

	"drumhero/game/jukebox"
	"drumhero/game/library"
)

// A stopwatch runs the game's frames in real time, and prints a row of a table for each thing that the player waits for.
type stopwatch struct {
	*driver
	input string
	// patient sees a job to its end, for one whose bar does not move evenly.
	patient bool
	// paint, if set, is called for the two frames that end each wait.
	paint func()
}

// patience is how long a job with a bar is watched before it is cancelled, and its end worked out from the bar.
const patience = 3 * time.Second

// time starts something on the frame, and waits until no job is left and done, which may be nil, agrees. It prints the wait,
// the processor's share of it, the longest gap between two frames, and the longest that no count or bar moved.
func (w stopwatch) time(name string, start func(), done func() bool) time.Duration {
	runtime.GC()
	nextFrame()
	began, cpu := time.Now(), processorTime()
	drawn, moved, shown := began, began, w.progress()
	var frozen, still time.Duration
	var firstShare float64
	var firstShared time.Time
	note, scale := "", 1.0
	for start(); ; nextFrame() {
		w.step()
		now := time.Now()
		frozen, still, drawn = max(frozen, now.Sub(drawn)), max(still, now.Sub(moved)), now
		progress := w.progress()
		if progress != shown {
			shown, moved = progress, now
		}
		if w.job == nil && w.shown == w.top() && (done == nil || done()) {
			break
		}
		if share := progress.share(); firstShare == 0 || share < firstShare {
			firstShare, firstShared = share, now
		} else if left := now.Sub(firstShared).Seconds() * (1 - share) / (share - firstShare); !w.patient && now.Sub(firstShared) > patience && share > firstShare && left > 1 {
			note, scale = "projected", 1+left/now.Sub(began).Seconds()
			w.abandonJob()
			break
		}
	}
	for i := 0; i < 2 && w.paint != nil; i++ {
		w.paint()
		w.step()
		now := time.Now()
		frozen, drawn = max(frozen, now.Sub(drawn)), now
		still = max(still, frozen)
	}
	ms := func(d time.Duration) float64 { return d.Seconds() * 1000 }
	fmt.Printf("| %s | %s | %.0f ms | %.0f ms of processor | %.0f ms frozen | %.0f ms without progress | %s |\n",
		w.input, name, scale*ms(drawn.Sub(began)), scale*ms(processorTime()-cpu), ms(frozen), ms(still), note)
	w.step()
	return drawn.Sub(began)
}

// shownProgress is every count and bar that the game draws of its work.
type shownProgress struct {
	done, total, chores int64
	scan                library.Status
}

func (w stopwatch) progress() shownProgress {
	p := shownProgress{chores: w.adding.shown() + w.indexing.shown() + w.shelving.shown()}
	job := w.job
	if songs, ok := w.Top().(*songsScreen); ok && job == nil {
		job = songs.card.loading
	}
	if box, ok := w.Top().(*jukeboxScreen); ok && box.view.State == jukebox.Loading {
		p.done, p.total = box.loading.done.Load(), box.loading.total.Load()
	} else if job != nil {
		p.done, p.total = job.done.Load(), job.total.Load()
	} else if w.importing == 0 {
		p.scan = w.Library.Status()
	}
	return p
}

// shown changes when the chore's count does, or its bar by about a pixel.
func (c *chore) shown() int64 { return c.files.Load() + int64(250*c.share()) }

// share is how full the bar is, of the charting or of a job. A bar of few steps says too little to project, and counts as empty.
func (p shownProgress) share() float64 {
	if p.scan.Stage == library.Charting {
		return float64(p.scan.Done) / float64(p.scan.Total)
	}
	if p.total < 200 {
		return 0
	}
	return float64(p.done) / float64(p.total)
}

// secondFrame is a wait for the frame after the one that acts on a press.
func secondFrame() func() bool {
	frames := 0
	return func() bool { frames++; return frames >= 2 }
}

// drained is a wait for the changes that are in hand to be saved and shown.
func (w stopwatch) drained() func() bool {
	asked, drained := false, false
	return func() bool {
		if !asked {
			asked = true
			w.InOrder(func() { w.Later(func() { drained = true }) })
		}
		return drained
	}
}
