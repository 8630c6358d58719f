package chart

import (
	"math"
	"strings"
	"testing"

	"drumhero/xmtools/drums"
	"drumhero/xmtools/ft2"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

// rockKit is the roles of a pattern's first three instruments in most tests.
var rockKit = []drums.Role{drums.Kick, drums.Snare, drums.HiHat}

// beat returns a pattern that repeats one bar, with a line for each instrument.
func beat(bars int, lines ...string) xm.Pattern {
	for i := range lines {
		lines[i] = strings.Repeat(lines[i], bars)
	}
	return xmtest.Beat(lines...)
}

func rock() xm.Pattern {
	return beat(4, "x.....x.x.......", "....x.......x...", "x.x.x.x.x.x.x.x.")
}

// source plays patterns at speed 6 and tempo 125, with an instrument for each role.
func source(t *testing.T, roles []drums.Role, patterns ...xm.Pattern) Source {
	t.Helper()
	instruments := make([]xm.Instrument, len(roles))
	for i := range instruments {
		instruments[i] = xmtest.Tone()
	}
	song, err := ft2.Play(xmtest.Song(patterns, instruments...), nil)
	if err != nil {
		t.Fatal(err)
	}
	s := Source{Song: song, Tuning: func(timeline.SoundID) float64 { return 11 }}
	for i, role := range roles {
		sound := drums.Sound{ID: timeline.SoundID{Instrument: i}, Role: role, Timbre: drums.Timbre{Body: 150}}
		for id, v := range song.Voices {
			if v.Sound == sound.ID {
				sound.Typical = timeline.VoiceID(id)
				sound.Voices = append(sound.Voices, sound.Typical)
			}
		}
		s.Sounds = append(s.Sounds, sound)
	}
	return s
}

// tab draws a lane's first 16 rows: x is a note, g a ghost and o an open hi-hat.
func tab(notes []Note, lane Lane) string {
	line := []byte(strings.Repeat(".", 16))
	for _, n := range notes {
		if row := int(math.Round(n.Time.Seconds() / 0.12)); n.Lane == lane && row < len(line) {
			line[row] = "xgX"[n.Dynamic]
			if n.Open {
				line[row] = 'o'
			}
		}
	}
	return string(line)
}
