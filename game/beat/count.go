package beat

import (
	"cmp"
	"math"
	"slices"

	"drumhero/internal/series"
)

// span is a run of rows.
type span struct{ from, to int }

func (s span) rows() int { return s.to - s.from }

// phrase is a span with one way of counting.
type phrase struct {
	span
	// beat is the rows in a beat, and meter the beats in a bar.
	beat, meter int
	// eighths reports that its beats are eighth notes.
	eighths bool
	// lead is the number of rows before its first downbeat.
	lead int
}

// pace is all the patterns whose rows go by at about one speed.
type pace struct {
	patterns []span
	rows     int
	seconds  float64
	// ticks is the number of the tracker's ticks in all those rows.
	ticks int
}

func (p *pace) rowSeconds() float64 { return p.seconds / float64(p.rows) }

func (p *pace) bpm(beat int) float64 { return 60 / (p.rowSeconds() * float64(beat)) }

// findPhrases divides a song into phrases, in order.
func findPhrases(clock rowClock, p *pulse) []phrase {
	var phrases []phrase
	var main counting
	for i, pace := range pacesOf(clock) {
		c := p.count(pace, main)
		if i == 0 {
			main = c
		}
		for _, part := range p.partInThrees(c) {
			phrases = append(phrases, p.bars(part)...)
		}
	}
	slices.SortFunc(phrases, func(a, b phrase) int { return cmp.Compare(a.from, b.from) })
	// A song that opens with less than a bar opens with a pick-up.
	if len(phrases) > 1 && phrases[0].rows() < phrases[0].beat*phrases[0].meter {
		phrases[0].lead = phrases[0].rows()
	}
	return phrases
}

// pacesOf groups the patterns as they are played, and returns the longest group first.
func pacesOf(clock rowClock) []*pace {
	const alike = 0.2 // octaves of tempo
	var paces []*pace
	from := 0
	for rows := range series.Runs(clock.Rows, samePattern) {
		s := span{from, from + len(rows)}
		from = s.to
		seconds := clock.steadySeconds(s)
		i := slices.IndexFunc(paces, func(p *pace) bool {
			return math.Abs(math.Log2(seconds/float64(s.rows())/p.rowSeconds())) < alike
		})
		if i < 0 {
			i, paces = len(paces), append(paces, &pace{})
		}
		paces[i].patterns = append(paces[i].patterns, s)
		paces[i].rows += s.rows()
		paces[i].seconds += seconds
		for _, row := range rows {
			paces[i].ticks += int(row.Speed)
		}
	}
	slices.SortStableFunc(paces, func(a, b *pace) int { return cmp.Compare(b.seconds, a.seconds) })
	return paces
}

// steadySeconds returns how long a span would last without its pauses and slowings.
// It measures groups of rows, so that speeds which alternate for swing even out.
func (c rowClock) steadySeconds(s span) float64 {
	group := min(s.rows(), 12)
	var lengths []series.Weighted
	for row := s.from; row+group <= s.to; row += 4 {
		lengths = append(lengths, series.Weighted{Value: (c.starts[row+group] - c.starts[row]).Seconds(), Weight: 1})
	}
	length, _ := series.Median(lengths)
	return length / float64(group) * float64(s.rows())
}

// counting is one way to find beats in a pace.
type counting struct {
	// spans are single patterns or, if running, unbroken runs of them.
	spans   []span
	running bool
	// beat is the rows in a beat, and phase the rows before the first.
	beat, phase int
	bpm, score  float64
}

// count returns the likeliest way to count a stretch of the song. If the song's main counting is known, tempos near its
// tempo are preferred.
func (p *pulse) count(pace *pace, main counting) counting {
	// Composers nearly always start a pattern on a beat; converters from MIDI do not.
	const runningCost, phaseCost = 0.45, 0.6
	joined := join(pace.patterns)
	best := counting{score: math.Inf(-1)}
	consider := func(c counting) {
		if c.score > best.score {
			best = c
		}
	}
	for _, beat := range []int{4, 8, 2, 16, 6, 3, 12, 1, 24, 32, 5, 10, 7, 9, 11, 48, 64} {
		bpm := pace.bpm(beat)
		prior := tempoScore(bpm, main.bpm) - divisionCost(beat) + pace.writtenScore(beat)
		if prior+mostEvidence < best.score {
			continue
		}
		if beat == main.beat {
			prior += 0.3
		}
		fit := pace.shareDividedBy(beat)
		consider(counting{pace.patterns, false, beat, 0, bpm, prior + p.beatScores(pace.patterns, beat)[0] - 1.5*(1-fit)})
		for phase, score := range p.beatScores(joined, beat) {
			if phase > 0 {
				// A beat that starts off the patterns' first rows is believed only if those rows are nearly empty.
				score -= phaseCost + 3*p.stressOnStarts(pace.patterns)
			}
			consider(counting{joined, true, beat, phase, bpm, prior + score - runningCost})
		}
	}
	return best
}

// partInThrees returns a counting, divided if its song goes into a shuffle with no change of speed. A composer does
// that with patterns of another length, in which a beat has three rows for every four, and the backbeat shows it.
func (p *pulse) partInThrees(c counting) []counting {
	if c.running || c.beat%4 != 0 {
		return []counting{c}
	}
	straight, threes := c, counting{beat: c.beat * 3 / 4, bpm: c.bpm * 4 / 3}
	byLength := map[int][]span{}
	for _, s := range c.spans {
		byLength[s.rows()] = append(byLength[s.rows()], s)
	}
	shuffles := map[int]bool{}
	for length, spans := range byLength {
		if len(spans) > 1 && length%(commonMeter*threes.beat) == 0 {
			gain := p.beatScores(spans, threes.beat)[0] - p.beatScores(spans, c.beat)[0]
			shuffles[length] = gain+tempoScore(threes.bpm, 0)-tempoScore(c.bpm, 0) > backbeatWorth
		}
	}
	straight.spans = nil
	for _, s := range c.spans {
		if shuffles[s.rows()] {
			threes.spans = append(threes.spans, s)
		} else {
			straight.spans = append(straight.spans, s)
		}
	}
	if len(straight.spans) == 0 || len(threes.spans) == 0 {
		return []counting{c}
	}
	return []counting{straight, threes}
}

// join returns the unbroken runs of some patterns. A short one that opens the song stands alone.
func join(patterns []span) []span {
	var joined []span
	joins := func(a, b span) bool { return a.to == b.from && (a.from > 0 || 2*a.rows() >= b.rows()) }
	for run := range series.Runs(patterns, joins) {
		joined = append(joined, span{run[0].from, run[len(run)-1].to})
	}
	return joined
}

// tempoScore is the log likelihood that a drummer counts at a tempo.
func tempoScore(bpm, mainBPM float64) float64 {
	octaves := math.Log2(bpm / 122)
	score := -2 * octaves * octaves
	// Much past 210 a drummer counts in halves, however strong the off-beats.
	score -= 8 * max(octaves-0.8, 0)
	if mainBPM > 0 {
		score -= 1.5 * math.Abs(math.Log2(bpm/mainBPM))
	}
	return score
}

// writtenScore favors the tempo that the composer typed, which a tracker counts in beats of 24 ticks.
// That says little where it is fast, as raising the tempo and the speed together is a way to get finer effects.
func (p *pace) writtenScore(beat int) float64 {
	const ticksInBeat, slowWorth, fastWorth = 24, 0.9, 0.3
	const usualRows, slowest = 4, 45
	switch written := math.Abs(float64(beat*p.ticks)/float64(p.rows)-ticksInBeat) < 1; {
	case !written || beat&(beat-1) != 0:
		return 0
	case beat == usualRows && p.bpm(beat) >= slowest && p.bpm(beat) < 100:
		// With the tracker's usual rows too, only a backbeat at twice the tempo outweighs it.
		return max(slowWorth, fastWorth-tempoScore(p.bpm(beat), 0))
	case p.bpm(beat) < 100:
		return slowWorth
	}
	return fastWorth
}

// divisionCost is how unusual it is to divide a beat into that many rows.
func divisionCost(beat int) float64 {
	switch {
	case beat%5 == 0 || beat%7 == 0 || beat == 9 || beat == 11:
		return 0.6
	case beat%3 == 0 || beat == 1:
		return 0.1
	}
	return 0
}

func (p *pace) shareDividedBy(beat int) float64 {
	rows := 0
	for _, s := range p.patterns {
		if s.rows()%beat == 0 || beat == 4 && oddEighths(s.rows(), beat) > 0 {
			rows += s.rows()
		}
	}
	return float64(rows) / float64(p.rows)
}

// stressOnStarts compares the patterns' first rows with their strongest, from 0 to 1.
func (p *pulse) stressOnStarts(patterns []span) float64 {
	var first, strongest float64
	for _, s := range patterns {
		first += p.stress[s.from]
		strongest += slices.Max(p.stress[s.from:s.to])
	}
	return first / max(strongest, tiny)
}

// What the music can say for a counting.
const (
	stressWorth   = 3
	backbeatWorth = 1.25
	mostEvidence  = stressWorth + backbeatWorth + 0.3
)

// beatScores rates each phase of a beat by whether it falls on the strongest rows and has the snare on every other.
func (p *pulse) beatScores(spans []span, beat int) []float64 {
	onBeats, _ := fold(p.stress, spans, beat)
	snares, allSnares := fold(p.snare, spans, 2*beat)
	var stresses []float64
	beats := 0
	for _, s := range spans {
		stresses = append(stresses, p.stress[s.from:s.to]...)
		beats += (s.rows() + beat - 1) / beat
	}
	slices.Sort(stresses)
	strongest := tiny
	for _, stress := range stresses[len(stresses)-beats:] {
		strongest += stress
	}
	scores := make([]float64, beat)
	for phase := range scores {
		// A few snares in a fill prove nothing.
		backbeat := (snares[phase+beat] - snares[phase]) / max(allSnares, float64(beats)/8)
		scores[phase] = stressWorth*onBeats[phase]/strongest + backbeatWorth*min(max(backbeat/0.6, 0), 1)
	}
	return scores
}
