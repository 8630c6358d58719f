package library

import (
	"cmp"
	"errors"

	"drumhero/game/song"
	"drumhero/game/soundfont"
	"drumhero/game/source"
	"drumhero/game/store"
	"drumhero/internal/work"
	"drumhero/xmtools/formats"
	"drumhero/xmtools/gm"
)

// chosenBank returns the player's SoundFont, or nil for the built-in bank.
func chosenBank(s *store.Store) (gm.Bank, error) {
	bank, err := soundfont.Chosen(s)
	if bank == nil {
		return nil, err
	}
	return bank, nil
}

// openMIDI plays a MIDI file on the player's SoundFont. If that cannot be used, the song says so and plays all the same.
func openMIDI(s *store.Store, found source.Found, number int, progress work.Progress) (*song.Song, error) {
	bank, trouble := chosenBank(s)
	opened, err := song.LoadNumber(found.Track, found.Data, number, bank, progress)
	if err == nil && trouble != nil {
		opened.Seq.Remarks = append(opened.Seq.Remarks, "It plays on the built-in sounds. "+trouble.Error()+".")
	}
	return opened, err
}

// DrumSet is a kit that the player's SoundFont can lend.
type DrumSet struct{ Title, Bank, Track string }

// DrumSets lists the drum sets in the player's SoundFont.
func DrumSets(s *store.Store) (sets []DrumSet) {
	bank, _ := soundfont.Chosen(s) // Settings says what is wrong with it.
	if bank == nil {
		return nil
	}
	for _, set := range bank.DrumSets() {
		sets = append(sets, DrumSet{cmp.Or(set.Name, "Drum set"), bank.Name, song.DrumSetTrack(set.Program)})
	}
	return sets
}

// openDrumSet opens a drum set of the player's SoundFont or, if that has gone, the nearest built-in one.
func openDrumSet(s *store.Store, program uint8, progress work.Progress) (*song.Song, error) {
	title := "Drum set"
	for _, set := range DrumSets(s) {
		if set.Track == song.DrumSetTrack(program) {
			title = set.Title
		}
	}
	bank, _ := chosenBank(s)
	return song.DrumSet(program, title, bank, progress)
}

var errLargeSoundFont = errors.New("the SoundFont is over the limit of 64 MiB for one that has to be copied, " +
	"as in a browser; choose a smaller one")

// chooseSoundFont makes a dropped SoundFont the player's.
func (d *drop) chooseSoundFont(item dropped, f *source.File, progress work.Progress) (err error) {
	var name string
	if item.onDisk != "" && !f.Gzipped() {
		name, err = soundfont.ChooseFile(d.library.store, item.onDisk)
	} else {
		var data []byte
		data, err = f.Bytes(progress)
		if errors.Is(err, formats.ErrTooLarge) {
			return errLargeSoundFont
		} else if err == nil {
			name, err = soundfont.ChooseData(d.library.store, data)
		}
	}
	if err == nil {
		d.SoundFont = name
	}
	return err
}
