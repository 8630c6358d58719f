package round

import (
	"cmp"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
)

// padKeys lets pads play an instrument in a jam: each has one of the keys that the part uses most.
type padKeys struct {
	keys [chart.NumLanes]uint8
	// length is how long a stroke on a MIDI pad, which cannot be held, lasts.
	length time.Duration
}

// padsDown holds each pad's sounding key, or zero, and the run-on time at which it ends.
type padsDown [chart.NumLanes]struct {
	key   uint8
	until time.Duration
}

func newPadKeys(c *chart.Chart) *padKeys {
	const shortest, longest = 200 * time.Millisecond, 1500 * time.Millisecond
	var uses [chart.NumKeys]int
	keys, lengths := []uint8{}, []time.Duration{}
	for _, n := range c.Notes {
		uses[n.Key]++
		if uses[n.Key] == 1 {
			keys = append(keys, n.Key)
		}
		lengths = append(lengths, n.Length)
	}
	if len(keys) == 0 {
		return nil
	}
	slices.SortStableFunc(keys, func(a, b uint8) int { return cmp.Compare(uses[b], uses[a]) })
	keys = keys[:min(len(keys), 1+len(chart.LeftToRight))]
	slices.Sort(keys)
	slices.Sort(lengths)
	p := &padKeys{length: min(max(lengths[len(lengths)/2], shortest), longest)}
	// The keys climb from the kick and then from left to right, and too few go on in the octaves above.
	for i, lane := range append([]chart.Lane{chart.Kick}, chart.LeftToRight[:]...) {
		p.keys[lane] = uint8(min(int(keys[i%len(keys)])+12*(i/len(keys)), chart.NumKeys-1))
	}
	return p
}

// playPad turns a pad's gesture into a key's, which follows the backing's transposition.
// The caller holds the performance's lock.
func (r *Round) playPad(tr *transport, p *player, in kit.Input, t time.Duration) {
	if in.Lane >= chart.NumLanes || in.Doubt != kit.None {
		return
	}
	held := in.Source != kit.MIDI
	if in.Action == kit.Press || in.Action == kit.Release && held {
		r.liftPad(tr, p, in.Lane, in.At, t)
	}
	if in.Action != kit.Press {
		return
	}
	effects, _ := tr.effects.at(t)
	in.Key = uint8(min(max(int(p.pads.keys[in.Lane])+effects.Transpose, 1), chart.NumKeys-1))
	down := &p.performance.padsDown[in.Lane]
	down.key, down.until = in.Key, t+p.pads.length
	if held {
		down.until = never
	}
	r.play(tr, p, in, t)
}

func (r *Round) liftPad(tr *transport, p *player, lane chart.Lane, now time.Time, t time.Duration) {
	down := &p.performance.padsDown[lane]
	if down.key != 0 {
		release := kit.Gesture{Action: kit.Release, Lane: lane, Key: down.key}
		down.key = 0
		r.play(tr, p, kit.Input{Gesture: release, At: now}, t)
	}
}

// liftPads ends the strokes that have lasted long enough. The caller holds the performance's lock.
func (r *Round) liftPads(tr *transport, p *player, now time.Time, t time.Duration) {
	for lane := range chart.NumLanes {
		if t >= p.performance.padsDown[lane].until {
			r.liftPad(tr, p, lane, now, t)
		}
	}
}
