package round

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/game/take"
	"drumhero/game/voicer"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// player is a seat during a round: a chart, a judge, a sound and a take.
type player struct {
	// The fields from here to scripted never change.
	Seat
	// seats are all those of the round.
	seats      []Seat
	guest      bool
	rules      judge.Rules
	chart      *chart.Chart
	chartID    take.ChartID
	snapshot   *take.Snapshot
	bars       []time.Duration
	targets    judge.Targets
	instrument *voicer.Instrument
	treatment  func(timeline.VoiceID) mix.Treatment
	// required is the number of notes in one pass that must be played.
	required int
	// pads is for a jam on a melodic instrument, and otherwise nil.
	pads *padKeys
	// scripted reports autoplay, a script or a replay. No stroke ever waits for such a player's performance.
	scripted bool

	performance performance
	display     display
	// cues are guarded by the round's scheduler.
	cues playerCues
	// leftOut holds the mix.ID of the latest left-out notes, by target index, for a stroke to replace.
	leftOut [1024]atomic.Uint64
}

// performance is what a player has played, as far as it has been heard.
type performance struct {
	sync.Mutex
	referee
	// script is empty for a live player, who alone uses voicer, sink and padsDown.
	script   script
	voicer   *voicer.Voicer
	sink     liveSink
	padsDown padsDown

	events  []take.Event
	devices []device
	shown   shown
}

// playerCues say how far a player's sound has been scheduled.
type playerCues struct {
	// next is the index of the first target whose backing is still to be scheduled.
	next int
	// A script is read a second time here, in advance and with a referee of its own, so that each
	// sound is on its exact frame.
	script  script
	referee referee
	voicer  *voicer.Voicer
}

// referee rules on events: by a judge, or in a replay by the take's record.
type referee struct {
	// One of these is nil.
	judge  *judge.Judge
	record *judge.Recorded
}

func (r referee) rule(event take.Event) judge.Outcome {
	if r.record != nil {
		return r.record.Outcome(event.Time, event.Ruling)
	}
	return r.judge.Play(event.Time, event.Gesture)
}

// device counts the strokes that came from one place, to name the take's main one.
type device struct {
	name    string
	source  kit.Source
	strokes int
}

// spareEvents is room for strays, releases and pedals, so that a song seldom grows its take.
const spareEvents = 4096

func newPlayers(c Config) []*player {
	players := make([]*player, len(c.Seats))
	for i, seat := range c.Seats {
		p := &player{Seat: seat, seats: c.Seats, guest: i > 0 && seat.Player == "", rules: c.rules()}
		if seat.Take != nil {
			p.restore(c)
		} else {
			p.prepare(c)
		}
		p.required = p.targets.Required()
		p.performance.voicer = voicer.New(p.instrument)
		p.display.init()
		p.publish(c.start())
		players[i] = p
	}
	return players
}

// prepare readies a player who is to be judged on today's chart.
func (p *player) prepare(c Config) {
	s, perf := c.Song, &p.performance
	p.chart, p.treatment = s.Chart(p.Options), s.Treatment
	drums := voicer.KitOf(s, p.chart)
	p.instrument = voicer.NewInstrument(s, p.chart, drums, c.Speed)
	p.chartID, p.snapshot = take.ChartIDOf(s, p.Options), take.NewSnapshot(s, p.chart, drums)
	p.bars = p.rules.Grid.BarTimes()
	if p.chart.Keyed && c.jam() {
		p.pads = newPadKeys(p.chart)
	}

	perf.judge = judge.New(p.chart, p.rules)
	p.targets = perf.judge.Targets()
	perf.events = make([]take.Event, 0, 2*len(p.chart.Notes)+spareEvents)
	switch {
	case p.Autoplay:
		p.scripted, perf.script = true, script{events: Perfect(p.chart, c.Span.From, c.Span.To), span: c.Span}
	case p.Script != nil:
		p.scripted, perf.script = true, script{events: p.Script, span: chart.Span{Passes: 1}}
	}
}

// restore readies a player who plays a take back.
func (p *player) restore(c Config) {
	restored, perf := p.Take.Restore(c.Song), &p.performance
	p.chart, p.treatment = restored.Chart, restored.Treatment
	p.instrument = voicer.NewInstrument(c.Song, p.chart, restored.Kit, c.Speed)
	perf.record = judge.NewRecorded(p.chart, p.rules, p.Take.Verdicts, p.Take.Tally)
	p.targets = perf.record.Targets()
	p.scripted, perf.script = true, script{events: restored.Events, span: chart.Span{Passes: 1}}
}

// startFrom readies the player for music that starts at a run-on time. The caller holds the scheduler's lock.
func (p *player) startFrom(from time.Duration) {
	perf := &p.performance
	perf.Lock()
	perf.voicer, perf.shown.strokes = voicer.New(p.instrument), strokeRing{}
	p.publish(from)
	p.cues = playerCues{next: p.targets.Search(from), script: perf.script.rewound(), referee: referee{record: perf.record}}
	perf.Unlock()
	if !p.scripted {
		return
	}
	p.cues.voicer = voicer.New(p.instrument)
	if p.Take == nil {
		p.cues.referee.judge = judge.New(p.chart, p.rules)
	}
	if from > p.rules.Span.From { // Else a stroke that rushed the first note is still to be sounded.
		for event := range p.cues.script.until(from - 1) {
			p.cues.referee.rule(event)
		}
	}
}

// standAt brings the performance to a halt at a run-on time, and ends in the take the keys that this cuts off.
func (p *player) standAt(times timeMap, t time.Duration) {
	perf := &p.performance
	perf.Lock()
	defer perf.Unlock()
	p.catchUp(times, t-1)
	if p.chart.Keyed && !p.scripted {
		p.keep(take.Event{Time: t, Gesture: kit.Gesture{Action: kit.SustainOff, Lane: kit.NoLane}}, judge.Outcome{})
		for key, down := range perf.shown.down {
			if down {
				release := kit.Gesture{Action: kit.Release, Lane: kit.NoLane, Key: uint8(key)}
				p.keep(take.Event{Time: t, Gesture: release}, judge.Outcome{})
			}
		}
	}
	clear(perf.shown.down[:])
	perf.padsDown = padsDown{}
	p.publish(t)
}

// judgeAgain forgets all that was played from a run-on time on, and judges the rest under some rules.
func (p *player) judgeAgain(rules judge.Rules, until time.Duration) {
	perf := &p.performance
	perf.Lock()
	defer perf.Unlock()
	if perf.judge == nil {
		return
	}
	perf.events = slices.DeleteFunc(perf.events, func(e take.Event) bool { return e.Time >= until })
	perf.judge = judge.New(p.chart, rules)
	for i, event := range perf.events {
		perf.events[i].Ruling = perf.rule(event).Ruling
	}
	perf.shown.passes = passRecord{}
	perf.shown.passes.update(rules.Span, perf.judge, until)
	p.publish(until)
}

// sound voices a gesture, in place of the backing's sound if it took a left-out note.
func (p *player) sound(v *voicer.Voicer, sink voicer.Sink, at mix.Frame, g kit.Gesture, outcome judge.Outcome) {
	v.Play(sink, at, g, outcome)
	if outcome.Target.Duty == judge.LeftOut {
		sink.Do(mix.Command{Op: mix.Choke, At: at, ID: mix.ID(p.leftOutID(outcome.Index).Load())})
	}
}

func (p *player) leftOutID(index int) *atomic.Uint64 { return &p.leftOut[index%len(p.leftOut)] }

// keep adds an event to the take. A doubted stroke is kept too, as another chart may have a note for it.
// The caller holds the performance's lock.
func (p *player) keep(event take.Event, outcome judge.Outcome) {
	if p.Take == nil && (event.Action != kit.Release || p.chart.Keyed) {
		event.Ruling = outcome.Ruling
		p.performance.events = append(p.performance.events, event)
	}
}

// catchUp rules on a script as far as it has been heard. The caller holds the performance's lock.
func (p *player) catchUp(times timeMap, t time.Duration) {
	for event := range p.performance.script.until(t) {
		outcome := p.performance.rule(event)
		p.keep(event, outcome)
		p.show(times.clockOf(event.Time), event.Gesture, outcome)
	}
}

func (perf *performance) countStroke(in kit.Input) {
	i := slices.IndexFunc(perf.devices, func(d device) bool { return d.name == in.Device })
	if i < 0 {
		i = len(perf.devices)
		perf.devices = append(perf.devices, device{name: in.Device, source: in.Source})
	}
	perf.devices[i].strokes++
}

// mainDevice returns the device that gave the most strokes, or the zero device.
func (perf *performance) mainDevice() (main device) {
	for _, d := range perf.devices {
		if d.strokes > main.strokes {
			main = d
		}
	}
	return main
}
