package xm

import (
	"drumhero/internal/turn"
	"drumhero/xmtools/internal/raw"
)

// The bits of an XM sample's flags. Stereo is ModPlug Tracker's addition.
const (
	sampleForward  = 0x01
	samplePingPong = 0x02
	sampleSixteen  = 0x10
	sampleStereo   = 0x20
)

// ModPlug Tracker's ADPCM is a table of steps, and then four bits a frame that choose one.
const (
	adpcmMark      = 0xAD
	adpcmTableSize = 16
)

// storedSample says how a file holds a sample's PCM.
type storedSample struct {
	*Sample
	size          int // in bytes, once unpacked
	stereo, adpcm bool
}

func readSampleHeader(header block, s *Sample) storedSample {
	flags := header.U8(14)
	*s = Sample{
		Name:      header.Name(18, 22),
		EightBit:  flags&sampleSixteen == 0,
		Volume:    min(header.U8(12), 64),
		Finetune:  int8(header.U8(13)),
		Pan:       header.U8(15),
		Transpose: int8(header.U8(16)),
	}
	stored := storedSample{Sample: s, size: header.Size(0), stereo: flags&sampleStereo != 0}
	stored.adpcm = header.U8(17) == adpcmMark && s.EightBit && !stored.stereo
	frame := s.frameSize()
	if stored.stereo {
		frame *= 2
	}
	s.LoopStart = header.Size(4) / frame
	s.LoopEnd = s.LoopStart + header.Size(8)/frame
	switch {
	case flags&samplePingPong != 0:
		s.Loop = PingPong
	case flags&sampleForward != 0:
		s.Loop = Forward
	}
	return stored
}

// samples reads the PCM of every sample that is waiting.
func (r *xmReader) samples() {
	for _, s := range r.waiting {
		turn.Give()
		if r.rest.Has(4, "OggS") {
			r.refuse(errOgg)
			return
		}
		switch {
		case s.adpcm:
			if r.room -= min(s.size/2, len(r.rest)); r.room < 0 {
				r.refuse(raw.ErrTooLarge)
				return
			}
			s.PCM = decodeADPCM(&r.rest, s.size)
		case s.stereo:
			data := r.rest.Take(s.size)
			side := s.size / 2 / s.frameSize() * s.frameSize()
			s.Left = decodeDeltas(data.Take(side), s.EightBit)
			s.Right = decodeDeltas(data.Take(side), s.EightBit)
			s.Right = append(s.Right, s.Left[len(s.Right):]...) // The file may end within the second side.
			s.PCM = raw.Mean(s.Left, s.Right)
			s.EightBit = false
		default:
			s.PCM = decodeDeltas(r.rest.Take(s.size), s.EightBit)
		}
		s.fitLoop()
	}
	r.waiting = r.waiting[:0]
}

func (s *Sample) frameSize() int {
	if s.EightBit {
		return 1
	}
	return 2
}

// fitLoop holds the loop within the PCM, and drops it if nothing is left.
func (s *Sample) fitLoop() {
	s.LoopEnd = min(s.LoopEnd, len(s.PCM))
	if s.Loop == NoLoop || s.LoopStart >= s.LoopEnd {
		s.Loop, s.LoopStart, s.LoopEnd = NoLoop, 0, 0
	}
}

// newPCM returns nil for no frames, so that all empty samples are equal.
func newPCM(frames int) []int16 {
	if frames == 0 {
		return nil
	}
	return make([]int16, frames)
}

func decodeDeltas(data []byte, eightBit bool) []int16 {
	var level int16
	if eightBit {
		pcm := newPCM(len(data))[:len(data)]
		for i, delta := range data {
			level += int16(delta) << 8
			pcm[i] = level
		}
		return pcm
	}
	pcm := newPCM(len(data) / 2)
	for i := range pcm {
		level += int16(data[2*i]) | int16(data[2*i+1])<<8
		pcm[i] = level
	}
	return pcm
}

func decodeADPCM(from *block, frames int) []int16 {
	steps := from.Take(adpcmTableSize)
	data := from.Take((frames + 1) / 2)
	pcm := newPCM(min(frames, 2*len(data)))
	var level int16
	for i := range pcm {
		level += int16(steps[data[i/2]>>(i%2*4)&0xF]) << 8
		pcm[i] = level
	}
	return pcm
}
