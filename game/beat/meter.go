package beat

import (
	"math"

	"drumhero/internal/series"
)

// meters are the numbers of beats that a bar may have, each with how unusual it is.
var meters = []struct {
	beats int
	cost  float64
}{{4, 0}, {3, 0.02}, {5, 0.05}, {7, 0.05}, {6, 0.2}, {9, 0.12}, {11, 0.12}, {13, 0.12}}

// plainlyBetter is a difference in likeness that is no accident.
const plainlyBetter = 0.15

// bars finds the meter of each of a counting's spans.
func (p *pulse) bars(c counting) []phrase {
	if c.running {
		return p.runningBars(c.spans, c)
	}
	// Patterns of one length are taken to share a meter, which pools their evidence.
	byLength, rows := map[int][]span{}, map[int]int{}
	for _, s := range c.spans {
		byLength[s.rows()] = append(byLength[s.rows()], s)
		rows[s.rows()] += s.rows()
	}
	usualLength, _ := series.Commonest(rows)
	usual := p.meter(byLength[usualLength], c.beat, commonMeter)
	// A waltz, or an odd meter, may be written straight through patterns of the tracker's usual length.
	for _, bar := range []int{3 * c.beat, 5 * c.beat, 7 * c.beat} {
		through := usualLength%bar != 0 && oddEighths(usualLength, c.beat) == 0
		if through && p.barLikeness(c.spans, bar) > p.barLikeness(c.spans, usual*c.beat)+plainlyBetter {
			return p.runningBars(join(c.spans), c)
		}
	}
	var phrases []phrase
	for length, spans := range byLength {
		counted := phrase{beat: c.beat, meter: usual}
		if length != usualLength {
			counted.meter = p.meter(spans, c.beat, usual)
		}
		if odd := oddEighths(length, c.beat); odd > 0 && length == usualLength {
			counted = phrase{beat: c.beat / 2, meter: odd, eighths: true}
		} else {
			counted = p.inEighths(spans, counted, c.bpm)
		}
		for _, counted.span = range spans {
			phrases = append(phrases, counted)
		}
	}
	return phrases
}

// meter returns the beats in a bar of some patterns of one length.
func (p *pulse) meter(spans []span, beat, expected int) int {
	const raggedCost, expectedWorth = 0.12, 0.05
	beats := spans[0].rows() / beat
	best, most := expected, math.Inf(-1)
	for _, m := range meters {
		ragged := beats%m.beats != 0
		// One pattern that is cut short, or drawn out, is no change of meter.
		if m.beats != expected && (ragged || len(spans) < 2 && beats%expected != 0 && m.beats > 7) {
			continue
		}
		score := p.barLikeness(spans, m.beats*beat) - m.cost
		if ragged {
			score -= raggedCost * min(float64(len(spans)-1), 2)
		}
		if m.beats == expected && expected != commonMeter {
			score += expectedWorth
		}
		if score > most {
			best, most = m.beats, score
		}
	}
	return best
}

func (p *pulse) barLikeness(spans []span, bar int) float64 {
	return (p.likeness(spans, bar) + p.likeness(spans, 2*bar)) / 2
}

// runningBars finds bars that take no notice of where patterns start.
func (p *pulse) runningBars(spans []span, c counting) []phrase {
	meter, most := commonMeter, math.Inf(-1)
	for _, m := range meters {
		if score := p.barLikeness(spans, m.beats*c.beat) - 2*m.cost; score > most {
			meter, most = m.beats, score
		}
	}
	var phrases []phrase
	for _, s := range spans {
		lead := p.downbeat(s, c, meter)
		counted := p.inEighths([]span{{min(s.from+lead, s.to), s.to}}, phrase{span: s, beat: c.beat, meter: meter}, c.bpm)
		counted.lead = lead % (counted.beat * counted.meter)
		phrases = append(phrases, counted)
	}
	return phrases
}

// downbeat returns the rows before a span's first downbeat: the beat with the kicks and long notes, and not the snare.
func (p *pulse) downbeat(s span, c counting, meter int) int {
	const firstBeatWorth = 1.3
	stress, _ := fold(p.stress, []span{s}, meter*c.beat)
	snare, _ := fold(p.snare, []span{s}, meter*c.beat)
	best, most := c.phase, 0.0
	for row := c.phase; row < len(stress); row += c.beat {
		score := stress[row] - 1.5*snare[row]
		if row == c.phase {
			score *= firstBeatWorth
		}
		if score > most {
			best, most = row, score
		}
	}
	return best
}
