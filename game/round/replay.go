package round

import (
	"time"

	"drumhero/game/chart"
	"drumhero/game/song"
	"drumhero/game/take"
)

// Score judges the scripts of a round's seats, without sound, and returns their takes.
// A take that was quit is judged up to the run-on time reached; zero means to the end.
func Score(c Config, reached time.Duration) []*take.Take {
	c = c.complete()
	if reached == 0 {
		reached = c.closes()
	}
	takes := make([]*take.Take, len(c.Seats))
	for i, p := range newPlayers(c) {
		for event := range p.performance.script.until(c.closes()) {
			p.keep(event, p.performance.rule(event))
		}
		takes[i] = p.take(c, c.changes, take.Beginning, reached)
	}
	return takes
}

// JudgeAgain returns a take as today's judge rules on it, against today's chart for the choices in its header.
func JudgeAgain(s *song.Song, t *take.Take) *take.Take {
	c := configOfTake(s, t)
	options := t.Options()
	options.AsWritten = options.AsWritten || c.jam()
	c.Seats = []Seat{{Options: options, Script: append([]take.Event{}, t.Events...)}}
	judged := Score(c, t.Reached)[0]
	judged.Player = t.Player
	judged.ID = t.ID
	judged.Started = t.Started
	judged.Played = t.Played
	judged.Kit = t.Kit
	judged.Guest = t.Guest
	judged.Device = t.Device
	judged.Source = t.Source
	judged.Latency = t.Latency
	judged.Correction = t.Correction
	return judged
}

// Replay returns the configuration that plays a take back as it was judged, short of an Output. It ends where
// the take did. A take that has not been judged is judged now, which is slow.
func Replay(s *song.Song, t *take.Take) Config {
	t = t.Retimed(s)
	if !t.Judged() {
		t = JudgeAgain(s, t)
	}
	c := configOfTake(s, t)
	c.Seats = []Seat{{Options: t.Options(), Script: append([]take.Event{}, t.Events...), Take: t}}
	if !t.Finished {
		c.until = t.Reached
	}
	return c
}

func configOfTake(s *song.Song, t *take.Take) Config {
	return Config{
		Song: s, Mode: t.Mode, Speed: t.Speed, Strictness: t.Strictness, JudgeOpen: t.JudgeOpen, FreeFills: t.FreeFills,
		Span:    chart.Span{From: t.From, To: t.To, Passes: t.Passes},
		Click:   Click{When: Never},
		changes: t.Changes,
	}
}
