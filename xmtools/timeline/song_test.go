package timeline

import "testing"

func TestSilentChannelsAreNotCountedAsSounding(t *testing.T) {
	song := Song{Channels: 10, Voices: []Voice{{Channel: 9}, {Channel: 1}, {Channel: 9}}}
	if got := song.SoundingChannels(); got != 2 {
		t.Errorf("%d channels sound, want 2", got)
	}
}
