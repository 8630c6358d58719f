package it

import (
	"cmp"

	"drumhero/xmtools/internal/raw"
)

// The bits of an IT sample's flags.
const (
	samplePresent = 1 << iota
	sampleSixteen
	sampleStereo
	sampleCompressed
	sampleLooped
	sampleSustained
	samplePingPong
	sampleSustainPingPong
)

// The bits of an IT sample's conversion byte. All but the first two are other trackers' additions.
const (
	convertSigned   = 0x01
	convertDeltas   = 0x04
	convertAdLib    = 0x40
	convertExternal = 0x80
	convertADPCM    = 0xFF
)

const (
	itSampleHeaderSize = 80
	usualRate          = 8363
	adLibRemark        = "The song's AdLib instruments are silent."
)

// storage says how a file holds a sample's PCM. The sides of a stereo sample lie one after the other.
type storage struct {
	frames                    int
	sixteen, stereo, unsigned bool
	compressed, deltas, adpcm bool
}

// readITSample returns the place in the file after the sample's header and PCM.
func (r *reader) readITSample(pointer int, s *Sample) (end int) {
	const panUsed, firstWithStereo = 0x80, 0x214
	header := r.at(pointer).Part(0, itSampleHeaderSize)
	*s = Sample{
		GlobalVolume: min(int(header.U8(0x11)), FullVolume),
		Volume:       min(int(header.U8(0x13)), FullVolume),
		Pan:          Unset,
		Rate:         max(cmp.Or(header.Size(0x3C), usualRate), 256),
		Vibrato: Vibrato{
			Speed: header.U8(0x4C), Depth: header.U8(0x4D) & 0x7F, Sweep: header.U8(0x4E), Wave: header.U8(0x4F) & 3,
		},
	}
	s.Name, s.FileName = header.Name(0x14, 26), header.Name(4, 12)
	if pan := header.U8(0x2F); pan&panUsed != 0 {
		s.Pan = min(4*int(pan&^panUsed), RightPan)
	}
	flags, convert, data := header.U8(0x12), header.U8(0x2E), r.at(header.Size(0x48))
	switch {
	case flags&samplePresent == 0 || len(data) == 0:
		return 0
	case convert == convertAdLib:
		r.remark(adLibRemark)
		return 0
	case convert != convertADPCM && convert&convertExternal != 0:
		r.remark("Samples kept in other files are silent.")
		return 0
	}
	r.readPCM(&data, s, storage{
		frames:  header.Size(0x30),
		sixteen: flags&sampleSixteen != 0,
		// Early versions left the flag set on a sample that they had made mono.
		stereo:     flags&sampleStereo != 0 && r.file.U16(itWrittenByAt) >= firstWithStereo,
		unsigned:   convert&convertSigned == 0,
		compressed: flags&sampleCompressed != 0,
		deltas:     convert&convertDeltas != 0,
		adpcm:      convert == convertADPCM && flags&(sampleSixteen|sampleCompressed) == 0,
	})
	if flags&sampleLooped != 0 {
		s.Loop = loopWithin(header.Size(0x34), header.Size(0x38), len(s.PCM))
		s.Loop.PingPong = s.Loop.On() && flags&samplePingPong != 0
	}
	if flags&sampleSustained != 0 {
		s.Sustain = loopWithin(header.Size(0x40), header.Size(0x44), len(s.PCM))
		s.Sustain.PingPong = s.Sustain.On() && flags&sampleSustainPingPong != 0
	}
	return len(r.file) - len(data)
}

// readPCM takes a sample's frames from the start of some data.
func (r *reader) readPCM(data *block, s *Sample, how storage) {
	s.PCM = r.readSide(data, how)
	if !how.stereo {
		return
	}
	right := r.readSide(data, how)
	if len(right) == len(s.PCM) {
		s.Left, s.Right = s.PCM, right
		s.PCM = raw.Mean(s.Left, s.Right)
	}
}

// readSide keeps as many frames as the data holds, and takes room for them as if they were not packed.
func (r *reader) readSide(data *block, how storage) []int16 {
	frameSize := 1
	if how.sixteen {
		frameSize = 2
	}
	most := len(*data) / frameSize
	switch {
	case how.compressed:
		most = 8 * len(*data)
	case how.adpcm:
		most = 2 * len(*data)
	}
	frames := min(how.frames, most)
	if frames == 0 || !r.spend(frames*frameSize) {
		return nil
	}
	switch {
	case how.compressed:
		return decompress(data, frames, how.sixteen, how.deltas)
	case how.adpcm:
		return raw.ADPCM(data, frames)
	case how.deltas:
		return raw.Deltas(data.Take(frames*frameSize), !how.sixteen)
	}
	return plainPCM(data.Take(frames*frameSize), how)
}

func plainPCM(data block, how storage) []int16 {
	var flip int16
	if how.unsigned {
		flip = -1 << 15
	}
	if !how.sixteen {
		pcm := make([]int16, len(data))
		for i, level := range data {
			pcm[i] = int16(level)<<8 ^ flip
		}
		return pcm
	}
	pcm := make([]int16, len(data)/2)
	for i := range pcm {
		pcm[i] = (int16(data[2*i]) | int16(data[2*i+1])<<8) ^ flip
	}
	return pcm
}
