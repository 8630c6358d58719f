package library

import (
	"path/filepath"

	"drumhero/game/song"
	"drumhero/game/source"
	"drumhero/game/store"
	"drumhero/internal/work"
	"drumhero/tracks"
	"drumhero/xmtools/smf"
)

// OpenSong opens any track, with the player's corrections: a bundled one, a file, a song inside
// an archive or an imported one. A shared file gives its song as the sender has it, and stores nothing.
// An error is one line that names the file, the cause and the way out.
func OpenSong(s *store.Store, track string, progress work.Progress) (*song.Song, error) {
	track, theirs, err := unshared(track, progress)
	if err != nil {
		return nil, err
	}
	opened, err := load(s, track, progress)
	if err != nil {
		return nil, err
	}
	opened = opened.Corrected(song.OpenCorrections(s).Get())
	if theirs != nil {
		opened = opened.WithCustom(*theirs)
	}
	opened.Track = absolute(opened.Track)
	return opened, nil
}

// absolute returns the name by which a take can find a track from any folder.
func absolute(track string) string {
	_, bundled := tracks.Find(track)
	file, onDisk := source.FileOf(track)
	_, drumSet := song.DrumSetProgram(track)
	if bundled || drumSet || !onDisk || source.IsImported(track) || filepath.IsAbs(track) {
		return track
	}
	whole, err := filepath.Abs(file)
	if err != nil {
		return track
	}
	return whole + track[len(file):]
}

// OpenUncorrected is OpenSong for one who needs only the sound, and so not the player's corrections.
func OpenUncorrected(s *store.Store, track string, progress work.Progress) (*song.Song, error) {
	track, _, err := unshared(track, progress)
	if err != nil {
		return nil, err
	}
	return load(s, track, progress)
}

func load(s *store.Store, track string, progress work.Progress) (*song.Song, error) {
	if bpm, ok := song.MetronomeTempo(track); ok {
		return song.Metronome(bpm), nil
	}
	if program, ok := song.DrumSetProgram(track); ok {
		return openDrumSet(s, program, progress)
	}
	found := source.Read(s, track, progress)
	if found.Err != nil {
		return nil, source.About(found.Track, found.Err)
	}
	if smf.IsMIDI(found.Data) {
		return openMIDI(s, found.Found, found.Number, progress)
	}
	return song.LoadNumber(found.Track, found.Data, found.Number, nil, progress)
}
