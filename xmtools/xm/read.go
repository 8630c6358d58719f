package xm

import (
	"errors"
	"fmt"

	"drumhero/xmtools/internal/raw"
)

// The limits of a module.
const (
	MaxFileSize    = raw.MaxFileSize
	MaxChannels    = 128
	MaxOrders      = 256
	MaxPatterns    = 256
	MaxRows        = 1024
	MaxInstruments = 255
	// MaxSamples is for one instrument.
	MaxSamples = 256
	// MaxPoints is for one envelope.
	MaxPoints = 12
)

var errNotModule = errors.New("this is not an XM or MOD song")

// Read decodes an XM or MOD file, whichever its content says it is. What a damaged
// file still holds is kept. The module does not refer to data, and its names are
// UTF-8 with no control characters. An error gives the cause and the way out.
func Read(data []byte) (*Module, error) {
	layout, tagged := taggedMOD(data)
	switch {
	case IsXM(data):
		return readXM(data)
	case isProTracker36(data):
		return readProTracker36(data)
	case isSoundtracker26(data):
		return readSoundtracker26(data)
	case tagged:
		return readMOD(data, layout)
	case IsSoundtracker(data):
		return readMOD(data, soundtracker)
	}
	return nil, errNotModule
}

func checkChannels(n int) error {
	switch {
	case n < 1:
		return errors.New("the song has no channels, so the file is damaged; copy or download it again")
	case n > MaxChannels:
		return fmt.Errorf("the song has %d channels, over the limit of %d; remove some in a tracker", n, MaxChannels)
	}
	return nil
}

// block is a stretch of the file.
type block = raw.Block
