package round

import (
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/take"
)

// Stop ends the round, finished or not, and returns a take for each seat. Later calls return the same.
func (r *Round) Stop(now time.Time) []*take.Take { return r.StopAfter(now, 0) }

// StopAfter is Stop for a loop that has just played a number of passes: the takes are of those alone, and are
// finished. Zero passes means all that was played.
func (r *Round) StopAfter(now time.Time, passes int) []*take.Take {
	r.scheduler.Lock()
	defer r.scheduler.Unlock()
	if r.transport.Load().stopped {
		return r.scheduler.takes
	}
	r.halt(now)
	r.steer(func(tr *transport) { tr.stopped = true })
	tr := r.transport.Load()
	c, reached, played := r.configOf(tr), tr.held, tr.played
	if passes > 0 {
		c.Span.Passes = passes
		reached = min(reached, c.closes())
		played -= c.inReal(tr.held - reached)
		for _, p := range tr.players {
			p.judgeAgain(c.rules(), reached)
		}
	}
	r.scheduler.takes = tr.takes(c, take.Beginning, reached, played)
	return r.scheduler.takes
}

// TakesSince returns each seat's take as it would be if the round were quit now, with only the events and
// verdicts from a time on. That time is in the takes' own terms, like their Reached. The takes have their
// Snapshot only if it is take.Beginning. A stroke waits no longer than it takes to copy what is returned.
//
// What is returned of the last few seconds may yet change, as by a flam's main stroke or the signal that pauses.
func (r *Round) TakesSince(now time.Time, from time.Duration) []*take.Take {
	tr := r.transport.Load()
	reached, played := r.reached(tr, now)
	takes := tr.takes(r.configOf(tr), from, reached, played)
	for _, t := range takes {
		t.Finished = false
	}
	return takes
}

func (tr *transport) takes(c Config, from, reached, played time.Duration) []*take.Take {
	takes := make([]*take.Take, len(tr.players))
	for i, p := range tr.players {
		t := p.take(c, tr.effects, from, reached)
		if p.Take == nil {
			t.Started, t.Played, t.Latency = tr.started, played, tr.times.out.Status().Latency
		}
		takes[i] = t
	}
	return takes
}

// take returns the record of the player's playing up to a run-on time, without what came before from.
func (p *player) take(c Config, effects changes, from, reached time.Duration) *take.Take {
	if p.Take != nil {
		return p.Take
	}
	// A jam's take may begin in a later pass. Its times count from the start of that pass.
	firstPass, _ := c.Span.Locate(effects[0].Time)
	lastPass, _ := c.Span.Locate(reached)
	shift := c.Span.Shift(firstPass)
	t := &take.Take{Header: p.header(c), Bars: p.bars, Sections: p.rules.Grid.Sections}
	t.Passes, t.Reached, t.Finished = lastPass+1-firstPass, reached-shift, reached >= c.end()
	if from == take.Beginning {
		t.Snapshot = p.snapshot
	} else {
		from += shift
	}

	p.performance.Lock()
	t.Events = eventsSince(p.performance.events, from)
	t.Verdicts, t.Tally = p.performance.judge.Verdicts(from, reached), p.performance.judge.Tally(reached)
	main := p.performance.mainDevice()
	p.performance.Unlock()

	if main.strokes > 0 {
		t.Device, t.Source, t.Correction = main.name, main.source, c.correction(main.name)
	}
	if c.jam() || len(effects) > 1 || effects[0].Effects != (take.Effects{}) {
		t.Changes = slices.Clone(effects)
	}
	for i := range t.Events {
		t.Events[i].Time -= shift
	}
	for i := range t.Changes {
		t.Changes[i].Time -= shift
	}
	return t
}

// header returns what is known of the player's take before it is played.
func (p *player) header(c Config) take.Header {
	options := p.Options
	h := take.Header{
		Song: c.Song.ID(), Title: c.Song.Title, Track: c.Song.Track, Kit: take.RefOf(c.Song.Lender),
		Mode: c.Mode, Player: p.Player, Guest: p.guest, Chart: p.chartID,
		Part: options.Part, Level: options.Level, Keyed: p.chart.Keyed,
		Pads: options.Pads, Resting: options.Resting,
		Speed: c.Speed, Strictness: c.Strictness, JudgeOpen: c.JudgeOpen,
		From: c.Span.From, To: c.Span.To,
	}
	if options.Part == chart.Drums && !c.jam() {
		h.Style = take.Style{AsWritten: options.AsWritten, FreeFills: c.FreeFills}
	}
	if p.Autoplay {
		h.Mode = take.Autoplay
	}
	return h
}

// eventsSince returns a copy of the events from a time on.
func eventsSince(events []take.Event, from time.Duration) []take.Event {
	const disorder = 2 * time.Second // Events are in order of arrival, and a device's may come late.
	first := len(events)
	for first > 0 && events[first-1].Time+disorder >= from {
		first--
	}
	return slices.DeleteFunc(slices.Clone(events[first:]), func(e take.Event) bool { return e.Time < from })
}
