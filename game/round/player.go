package round

import (
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/game/take"
	"drumhero/xmtools/mix"
)

// player is a seat during a round: a chart, a judge, a voice and a take.
type player struct {
	Seat
	chart *chart.Chart
	judge *judge.Judge
	voice voicer
	// pads is for a jam on a melodic instrument, and otherwise nil.
	pads *padKeys
	// yielded marks the voices that another seat asks for, or plays in its own share of the backing.
	yielded []bool
	// asked is the number of notes in one pass.
	asked int

	events  []take.Event
	devices []device
	strokes strokeRing
	down    [chart.NumKeys]bool

	// A scripted player is read twice: tape as it is heard, for the verdicts, and
	// aheadTape with its own judge in advance, so that each sound is on its exact frame.
	tape, aheadTape *script
	aheadJudge      *judge.Judge

	// cued is the index of the first target whose backing is still to be scheduled.
	cued int
	// leftOut holds the sounds of the latest left-out notes, by target index, for a stroke to replace.
	leftOut [1024]mix.ID

	passes passRecord
}

// device counts the strokes that came from one place, to name the take's main one.
type device struct {
	name    string
	source  kit.Source
	strokes int
}

// spareEvents is room for strays, releases and pedals, so that a song seldom grows its take.
const spareEvents = 4096

func newPlayer(c Config, seat Seat, voice voicer) *player {
	p := &player{Seat: seat, chart: c.Song.Chart(seat.Options)}
	p.voice = voice.of(p.chart)
	if p.chart.Keyed && c.free() {
		p.pads = newPadKeys(p.chart)
	}
	p.judge = judge.New(p.chart, c.rules())
	p.asked = p.judge.Targets().Asked()
	p.events = make([]take.Event, 0, 2*p.asked+spareEvents)
	switch {
	case seat.Autoplay:
		p.tape = &script{events: Perfect(p.chart, c.Span.From, c.Span.To), span: c.Span}
	case seat.Script != nil:
		p.tape = &script{events: seat.Script, span: chart.Span{Passes: 1}}
	}
	return p
}

// rewind readies the player for music that starts at a run-on time.
func (p *player) rewind(c Config, from time.Duration) {
	p.cued = p.judge.Targets().Search(from)
	p.voice.keys.fingers = fingers{}
	if p.tape == nil {
		return
	}
	p.aheadTape, p.aheadJudge = &script{events: p.tape.events, span: p.tape.span}, judge.New(p.chart, c.rules())
	for from > c.Span.From {
		event, ok := p.aheadTape.until(from - 1)
		if !ok {
			return
		}
		p.aheadJudge.Play(event.Time, event.Gesture)
	}
}

// sound voices a gesture, in place of the backing's voice if it took a left-out note.
func (p *player) sound(line timeMap, at mix.Frame, g kit.Gesture, outcome judge.Outcome) {
	p.voice.play(line.out, at, g, outcome)
	if outcome.Landed && outcome.Target.Duty == judge.LeftOut {
		line.out.Do(mix.Command{Op: mix.Choke, At: at, ID: p.leftOut[outcome.Index%len(p.leftOut)]})
	}
}

// keep adds an event to the take. A doubted stroke is kept too, as another chart may have a note for it.
func (p *player) keep(event take.Event) {
	if event.Action != kit.Release || p.chart.Keyed {
		p.events = append(p.events, event)
	}
}

// show notes a gesture for the screen, at a reading of the output's clock.
func (p *player) show(clock time.Duration, g kit.Gesture, outcome judge.Outcome) {
	if g.Action == kit.Press || g.Action == kit.Release {
		p.down[g.Key%chart.NumKeys] = g.Action == kit.Press
	}
	switch {
	case g.Action == kit.Withdraw && outcome.Dropped:
		p.strokes.forget(g.Lane)
	case g.Action == kit.Press && !outcome.Dropped && (p.chart.Keyed || g.Lane < chart.NumLanes):
		stroke := Stroke{clock: clock, Lane: g.Lane, Key: g.Key, Velocity: g.Velocity, Grade: outcome.Grade, Offset: outcome.Offset}
		if outcome.Grade.Hit() {
			stroke.Lane = outcome.Target.Lane()
		}
		p.strokes.add(stroke)
	}
}

// catchUp judges a script as far as it has been heard.
func (p *player) catchUp(line timeMap, t time.Duration) {
	for p.tape != nil {
		event, ok := p.tape.until(t)
		if !ok {
			return
		}
		p.keep(event)
		p.show(line.clockOf(event.Time), event.Gesture, p.judge.Play(event.Time, event.Gesture))
	}
}

// liftKeys ends, in the take, the notes that a pause or the end has cut off.
func (p *player) liftKeys(t time.Duration) {
	if p.chart.Keyed && p.tape == nil {
		p.keep(take.Event{Time: t, Gesture: kit.Gesture{Action: kit.SustainOff, Lane: kit.NoLane}})
		for key, down := range p.down {
			if down {
				p.keep(take.Event{Time: t, Gesture: kit.Gesture{Action: kit.Release, Lane: kit.NoLane, Key: uint8(key)}})
			}
		}
	}
	clear(p.down[:])
	if p.pads != nil {
		clear(p.pads.sounding[:])
	}
}

func (p *player) countStroke(in kit.Input) {
	i := slices.IndexFunc(p.devices, func(d device) bool { return d.name == in.Device })
	if i < 0 {
		i, p.devices = len(p.devices), append(p.devices, device{name: in.Device, source: in.Source})
	}
	p.devices[i].strokes++
}

// take closes the player's judging at a run-on time and returns the record of it.
func (p *player) take(c Config, reached time.Duration, effects changes) *take.Take {
	p.judge.Finish(reached)
	lastPass, _ := c.Span.Locate(reached)
	t := &take.Take{Events: p.events, Verdicts: p.judge.Verdicts(), Header: take.Header{
		Song: c.Song.ID(), Title: c.Song.Title, Track: c.Song.Track, Kit: take.RefOf(c.Song.Lender), Mode: c.Mode,
		Part: p.Options.Part, Level: p.Options.Level, Keyed: p.chart.Keyed, Pads: p.Options.Pads, Resting: p.Options.Resting,
		Speed: c.Speed, Strictness: c.Strictness, JudgeOpen: c.JudgeOpen,
		From: c.Span.From, To: c.Span.To, Passes: lastPass + 1, Reached: reached, Finished: reached >= c.end(),
		Tally: p.judge.TallyAt(reached),
	}}
	if p.Autoplay {
		t.Mode = take.Autoplay
	}
	if c.free() || len(effects) > 1 || effects[0].Effects != (take.Effects{}) {
		t.Changes = slices.Clone(effects)
		dropPasses(t, c.Span)
	}
	grid := c.Song.Grid()
	for bar := range len(grid.Bars) + 1 {
		t.Bars = append(t.Bars, grid.BarTime(bar))
	}
	if len(p.devices) > 0 {
		main := slices.MaxFunc(p.devices, func(a, b device) int { return a.strokes - b.strokes })
		t.Device, t.Source, t.Correction = main.name, main.source, c.correction(main.name)
	}
	return t
}

// dropPasses takes off a take's times the whole passes that went by before it began.
func dropPasses(t *take.Take, span chart.Span) {
	passes, _ := span.Locate(t.Changes[0].Time)
	gone := time.Duration(passes) * span.Period()
	t.Passes, t.Reached = t.Passes-passes, t.Reached-gone
	for i := range t.Events {
		t.Events[i].Time -= gone
	}
	for i := range t.Changes {
		t.Changes[i].Time -= gone
	}
}
