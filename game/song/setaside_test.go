package song_test

import (
	"testing"

	"drumhero/game/song"
	"drumhero/internal/check"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/xm/xmtest"
)

func TestSwappingBackPutsARoleInEverySongAgain(t *testing.T) {
	s, err := song.Load("beat.xm", xmtest.Bytes(xmtest.Module(xmtest.Beat("x...x...x...x..."), xmtest.Kick())), nil)
	check.OK(t, err)
	sound := s.Found()[0].ID
	var c song.Corrections
	c.SetRole(s, sound, drums.Snare)
	c.TakeTheirs(s, song.Custom{})
	check.Same(t, len(s.Corrected(c).Custom().Roles), 0)
	c.Swap(s)
	check.Same(t, c.Roles, map[song.SampleHash]drums.Role{s.SampleHash(sound): drums.Snare})
}
