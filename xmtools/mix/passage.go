package mix

import (
	"cmp"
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
	// cues have yet to start, in order. Due is the frame of the first of them.
	cues []cue
	due  Frame
	// voices are sounding, oldest first.
	voices []voice
}

// cue is a voice, or a piece of one, to be played from a frame on.
type cue struct {
	timeline.Piece
	at        Frame
	treatment Treatment
}

// Passage seeks to a selection and makes every allocation that playing it needs.
// Its first frame is the song's frame rate.Frames(selection.From, selection.Speed).
func (b *Bank) Passage(selection Selection, rate Rate) *Passage {
	song := b.song
	p := &Passage{
		bank:      b,
		pitched:   b.pace(rate, selection.Speed, selection.Transpose),
		unpitched: b.pace(rate, selection.Speed, 0),
		// Ticks that are shorter than a fade leave as many voices again dying, and a piece starts as two.
		voices: make([]voice, 0, 3*b.polyphony()+8),
	}
	p.from = rate.Frames(selection.From, p.pitched.speed)
	p.to = max(rate.Frames(selection.To, p.pitched.speed), p.from)
	p.now, p.tail = p.from, max(p.pitched.seam(), p.pitched.fall)
	if selection.To >= song.Duration() {
		p.tail = rate.Frames(SongTail, 1)
	}
	if p.to > p.from {
		p.gather(selection)
		p.open()
	}
	p.due = p.nextStart()
	return p
}

// gather lists what starts within the passage, and brings what is already sounding up to its start.
func (p *Passage) gather(selection Selection) {
	song := p.bank.song
	firstFrom := func(f Frame) int {
		return sort.Search(len(song.Voices), func(i int) bool { return p.frame(song.Voices[i].Start) >= f })
	}
	first, last, tick := firstFrom(p.from), firstFrom(p.to), song.TickAt(selection.From)
	p.cues = make([]cue, 0, last-first)
	for id := range timeline.VoiceID(last) {
		earlier := int(id) < first
		if earlier && song.Voices[id].Cut <= tick {
			continue
		}
		treatment := Pitched
		if selection.Treatment != nil {
			treatment = selection.Treatment(id)
		}
		if treatment == Recut && p.pitched.speed == 1 {
			treatment = Unpitched
		}
		pieces, inPieces := selection.Pieces[id]
		if !inPieces {
			pieces = []timeline.Piece{{Voice: id}}
		}
		switch treatment {
		case Omitted:
		case Recut:
			onsets := p.bank.onsetsOf(id, selection)
			for _, piece := range pieces {
				for slice := range piece.Split(onsets) {
					p.take(slice, Recut)
				}
			}
		default:
			for _, piece := range pieces {
				p.take(piece, treatment)
			}
		}
	}
	if len(selection.Pieces) > 0 || p.pitched.speed != 1 {
		slices.SortStableFunc(p.cues, func(a, b cue) int { return cmp.Compare(a.at, b.at) })
	}
}

// take cues a piece or, if it began before the passage, starts it.
func (p *Passage) take(piece timeline.Piece, treatment Treatment) {
	c := cue{piece, p.pitched.rate.Frames(p.bank.song.StartOf(piece), p.pitched.speed), treatment}
	switch {
	case c.at < p.from:
		p.start(c)
	case c.at < p.to:
		p.cues = append(p.cues, c)
	}
}

// start begins a cue that is due, or overdue.
func (p *Passage) start(c cue) {
	pace := p.unpitched
	if c.treatment == Pitched {
		pace = p.pitched
	}
	if c.treatment == Recut {
		p.enter(p.bank.sliceVoice(c.Piece, pace))
		return
	}
	v := p.bank.writtenVoice(c.Voice, pace)
	if c.From > 0 {
		// The piece fades in by cancelling just what the piece before it plays as it fades out.
		v.seek(c.at)
		if v.over || v.cut <= c.at {
			return
		}
		overlap := v
		overlap.cutBy(c.at, v.seam())
		overlap.from, overlap.to = v.from.times(-1), v.to.times(-1)
		p.enter(overlap)
	}
	v.keepTo(0, c.To)
	p.enter(v)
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

// enter admits a voice, unless it was cut before the passage began.
func (p *Passage) enter(v voice) {
	if v.now < p.from {
		v.seek(p.from)
		if v.over || v.cut <= p.from {
			return
		}
	}
	p.admit(v)
}

func (p *Passage) admit(v voice) {
	v.cutBy(p.to, v.seam())
	p.voices = append(p.voices, v)
}

// nextStart returns the frame on which something starts next.
func (p *Passage) nextStart() Frame {
	if len(p.cues) == 0 {
		return forever
	}
	return p.cues[0].at
}

// startNext starts everything that is due on the next frame that has anything.
func (p *Passage) startNext() {
	for ; len(p.cues) > 0 && p.cues[0].at == p.due; p.cues = p.cues[1:] {
		p.start(p.cues[0])
	}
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
			v.add(run, volume)
			if v.over {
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
