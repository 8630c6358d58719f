package round

import (
	"time"

	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/game/voicer"
	"drumhero/xmtools/mix"
)

// Rehearse hits the first note, unheard, in a round of its own. A browser compiles each function
// when it is first called, which would hold up the player's first stroke for some milliseconds.
func (r *Round) Rehearse(now time.Time) {
	tr := r.transport.Load()
	seated, out := tr.players[0], tr.times.out
	p := &player{chart: seated.chart, instrument: seated.instrument, pads: seated.pads}
	p.performance.judge, p.performance.voicer = judge.New(seated.chart, seated.rules), voicer.New(seated.instrument)
	p.display.init()

	stroke := kit.Input{Gesture: kit.Gesture{Action: kit.Press}, At: now, Source: kit.MIDI}
	first, found := seated.targets.At(0)
	for i := 1; found && first.Note == nil; i++ {
		first, found = seated.targets.At(i)
	}
	if found {
		stroke.Lane, stroke.Key = first.Note.Lane, first.Note.Key
	}
	times := timeMap{out: out, sink: unheard{out}, speed: r.config.Speed}.anchored(first.Time, now, -out.Lead())
	rehearsal := &Round{config: r.config}
	rehearsal.config.Companion = nil
	rehearsal.transport.Store(&transport{players: []*player{p}, effects: changes{{}}, times: times, running: true})
	rehearsal.Input(stroke)
}

// unheard is a sink whose sounds have no gain, and are choked as they start.
type unheard struct{ voicer.Sink }

func (u unheard) Do(c mix.Command) mix.Frame {
	c.Gain = 0
	at := u.Sink.Do(c)
	u.Sink.Do(mix.Command{Op: mix.Choke, At: at + 1, ID: c.ID})
	return at
}
