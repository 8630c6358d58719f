package song

import (
	"drumhero/xmtools/ft2"
	"drumhero/xmtools/xm"
)

// FromModule makes a song of an XM module that was built in memory, which must not change afterwards.
func FromModule(track string, module *xm.Module) (*Song, error) {
	seq, err := ft2.Play(module, nil)
	if err != nil {
		return nil, about(track, err)
	}
	return New(track, seq), nil
}
