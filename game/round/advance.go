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
// Garbage collection, the main cause of dropouts, is held off meanwhile.
func (r *Round) Run() {
	defer holdCollection()()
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
	r.steering.Lock()
	defer r.steering.Unlock()
	r.advance(now)
}

func (r *Round) advance(now time.Time) {
	if !r.running {
		return
	}
	line := r.line
	t := line.timeAt(now)
	overdue, until := t-r.config.inSong(tooLate), t+r.config.inSong(audio.LookAhead)
	for r.cues.music < min(until, r.config.end()) {
		if r.cues.music < overdue {
			// Music that started late would stay late, so it joins further on.
			if r.cues.music = t + r.config.inSong(line.out.Lead()+tooLate); r.cues.music >= r.config.end() {
				break
			}
		}
		r.cues.music = r.backing.cueMusic(line, r.cues.music)
	}
	r.backing.cueClicks(line, max(r.cues.beats, overdue), until)
	r.cues.beats = max(r.cues.beats, until)

	r.mutex.Lock()
	r.soon = r.soon[:0]
	for _, p := range r.players {
		r.soon = r.backing.cueNotes(line, p, overdue, until, r.soon)
		p.cueScript(line, overdue, until-r.config.inSong(scriptLag))
		p.catchUp(line, t)
		r.liftPads(p, now, t)
		p.passes.update(r.config.Span, p.judge, t)
	}
	r.mutex.Unlock()
	line.out.Prepare(r.soon)
	if c := r.config.Companion; c != nil {
		c.Advance(now)
	}
}

// cueScript schedules a script's sounds up to a run-on time.
func (p *player) cueScript(line timeMap, overdue, until time.Duration) {
	for p.aheadTape != nil {
		event, ok := p.aheadTape.until(until)
		if !ok {
			return
		}
		outcome := p.aheadJudge.Play(event.Time, event.Gesture)
		if event.Time >= overdue || event.Action != kit.Press && event.Action != kit.Pedal {
			p.sound(line, max(line.frameOf(event.Time), 0), event.Gesture, outcome)
		}
	}
}
