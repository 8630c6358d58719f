package round

import (
	"time"

	"drumhero/game/audio"
	"drumhero/game/kit"
)

const (
	// scriptLag keeps a script's strokes behind the left-out notes that they may replace.
	scriptLag = 200 * time.Millisecond
	// tooLate is how overdue a sound may be, after a longer stall, and still be played.
	tooLate  = 100 * time.Millisecond
	pumpTime = 40 * time.Millisecond
)

// Run keeps a started round's sound scheduled, in real time, until it is stopped or finished.
// The application should hold off the garbage collector meanwhile.
func (r *Round) Run() {
	r.Rehearse(time.Now())
	ticker := time.NewTicker(pumpTime)
	defer ticker.Stop()
	for r.State(time.Now()) != Finished {
		r.Pump(time.Now())
		<-ticker.C
	}
}

// Advance schedules the sound of the next second or so. How often it is called changes no verdict.
func (r *Round) Advance(now time.Time) {
	r.scheduler.Lock()
	defer r.scheduler.Unlock()
	r.advance(now)
}

// advance is Advance for a caller that holds the scheduler's lock.
func (r *Round) advance(now time.Time) {
	tr := r.transport.Load()
	if !tr.running {
		return
	}
	s, t := &r.scheduler, tr.times.timeAt(now)
	overdue, until := t-r.config.inSong(tooLate), t+r.config.inSong(audio.LookAhead)
	s.backing.cueMusic(tr, t, overdue, until)
	s.backing.cueClicks(tr, overdue, until)
	s.soon = s.soon[:0]
	for i, p := range tr.players {
		s.soon = s.backing.cueNotes(tr, i, overdue, until, s.soon)
		p.cueScript(tr.times, overdue, until-r.config.inSong(scriptLag))
		r.keepUp(tr, p, now, t)
	}
	tr.times.out.Prepare(s.soon)
	if c := r.config.Companion; c != nil {
		c.Advance(now)
	}
}

// keepUp brings a performance up to a time when no stroke has: it rules on a script, ends held pads and
// judges the passes that are over.
func (r *Round) keepUp(tr *transport, p *player, now time.Time, t time.Duration) {
	perf := &p.performance
	perf.Lock()
	defer perf.Unlock()
	p.catchUp(tr.times, t)
	r.liftPads(tr, p, now, t)
	if perf.judge != nil {
		perf.shown.passes.update(r.config.Span, perf.judge, t)
	}
	p.publish(t)
}

// cueScript schedules a script's sounds up to a run-on time. The caller holds the scheduler's lock.
func (p *player) cueScript(times timeMap, overdue, until time.Duration) {
	for event := range p.cues.script.until(until) {
		outcome := p.cues.referee.rule(event)
		starts := event.Action == kit.Press || event.Action == kit.Pedal
		if event.Time >= overdue || !starts {
			p.sound(p.cues.voicer, times.sink, max(times.frameOf(event.Time), 0), event.Gesture, outcome)
		}
	}
}
