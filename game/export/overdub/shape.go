package overdub

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"time"

	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

// A shape is a voice with its slides, envelopes and cut recorded into a sample, which
// leaves a cell's one effect free for the note delay. Its volume and pan are left out.
type shape struct {
	name  string
	frame []float32
	tuning
	// peak is the frames' greatest size, and loudest the greatest gain that they are played at.
	peak, loudest float32
}

// A layer is a shape at a place. A stereo voice, or one that moves across the stereo field, has one for each side.
type layer struct {
	*shape
	pan  uint8
	gain float32
}

// A tuning is a pitch that a sample can have at C-4.
type tuning struct {
	transpose, finetune int8
	rate                float64
}

type shapeKey struct {
	pcm           *int16
	loop, sustain timeline.Loop
	offset        int32
	from, to      time.Duration
	recut         bool
	// controls holds their times, pitches and gains, and then the time of the cut.
	controls string
}

// A sampler records shapes for one module.
type sampler struct {
	tunings []tuning
	// linearPan reports that the module's two sides' gains add up to 1, and not their squares.
	linearPan bool
	layers    map[mix.Sound][]layer
	shapes    map[shapeKey]*shape
}

// newSampler asks the XM player how the module tunes and pans a sample.
func newSampler(m *xm.Module) *sampler {
	// These are 4 kHz and 84 kHz.
	const lowest, highest, finetuneStep = -12, 40, 8
	s := &sampler{layers: map[mix.Sound][]layer{}, shapes: map[shapeKey]*shape{}}
	probe := *m
	probe.Instruments = []xm.Instrument{{Samples: []xm.Sample{{PCM: []int16{0}, Volume: xm.FullVolume, Pan: xm.MiddlePan}}}}
	sample := &probe.Instruments[0].Samples[0]
	for fine := lowest * 128; fine < highest*128; fine += finetuneStep {
		sample.Transpose, sample.Finetune = int8(fine>>7), int8(fine&127)
		c := opening(&probe, 0, xm.C4)
		s.tunings = append(s.tunings, tuning{sample.Transpose, sample.Finetune, float64(c.Rate)})
		s.linearPan = c.Left == 0.5
	}
	return s
}

// tuningFor returns the nearest to a rate, which for a plain note is that very rate.
func (s *sampler) tuningFor(rate float64) tuning {
	return slices.MinFunc(s.tunings, func(a, b tuning) int {
		return cmp.Compare(math.Abs(a.rate-rate), math.Abs(b.rate-rate))
	})
}

// place returns the gain and pan that give a control's two sides.
func (s *sampler) place(c timeline.Control) (gain, pan float32) {
	if s.linearPan {
		return c.Left + c.Right, 2 * xm.MiddlePan * c.Right / (c.Left + c.Right)
	}
	power := c.Left*c.Left + c.Right*c.Right
	return float32(math.Sqrt(float64(power))), 2 * xm.MiddlePan * c.Right * c.Right / power
}

// layersOf returns what plays a Written or Uncut sound.
func (s *sampler) layersOf(sound mix.Sound) []layer {
	if layers, known := s.layers[sound]; known {
		return layers
	}
	const samePan = 4
	low, high := float32(2*xm.MiddlePan), float32(0)
	voice := &sound.Bank.Song().Voices[sound.Voice]
	for _, c := range voice.Controls {
		if gain, pan := s.place(c); gain > 0 {
			low, high = min(low, pan), max(high, pan)
		}
	}
	var layers []layer
	if high-low <= samePan && sound.Bank.Song().Sample(voice.Sound).Right == nil {
		both := func(c timeline.Control) float32 { gain, _ := s.place(c); return gain }
		layers = []layer{s.layer(sound, uint8(min((low+high+1)/2, math.MaxUint8)), both)}
	} else {
		layers = []layer{
			s.layer(sound, 0, func(c timeline.Control) float32 { return c.Left }),
			s.layer(sound, math.MaxUint8, func(c timeline.Control) float32 { return c.Right }),
		}
	}
	s.layers[sound] = layers
	return layers
}

// layer finds or records a sound's shape. The song's global volume is taken out of it, as the new module applies its own.
func (s *sampler) layer(sound mix.Sound, pan uint8, gainOf func(timeline.Control) float32) layer {
	const gainSteps, timeStep = 256, float64(100 * time.Microsecond)
	song, speed := sound.Bank.Song(), cmp.Or(sound.Speed, 1)
	v := song.Voices[sound.Voice]
	dry := func(c timeline.Control) float32 { return gainOf(c) / globalAt(song, v.Start+c.After) }
	loudest := slices.MaxFunc(v.Controls, func(a, b timeline.Control) int { return cmp.Compare(dry(a), dry(b)) })
	top := max(dry(loudest), 1e-9)
	var key []byte
	note := func(tick timeline.Tick, setting timeline.Setting) {
		key = binary.AppendUvarint(key, uint64(math.Round(float64(song.Times[tick]-song.Times[v.Start])/speed/timeStep)))
		for _, value := range setting {
			key = binary.LittleEndian.AppendUint64(key, value)
		}
	}
	var controls []timeline.Control
	for _, c := range v.Controls {
		c.Left, c.Right = float32(math.Round(float64(dry(c)/top*gainSteps)))/gainSteps, 0
		c.Rate *= float32(math.Exp2(float64(sound.Transpose) / 12))
		if n := len(controls); n == 0 || c.Setting() != controls[n-1].Setting() {
			controls = append(controls, c)
			note(v.Start+c.After, c.Setting())
		}
	}
	sample := *song.Sample(v.Sound)
	switch {
	case sample.Right != nil && pan == 0:
		sample.PCM = sample.Left
	case sample.Right != nil:
		sample.PCM = sample.Right
	}
	sample.Left, sample.Right = nil, nil
	if sample.Sustain.On() {
		note(v.Released, timeline.Setting{})
	}
	runsOut := sound.Kind == mix.Uncut || v.Cut > v.End && speed <= 1 && sound.Transpose >= 0
	if !runsOut || sample.Looped() {
		note(v.Cut, timeline.Setting{})
	}
	id := shapeKey{&sample.PCM[0], sample.Loop, sample.Sustain, v.Offset, sound.From, sound.To, sound.Recut, string(key)}
	if s.shapes[id] == nil {
		v.Controls = controls
		s.shapes[id] = s.record(sound, v, sample)
	}
	return layer{s.shapes[id], pan, top * globalAt(song, v.Start)}
}

// record plays a voice with the game's own mixer, at its own rate, so that a plain note's frames are copied exactly.
func (s *sampler) record(sound mix.Sound, v timeline.Voice, sample timeline.Sample) *shape {
	const silent = 1.0 / (1 << 14)
	song := *sound.Bank.Song()
	highest := slices.MaxFunc(v.Controls, func(a, b timeline.Control) int { return cmp.Compare(a.Rate, b.Rate) })
	name := cmp.Or(sample.Name, song.Instruments[v.Sound.Instrument].Name)
	sh := &shape{name: name, tuning: s.tuningFor(float64(highest.Rate))}
	rate := mix.Rate(math.Round(sh.rate))
	for i, c := range v.Controls {
		v.Controls[i].Rate = float32(float64(c.Rate) * float64(rate) / sh.rate)
	}
	v.Sound = timeline.SoundID{}
	song.Instruments, song.Voices = []timeline.Instrument{{Samples: []timeline.Sample{sample}}}, []timeline.Voice{v}
	alone := sound
	alone.Bank, alone.Voice, alone.Transpose = mix.NewBank(&song), 0, 0 // The controls are already transposed.
	stream := alone.Stream(rate)
	var block [2048]float32
	heard := 0
	for n := len(block) / 2; n == len(block)/2 && len(sh.frame) < xm.MaxFileSize/2; {
		n = int(stream.Render(block[:]))
		for i := range n {
			sh.frame = append(sh.frame, block[2*i])
			if size := max(block[2*i], -block[2*i]); size > silent {
				sh.peak, heard = max(sh.peak, size), len(sh.frame)
			}
		}
	}
	sh.frame = sh.frame[:heard]
	return sh
}

// scale is the gain at which the shape's sample is stored. It is the gain of the loudest stroke, so that all 64 steps
// of the volume column are of use, unless that would clip.
func (sh *shape) scale() float32 { return min(sh.loudest, 1/sh.peak) }

func (sh *shape) frames(d time.Duration) int { return int(math.Round(d.Seconds() * sh.rate)) }

func (sh *shape) duration() time.Duration {
	return time.Duration(float64(len(sh.frame)) / sh.rate * float64(time.Second))
}
