package library

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"

	"drumhero/game/share"
	"drumhero/game/song"
	"drumhero/game/source"
	"drumhero/game/store"
	"drumhero/internal/work"
)

// Shared is what came of a shared file.
type Shared struct {
	// Songs are in the file's order, by which its attachments know them. One that was refused has no track.
	Songs       []SharedSong
	Attachments map[string]json.RawMessage
}

// SharedSong is a song of a shared file, as it now is in the library.
type SharedSong struct {
	Track, ID, Title string
	// Differs reports that the player's own corrections or edits have been kept, so the chart is not the sender's.
	Differs bool

	theirs song.Custom
}

// TakeTheirs gives the song the sender's corrections and edits in place of the player's own, which are set aside.
func (s SharedSong) TakeTheirs(home *store.Store, progress work.Progress) error {
	opened, err := OpenUncorrected(home, s.Track, progress)
	if err != nil {
		return err
	}
	opened.Found() // This is slow, and is done before the store is locked.
	return song.OpenCorrections(home).Update(func(c *song.Corrections) { c.TakeTheirs(opened, s.theirs) })
}

// receive adds a shared file's songs, and those of its corrections and edits that clash with none of the player's.
func (d *drop) receive(name string, file *share.File, progress work.Progress) error {
	shared, added := Shared{Songs: make([]SharedSong, len(file.Songs)), Attachments: file.Attachments}, false
	for i, listed := range file.Songs {
		err := progress.Step(i, len(file.Songs))
		if err != nil {
			return err
		}
		found := file.Read(listed, progress.Uncounted())
		shared.Songs[i], err = d.receiveSong(listed, found, progress.Uncounted())
		if err != nil && progress.Check() == nil {
			d.refuse(name+"/"+found.Track, err)
		}
		added = added || err == nil
	}
	if added {
		d.Shared = append(d.Shared, shared)
	}
	return nil
}

func (d *drop) receiveSong(listed share.Song, found source.Found, progress work.Progress) (SharedSong, error) {
	if listed.Bundled == "" {
		found.Track = path.Base(found.Track)
	}
	s, err := loadShared(listed, found, progress)
	if err != nil {
		return SharedSong{}, err
	}
	track := listed.Bundled
	if track == "" {
		err = d.importSong(found)
		if err != nil {
			return SharedSong{}, err
		}
		last := &d.Tracks[len(d.Tracks)-1]
		track = source.WithNumber(*last, listed.Number)
		*last = track
	} else {
		d.Tracks = append(d.Tracks, track)
		d.Present++
	}
	received := SharedSong{Track: track, Title: s.Title, theirs: listed.Custom}
	// The store reports a failure, and the change holds meanwhile.
	_ = d.library.corrections.Update(func(c *song.Corrections) { received.Differs = !c.Receive(s, listed.Custom) })
	received.ID = s.Corrected(d.library.corrections.Get()).ID()
	return received, nil
}

// loadShared plays a shared song through and finds its drums, so that one which cannot be played is never added.
func loadShared(listed share.Song, found source.Found, progress work.Progress) (*song.Song, error) {
	file, err := found.Parse()
	if err != nil {
		return nil, err
	}
	seq, err := song.Timeline(file, listed.Number, progress)
	if err != nil {
		return nil, err
	}
	// The slash keeps a file from passing for a bundled track by its name.
	track := cmp.Or(listed.Bundled, "/"+found.Track)
	s := song.NewNumber(source.WithNumber(track, listed.Number), seq, listed.Number)
	s.Found()
	return s, progress.Check()
}

// unshared returns the track of the song in the shared file at a path, and the sender's changes to it.
// Any other track is returned as it is, with nil.
func unshared(track string, progress work.Progress) (string, *song.Custom, error) {
	file, done, err := share.Open(track, progress)
	if err != nil {
		return "", nil, source.About(track, err)
	}
	if file == nil {
		return track, nil, nil
	}
	defer done()
	if len(file.Songs) > 1 {
		several := fmt.Errorf("it holds %d songs: open it in the game to add them", len(file.Songs))
		return "", nil, source.About(track, several)
	}
	listed := file.Songs[0]
	inner, err := file.Track(listed)
	if err != nil {
		return "", nil, source.About(track, err)
	}
	return inner, &listed.Custom, nil
}
