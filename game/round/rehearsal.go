package round

import (
	"time"

	"drumhero/game/audio"
	"drumhero/game/kit"
	"drumhero/xmtools/mix"
)

// Rehearse hits the first note, unheard, in a round of its own. A browser compiles each function
// when it is first called, which would hold up the player's first stroke for some milliseconds.
func (r *Round) Rehearse(now time.Time) {
	r.mutex.Lock()
	c, out, options := r.config, r.line.out, r.players[0].Options
	r.mutex.Unlock()
	c.Companion = nil
	p := newPlayer(c, Seat{Options: options}, newVoicer(c.Song, c.Speed))
	stroke := kit.Input{Gesture: kit.Gesture{Action: kit.Press}, At: now, Source: kit.MIDI}
	first, found := p.judge.Targets().At(0)
	if found {
		stroke.Lane, stroke.Key = first.Lane(), first.Note.Key
	}
	line := timeMap{out: unheard{out}, speed: c.Speed}.anchored(first.Time, now, -out.Lead())
	(&Round{config: c, backing: backing{changes: changes{{}}}, line: line, running: true, players: []*player{p}}).Input(stroke)
}

// unheard is an output whose sounds have no gain, and are choked as they start.
type unheard struct{ audio.Output }

func (u unheard) Do(c mix.Command) mix.Frame {
	c.Gain = 0
	at := u.Output.Do(c)
	u.Output.Do(mix.Command{Op: mix.Choke, At: at + 1, ID: c.ID})
	return at
}
