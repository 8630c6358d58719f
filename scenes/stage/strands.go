package stage

import (
	"math"
	"sort"
	"time"

	"drumhero/game/judge"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/scenes/ui"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/timeline"
)

const (
	// numStrands is how many waves a song's channels are shared among, and strandTime how much of each is seen.
	numStrands = 12
	strandTime = 36 * time.Millisecond
)

// Program is a song made ready for the stages. One Show at a time may use it.
type Program struct {
	song  *song.Song
	level float32
	// channels holds the voices of each channel that has any, in order.
	channels [][]timeline.VoiceID
	// unplayed marks the voices of the notes that the player has not hit.
	unplayed []bool
	sections []time.Duration
}

// Prepare readies a song for the stages. It is slow, and any goroutine may call it.
func Prepare(s *song.Song) *Program {
	p := &Program{
		song: s, level: s.Bank.Level(), unplayed: make([]bool, len(s.Seq.Voices)), sections: findSections(s.Grid()),
	}
	var all [][]timeline.VoiceID
	for id, v := range s.Seq.Voices {
		for len(all) <= v.Channel {
			all = append(all, nil)
		}
		all[v.Channel] = append(all[v.Channel], timeline.VoiceID(id))
	}
	for _, voices := range all {
		if voices != nil {
			p.channels = append(p.channels, voices)
		}
	}
	return p
}

// Follow leaves out of the waves the notes that a player has not played, as they are not heard.
func (p *Program) Follow(v *round.View) {
	for _, n := range v.Notes {
		for _, piece := range n.Pieces {
			p.unplayed[piece.Voice] = n.Grade == judge.Pending || n.Grade == judge.Miss
		}
	}
}

// A strand is the wave of one channel, or of a few in a song that has many.
type strand struct {
	wave  [textureWidth]float32
	color ui.Color
	level float32
}

// follow reads a strand's channels at a place in the song, dt seconds after the last. With no program it falls still.
func (s *strand) follow(p *Program, index int, place time.Duration, dt, inertia float32) {
	var sum [textureWidth]float32
	var loudest float32
	color := s.color
	for channel := index; p != nil && channel < len(p.channels); channel += numStrands {
		id, ok := p.voiceAt(channel, place)
		if !ok {
			continue
		}
		var peak float32
		for i, v := range p.wave(id, place) {
			sum[i] += v
			peak = max(peak, v, -v)
		}
		if peak > loudest {
			loudest, color = peak, p.color(id)
		}
	}
	// Quiet voices are drawn larger than life, or the bass would be all there is to see.
	size := float32(math.Sqrt(float64(unit(loudest * 4))))
	for i, v := range sum {
		s.wave[i] = follow(s.wave[i], v*size/max(loudest, 1e-4), dt, inertia, inertia)
	}
	s.level = follow(s.level, size, dt, inertia, 0.3)
	s.color = s.color.Mix(color, follow(0, 1, dt, 0.05, 0))
}

func (p *Program) voiceAt(channel int, place time.Duration) (timeline.VoiceID, bool) {
	seq, voices := p.song.Seq, p.channels[channel]
	begun := sort.Search(len(voices), func(i int) bool { return seq.Times[seq.Voices[voices[i]].Start] > place })
	if begun == 0 {
		return 0, false
	}
	id := voices[begun-1]
	return id, place < seq.Times[seq.Voices[id].End] && !p.unplayed[id]
}

// wave reads a voice's sample around a place in the song.
func (p *Program) wave(id timeline.VoiceID, place time.Duration) [textureWidth]float32 {
	seq := p.song.Seq
	v := &seq.Voices[id]
	frame, index := seq.FrameAt(v, place)
	control := v.Controls[index]
	step := float64(control.Rate) * strandTime.Seconds() / textureWidth
	gain := (control.Left + control.Right) / 2 * p.level
	var points [2 * textureWidth]float32
	var smooth, smoother float32
	for i := range points {
		// Rounding off the corners leaves a line that the eye can follow.
		smooth += (p.song.Bank.Peek(v.Sound, frame+float64(i)*step)*gain - smooth) * 0.45
		smoother += (smooth - smoother) * 0.45
		points[i] = smoother
	}
	return steadied(&points)
}

// color is a drum's own, and for any other instrument a cool one that is far from its neighbors'.
func (p *Program) color(id timeline.VoiceID) ui.Color {
	if role := p.song.Role(id); role != drums.Melodic {
		return ui.RoleColor(role)
	}
	hues := [...]uint32{0x19e3b1, 0x22b8ff, 0x4f6bff, 0x9b5cff, 0xf055e0}
	_, turn := math.Modf(float64(p.song.Seq.Voices[id].Sound.Instrument) * math.Phi)
	hue, between := math.Modf(turn * float64(len(hues)-1))
	return ui.RGB(hues[int(hue)]).Mix(ui.RGB(hues[int(hue)+1]), float32(between))
}
