//go:build !js

package audio

import (
	"bytes"
	"fmt"
	"testing"

	"drumhero/internal/check"
)

func TestFramesAreEncodedAsADeviceWantsThem(t *testing.T) {
	for want, format := range map[string]pcmFormat{
		"0000803f000000bf":                 {2, 4, 32, true},
		"0000803f000000bf0000000000000000": {4, 4, 32, true},
		"0000803e":                         {1, 4, 32, true},
		"ff7f00c0":                         {2, 2, 16, false},
		"ffff7f0000c0":                     {2, 3, 24, false},
		"00ffff7f000000c0":                 {2, 4, 24, false},
		"ffffff7f000000c0":                 {2, 4, 32, false},
	} {
		out := bytes.Repeat([]byte{0xAA}, 2*format.frameSize())
		format.encode(out, []float32{1, -0.5, 1, -0.5})
		check.Same(t, fmt.Sprintf("%x", out), want+want)
	}
}
