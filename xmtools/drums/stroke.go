package drums

import (
	"iter"
	"math"
	"sort"
	"time"

	"drumhero/xmtools/timeline"
)

// Strengths says how hard each drum is struck, by Role: 0 if it is not, and 1 for its hardest stroke in the loop.
type Strengths [NumRoles]float32

// Slice is a part of a drum loop's sample. It lasts until the next slice.
type Slice struct {
	// Frame is where the slice starts in the sample, just before the attack.
	Frame int32
	// Drums are struck at its start. A slice that is no piece of a kit holds Perc alone.
	Drums Strengths
}

// Stroke is one slice as a voice plays it.
type Stroke struct {
	// From and To count from the voice's start, at full speed. To is zero for the last stroke,
	// which lasts to the voice's end.
	From, To time.Duration
	Drums    Strengths
}

const (
	// A tracker starts a sample only at multiples of 256 frames, so a voice that is meant to begin with
	// a slice may begin up to earliestStart before it, or up to latestStart after it.
	earliestStart = 35 * time.Millisecond
	latestStart   = 25 * time.Millisecond
	// shortestStroke is the least of a slice that must be played for it to be heard as a stroke.
	shortestStroke = 25 * time.Millisecond
	// A sample's loop of fewer frames than shortestLoop is heard as a tone, and repeats no stroke.
	shortestLoop = 512
)

// Strokes returns the slices that one of a Loop's voices plays, in order and end to end. It follows
// the voice's offset and pitch, and the sample's own loop. Only a lead-in before the first belongs to none.
func (s *Sound) Strokes(song *timeline.Song, id timeline.VoiceID) []Stroke {
	voice := &song.Voices[id]
	length := song.Times[voice.End] - song.Times[voice.Start]
	sample := song.Sample(s.ID)
	loop := sample.Loop
	if sample.Sustain.On() {
		// Once it is released, the rest of the sample is left as the tail of the last stroke.
		loop, length = sample.Sustain, song.Times[voice.Released]-song.Times[voice.Start]
	}
	first := float64(voice.Offset) - float64(voice.Controls[0].Rate)*latestStart.Seconds()
	head := playhead{song: song, voice: voice, frame: float64(voice.Offset)}
	var strokes []Stroke
	for frame, slice := range unrolled(s.Slices, loop, first) {
		from := head.timeAt(frame)
		if from <= earliestStart && len(strokes) == 0 {
			from = 0
		}
		if from > 0 && from > length-shortestStroke {
			break
		}
		if len(strokes) > 0 {
			last := &strokes[len(strokes)-1]
			if from < last.From+shortestStroke {
				continue
			}
			last.To = from
		}
		strokes = append(strokes, Stroke{From: from, Drums: slice.Drums})
	}
	return strokes
}

// unrolled yields the slices from a frame on, each with its frame counted on through the passes of a loop.
// A ping-pong loop has no strokes on its way back.
func unrolled(all []Slice, loop timeline.Loop, first float64) iter.Seq2[float64, Slice] {
	from := func(frame float64) int {
		return sort.Search(len(all), func(i int) bool { return float64(all[i].Frame) >= frame })
	}
	var repeated []Slice
	period := float64(loop.End - loop.Start)
	if loop.On() {
		all = all[:from(float64(loop.End))]
	}
	if period >= shortestLoop {
		// A loop that starts on an attack starts a little after that attack's slice.
		repeated = all[from(float64(loop.Start)-period/128):]
	}
	if loop.PingPong {
		period *= 2
	}
	return func(yield func(float64, Slice) bool) {
		pass := all[from(first):]
		for passed := 0.0; ; passed += period {
			for _, slice := range pass {
				if !yield(passed+float64(slice.Frame), slice) {
					return
				}
			}
			if len(repeated) == 0 {
				return
			}
			pass = repeated
		}
	}
}

// playhead follows a voice forwards through its sample, one control at a time.
type playhead struct {
	song  *timeline.Song
	voice *timeline.Voice
	// The voice has reached frame when its control with this index begins.
	control int
	frame   float64
}

// timeAt returns how long after its start the voice reaches a frame. Frames must be asked for in order.
func (p *playhead) timeAt(frame float64) time.Duration {
	controls, times := p.voice.Controls, p.song.Times[p.voice.Start:]
	for ; p.control+1 < len(controls); p.control++ {
		now, next := controls[p.control], controls[p.control+1]
		reached := p.frame + float64(now.Rate)*(times[next.After]-times[now.After]).Seconds()
		if reached > frame {
			break
		}
		p.frame = reached
	}
	now := controls[p.control]
	seconds := math.Min((frame-p.frame)/float64(now.Rate), timeline.MaxDuration.Seconds())
	return times[now.After] - times[0] + time.Duration(seconds*float64(time.Second))
}
