package formats

import (
	"slices"
	"strings"
	"testing"

	"drumhero/internal/check"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

func TestFurtherSongsAreThoseLongEnoughToBeSongs(t *testing.T) {
	// At the usual speed a row lasts 0.12 s.
	pattern := func(first string, rows int, last string) xm.Pattern {
		return xmtest.Pattern(slices.Concat([]string{first}, make([]string, rows-2), []string{last})...)
	}
	m := xmtest.Song([]xm.Pattern{
		pattern("C-4 01", 16, ". . . B00"),
		pattern("D-4 01", 16, ". . . B01"), // a jingle
		pattern("E-4 01", 64, ""),
		pattern("F-4 01", 64, ". . . B02"),
		pattern("", 128, ". . . B04"),      // silence
		pattern("G-4 01", 16, ". . . B02"), // another way into the second song
		pattern("A-4 01", 128, ""),         // which ends with the order list
	}, xmtest.Tone())
	f, err := Read(xmtest.Bytes(m))
	check.OK(t, err)
	songs, err := f.Songs(nil)
	check.OK(t, err)
	var starts []int32
	for _, song := range songs {
		starts = append(starts, song.Rows[0].Order)
	}
	if !slices.Equal(starts, []int32{0, 2, 6}) {
		t.Errorf("songs start at orders %v", starts)
	}
	second, err := f.PlaySong(2, nil)
	if err != nil || len(second.Rows) != 128 {
		t.Errorf("the second song is %+v, %v", second, err)
	}
	_, err = f.PlaySong(4, nil)
	if err == nil || !strings.Contains(err.Error(), "from 1 to 3") {
		t.Errorf("a song that is not there gives %v", err)
	}
}
