package mix

import (
	"slices"
	"sort"

	"drumhero/xmtools/timeline"
)

// Passage is a stretch of a song, ready to play once.
//
// Notes held across its start fade in over its first 2 ms, and those held across its end
// fade out just after it, so passages that are placed end to end join without a click.
type Passage struct {
	bank               *Bank
	pitched, unpitched pace
	// from, to and now count from the song's start.
	from, to, now Frame
	tail          Frame
	// opening, added to the first frames, turns the notes held across from into their fade-in.
	opening []float32
	// cues have yet to start, in order. Due is the frame of the first of them, or of a slicer's next slice.
	cues []cue
	due  Frame
	// voices are sounding, oldest first, and slicers are the drum loops under way.
	voices  []voice
	slicers []slicer
}

// cue is a voice to be played.
type cue struct {
	id        timeline.VoiceID
	treatment Treatment
}

// Passage seeks to a cut and makes every allocation that playing it needs.
// Its first frame is the song's frame rate.Frames(cut.From, cut.Speed).
func (b *Bank) Passage(cut Cut, rate Rate) *Passage {
	song := b.song
	p := &Passage{
		bank:      b,
		pitched:   b.pace(rate, cut.Speed, cut.Transpose),
		unpitched: b.pace(rate, cut.Speed, 0),
		// Ticks that are shorter than a fade leave as many voices again dying.
		voices:  make([]voice, 0, 2*b.polyphony()+8),
		slicers: make([]slicer, 0, b.polyphony()),
	}
	p.from = rate.Frames(cut.From, p.pitched.speed)
	p.to = max(rate.Frames(cut.To, p.pitched.speed), p.from)
	p.now, p.tail = p.from, max(p.pitched.seam(), p.pitched.fall)
	if cut.To >= song.Duration() {
		p.tail = rate.Frames(SongTail, 1)
	}
	if p.to > p.from {
		p.gather(cut)
		p.open()
	}
	p.due = p.nextStart()
	return p
}

// gather lists what starts within the passage, and brings what is already sounding up to its start.
func (p *Passage) gather(cut Cut) {
	song := p.bank.song
	firstFrom := func(f Frame) int {
		return sort.Search(len(song.Voices), func(i int) bool { return p.frame(song.Voices[i].Start) >= f })
	}
	first, last, tick := firstFrom(p.from), firstFrom(p.to), song.TickAt(cut.From)
	p.cues = make([]cue, 0, last-first)
	for id := range timeline.VoiceID(last) {
		earlier := int(id) < first
		if earlier && song.Voices[id].Cut <= tick {
			continue
		}
		treatment := Pitched
		if cut.Treatment != nil {
			treatment = cut.Treatment(id)
		}
		if treatment == Recut && p.pitched.speed == 1 {
			treatment = Unpitched
		}
		switch c := (cue{id, treatment}); {
		case treatment == Omitted:
		case !earlier:
			p.cues = append(p.cues, c)
		case treatment == Recut:
			p.enterLoop(newSlicer(&song.Voices[id]))
		default:
			p.enter(p.cuedVoice(c))
		}
	}
}

// open works out the opening, by playing copies of the voices that are already sounding.
func (p *Passage) open() {
	p.opening = make([]float32, 2*p.pitched.seam())
	for _, v := range p.voices {
		v.add(p.opening, 1)
	}
	excess := fader{from: -1, length: framesIn(p.opening), done: 1}
	excess.scale(p.opening)
}

// Tail returns how long the passage goes on fading after Frames: a few milliseconds, or SongTail at the song's end.
func (p *Passage) Tail() Frame { return p.tail }

// Frames returns the passage's length, without its tail.
func (p *Passage) Frames() Frame { return p.to - p.from }

func (p *Passage) frame(t timeline.Tick) Frame { return p.pitched.frame(p.bank.song, t) }

func (p *Passage) cuedVoice(c cue) voice {
	if c.treatment == Pitched {
		return p.bank.writtenVoice(c.id, p.pitched)
	}
	return p.bank.writtenVoice(c.id, p.unpitched)
}

// enter admits a voice that began before the passage.
func (p *Passage) enter(v voice) {
	v.seek(p.from)
	if !v.over && v.cut > p.from {
		p.admit(v)
	}
}

// enterLoop takes up a drum loop that began before the passage.
func (p *Passage) enterLoop(s slicer) {
	for !s.done() && p.frame(s.end(p.bank.song)) <= p.from {
		s.skip(p.bank.song)
	}
	if !s.done() && p.frame(s.tick) < p.from {
		p.enter(s.next(p.bank, p.unpitched))
	}
	if !s.done() {
		p.slicers = append(p.slicers, s)
	}
}

func (p *Passage) admit(v voice) {
	v.cutBy(p.to, v.seam())
	p.voices = append(p.voices, v)
}

// nextStart returns the frame on which something starts next.
func (p *Passage) nextStart() Frame {
	if start := p.frame(p.nextTick()); start < p.to {
		return start
	}
	return forever
}

func (p *Passage) nextTick() timeline.Tick {
	tick := never
	if len(p.cues) > 0 {
		tick = p.bank.song.Voices[p.cues[0].id].Start
	}
	for i := range p.slicers {
		tick = min(tick, p.slicers[i].tick)
	}
	return tick
}

// startNext starts everything on the next tick that has anything.
func (p *Passage) startNext() {
	tick := p.nextTick()
	for ; len(p.cues) > 0 && p.bank.song.Voices[p.cues[0].id].Start == tick; p.cues = p.cues[1:] {
		if c := p.cues[0]; c.treatment == Recut {
			p.slicers = append(p.slicers, newSlicer(&p.bank.song.Voices[c.id]))
		} else {
			p.admit(p.cuedVoice(c))
		}
	}
	for i := range p.slicers {
		if s := &p.slicers[i]; s.tick == tick {
			p.admit(s.next(p.bank, p.unpitched))
		}
	}
	p.slicers = slices.DeleteFunc(p.slicers, func(s slicer) bool { return s.done() })
	p.due = p.nextStart()
}

// add mixes into out at a volume and returns the number of frames before the passage was over.
func (p *Passage) add(out []float32, volume float32) Frame {
	first := p.now
	end := min(first+framesIn(out), p.to+p.tail)
	opening := min(len(p.opening), len(out)&^1)
	for i, v := range p.opening[:opening] {
		out[i] += v * volume
	}
	p.opening = p.opening[opening:]
	for p.now < end {
		for p.due <= p.now {
			p.startNext()
		}
		until := min(end, p.due)
		run := out[2*(p.now-first) : 2*(until-first)]
		kept := 0
		for i := range p.voices {
			v := &p.voices[i]
			if v.add(run, volume); v.over {
				continue
			}
			if kept != i {
				p.voices[kept] = *v
			}
			kept++
		}
		p.voices, p.now = p.voices[:kept], until
	}
	return p.now - first
}
