package round

import (
	"math"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/song"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// backing is all that sounds without a player: the music and the click.
type backing struct {
	config  Config
	grid    chart.Grid
	builtIn *song.Kit
	level   float32
	// changes is written under both of the round's locks.
	changes changes
	// id names the music and the clicks, so that a change can cut them off.
	id mix.ID
	// apart marks the voices that are started note by note, and so are no part of a passage.
	apart []bool
	// clicks says which of the song's beats have a click, and downbeats which start a bar.
	clicks, downbeats []bool
}

// cues say how far the backing has been scheduled.
type cues struct {
	// music is the run-on time at which the next passage starts.
	music time.Duration
	// beats is the run-on time from which clicks are still to come.
	beats time.Duration
}

const (
	clickGain = 0.8
	// longRest is the fewest beats with no note that the click fills by default.
	longRest = 8
	// leadBeats is the click before a part's first note, when that is long in coming.
	leadBeats = 4
)

func newBacking(c Config, voice voicer, players []*player) backing {
	b := backing{config: c, grid: c.Song.Grid(), builtIn: voice.builtIn, level: voice.level, changes: slices.Clone(c.changes), id: mix.NewID()}
	b.apart = make([]bool, len(c.Song.Seq.Voices))
	b.downbeats = make([]bool, len(b.grid.Beats))
	for _, bar := range b.grid.Bars {
		b.downbeats[bar.First] = true
	}
	busy := make([]bool, len(b.grid.Beats))
	for _, p := range players {
		for _, notes := range [...][]chart.Note{p.chart.Notes, p.chart.LeftOut} {
			for _, n := range notes {
				for _, piece := range n.Pieces {
					b.apart[piece.Voice] = true
				}
				if beat := int(math.Round(b.grid.BeatAt(n.Time))); beat >= 0 && beat < len(busy) {
					busy[beat] = true
				}
			}
		}
	}
	b.clicks = clickedBeats(c.Click.When, busy)
	if c.free() {
		clear(b.clicks)
		for id, voice := range c.Song.Seq.Voices {
			b.apart[id] = b.apart[id] || slices.ContainsFunc(players, func(p *player) bool { return int(p.chart.Part) == voice.Sound.Instrument+1 })
		}
	}
	shareLeftOut(players, len(b.apart))
	return b
}

// shareLeftOut keeps two players of one part from having the backing double each other's notes.
func shareLeftOut(players []*player, voices int) {
	for i, p := range players {
		p.yielded = make([]bool, voices)
		for j, other := range players {
			notes := other.chart.Notes
			if j == i {
				continue
			} else if j < i {
				notes = slices.Concat(notes, other.chart.LeftOut)
			}
			for _, n := range notes {
				for _, piece := range n.Pieces {
					p.yielded[piece.Voice] = true
				}
			}
		}
	}
}

// clickedBeats chooses the beats that have a click, given those that have a note.
func clickedBeats(when ClickWhen, busy []bool) []bool {
	clicks := make([]bool, len(busy))
	last := -1
	for beat := range busy {
		clicks[beat] = when == Always
		if !busy[beat] {
			continue
		}
		if when == InRests && beat-last > longRest {
			if last < 0 {
				last = beat - leadBeats - 1
			}
			for rest := last + 1; rest < beat; rest++ {
				clicks[rest] = true
			}
		}
		last = beat
	}
	return clicks
}

func (b *backing) cuesFrom(t time.Duration) cues { return cues{music: t, beats: t} }

// cueMusic schedules the music from a run-on time to the end of its pass or the next change of effects, and returns that end.
func (b *backing) cueMusic(line timeMap, from time.Duration) time.Duration {
	span, s := b.config.Span, b.config.Song
	_, place := span.Locate(from)
	effects, until := b.changes.at(from)
	length := max(min(span.To-place, until-from, b.config.end()-from), 1)
	line.out.Do(mix.Command{Op: mix.SetReverb, At: line.frameOf(from), Gain: float32(effects.Reverb)})
	if effects.NoMusic {
		return from + length
	}
	cut := mix.Cut{From: place, To: place + length, Speed: line.speed, Transpose: effects.Transpose}
	cut.Treatment = func(id timeline.VoiceID) mix.Treatment {
		if b.apart[id] || !effects.Plays(s.Seq.Voices[id].Sound.Instrument) {
			return mix.Omitted
		}
		return s.Treatment(id)
	}
	sound := mix.Sound{Kind: mix.Backing, Bank: s.Bank, Passage: s.Bank.Passage(cut, line.out.Rate())}
	line.out.Do(mix.Command{At: line.frameOf(from), ID: b.id, Bus: mix.Music, Gain: b.level, Sound: sound})
	return from + length
}

func (b *backing) click(line timeMap, t time.Duration, downbeat bool) {
	line.out.Do(mix.Command{At: line.frameOf(t), ID: b.id, Bus: mix.Click, Gain: clickGain, Sound: b.builtIn.Click(downbeat)})
}

func (b *backing) countIn(line timeMap) {
	for i, t := range line.count {
		b.click(line, t, i == 0)
	}
}

// cueClicks schedules the clicks in a stretch of run-on time.
func (b *backing) cueClicks(line timeMap, from, to time.Duration) {
	span, click := b.config.Span, b.config.Click
	firstBar := b.grid.BarAt(span.From)
	barsInPass := b.grid.BarAt(span.To-1) - firstBar + 1
	for beat := range beatsBetween(b.grid, span, from, to) {
		bar := beat.pass*barsInPass + b.grid.BarAt(b.grid.Beats[beat.index]) - firstBar
		droppedOut := click.HeardBars > 0 && bar%(click.HeardBars+click.SilentBars) >= click.HeardBars
		effects, _ := b.changes.at(beat.time)
		if (b.clicks[beat.index] || effects.Click && click.When != Never) && !droppedOut {
			b.click(line, beat.time, b.downbeats[beat.index])
		}
	}
}

// cueNotes schedules, up to a run-on time, the notes of a player's part that the backing plays:
// the left-out ones, each by itself so that a stroke can replace it, and the guide.
// It passes over those before overdue, and adds to soon the sounds that a stroke may need.
func (b *backing) cueNotes(line timeMap, p *player, overdue, until time.Duration, soon []mix.Sound) []mix.Sound {
	for ; ; p.cued++ {
		target, ok := p.judge.Targets().At(p.cued)
		if !ok || target.Time >= until {
			return soon
		}
		if target.Duty == judge.Pulse || target.Time < overdue {
			continue
		}
		soon = p.voice.soundsOf(target.Note, soon)
		start := mix.Command{At: line.frameOf(target.Time), ID: mix.NewID(), Bus: mix.Music, Gain: b.level}
		if target.Duty == judge.LeftOut {
			p.leftOut[p.cued%len(p.leftOut)] = start.ID
		} else {
			start.Gain *= b.config.Guide
		}
		effects, _ := b.changes.at(target.Time)
		first := target.Note.Pieces[0].Voice
		if start.Gain > 0 && !p.yielded[first] && effects.Plays(b.config.Song.Seq.Voices[first].Sound.Instrument) {
			p.voice.startNote(line.out, start, target.Note)
		}
	}
}
