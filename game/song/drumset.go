package song

import (
	"encoding/binary"
	"strconv"
	"strings"

	"drumhero/internal/work"
	"drumhero/xmtools/gm"
	"drumhero/xmtools/smf"
)

const drumSetPrefix = "drum-set-"

// DrumSetTrack returns the track of one of a bank's drum sets, by its program.
func DrumSetTrack(program uint8) string { return drumSetPrefix + strconv.Itoa(int(program)) }

// DrumSetProgram returns the program of a track that is a drum set's.
func DrumSetProgram(track string) (program uint8, ok bool) {
	digits, named := strings.CutPrefix(track, drumSetPrefix)
	number, err := strconv.ParseUint(digits, 10, 7)
	return uint8(number), named && err == nil
}

// DrumSet returns a song that exists to lend its kit: it strikes each piece of one of a bank's drum sets in turn.
func DrumSet(program uint8, title string, bank gm.Bank, progress work.Progress) (*Song, error) {
	const drumChannel, velocity, bar = 9, 100, 4 // The file has one tick to a beat.
	track := []byte{0, smf.Program | drumChannel, program}
	for _, key := range []byte{36, 38, 42, 46, 44, 48, 45, 43, 49, 51} {
		track = append(track, 0, smf.NoteOn|drumChannel, key, velocity, bar, smf.NoteOff|drumChannel, key, 0)
	}
	// A last stroke leaves the ride time to ring.
	track = append(track, 0, smf.NoteOn|drumChannel, 36, velocity)
	file := binary.BigEndian.AppendUint32([]byte("MThd\x00\x00\x00\x06\x00\x00\x00\x01\x00\x01MTrk"), uint32(len(track)))
	s, err := LoadNumber(DrumSetTrack(program), append(file, track...), 1, bank, progress)
	if err != nil {
		return nil, err
	}
	s.Title = title
	return s, nil
}
