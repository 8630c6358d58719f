package source

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"drumhero/game/store"
	"drumhero/internal/printable"
	"drumhero/internal/work"
	"drumhero/tracks"
)

// Numbered is the module that a name leads to, and which of its songs is meant, from 1.
type Numbered struct {
	Found
	Number int
}

// Read returns the song that a track names. If that is a zip with one song in it, which is how
// collections hand songs out, the result is that song under its own name.
func Read(s *store.Store, track string, progress work.Progress) Numbered {
	r := Reader{Store: s}
	defer r.Close()
	return r.Read(track, progress)
}

// A Reader reads one track after another. It keeps the latest zips open, as the next song is likely to be in them too.
type Reader struct {
	Store *store.Store
	// zips are open, each within the one before.
	zips []openZip
}

type openZip struct {
	*File
	members map[string]*zip.File // by track
}

// Close lets go of the zips. The reader can still be used.
func (r *Reader) Close() { r.leaveZips("") }

// leaveZips closes those that a track does not lie in.
func (r *Reader) leaveZips(track string) {
	for last := len(r.zips) - 1; last >= 0 && !strings.HasPrefix(track, r.zips[last].Track+"/"); last-- {
		r.zips[last].Close()
		r.zips[last] = openZip{}
		r.zips = r.zips[:last]
	}
}

// Read is the package's Read.
func (r *Reader) Read(track string, progress work.Progress) Numbered {
	module, number := cutNumber(track)
	found := r.read(module, progress)
	if module != track && errors.Is(found.Err, errNotInZip) { // The number may be part of a member's own name.
		return Numbered{r.read(track, progress), 1}
	}
	if found.Err == nil && number != 1 {
		found.Track = WithNumber(found.Track, number)
	}
	return Numbered{found, number}
}

func (r *Reader) read(track string, progress work.Progress) Found {
	if _, bundled := tracks.Find(track); bundled {
		data, err := tracks.Read(track)
		return Found{Track: track, Data: data, Err: err}
	}
	f, err := r.open(track, progress)
	if err != nil {
		return Found{Track: track, Err: err}
	}
	defer f.Close()
	if f.IsZip() {
		return onlySong(f, progress.Uncounted())
	}
	data, err := f.Bytes(progress)
	return Found{Track: track, Data: data, Err: err}
}

func (r *Reader) open(track string, progress work.Progress) (*File, error) {
	r.leaveZips(track)
	for {
		f, err := r.next(track)
		if err != nil || f.Track == track {
			return f, err
		}
		archive, err := f.Zip(progress)
		if err != nil {
			f.Close()
			return nil, err
		}
		members := make(map[string]*zip.File, len(archive.File))
		for _, member := range archive.File {
			if name := f.memberTrack(member); members[name] == nil {
				members[name] = member
			}
		}
		r.zips = append(r.zips, openZip{f, members})
	}
}

// next opens the next file on the way to a track: the track itself, or a zip around it.
func (r *Reader) next(track string) (*File, error) {
	if len(r.zips) == 0 {
		name, regular := FileOf(track)
		if !regular {
			name = track
		}
		f, err := Open(r.Store, name)
		if !regular && errors.Is(err, fs.ErrNotExist) {
			err = errMissing
		}
		return f, err
	}
	innermost := r.zips[len(r.zips)-1]
	for end := len(track); end > len(innermost.Track); end = strings.LastIndexByte(track[:end], '/') {
		if member := innermost.members[track[:end]]; member != nil {
			return innermost.member(member)
		}
	}
	return nil, errNotInZip
}

// onlySong returns the one song in a zip that can be played. Files beside it that cannot are passed over.
func onlySong(f *File, progress work.Progress) Found {
	var only Found
	onlyPlays := false
	for found := range f.Songs(progress) {
		switch {
		case only.Track == "":
			only = found
		case !found.plays(progress):
		case onlyPlays || only.plays(progress):
			several := fmt.Errorf("the zip holds several songs: name one, as in %s", printable.Text(only.Track))
			return Found{Track: f.Track, Err: several}
		default:
			only, onlyPlays = found, true
		}
	}
	if err := progress.Check(); err != nil {
		return Found{Track: f.Track, Err: err}
	}
	if only.Track == "" {
		return Found{Track: f.Track, Err: ErrNoSongs}
	}
	return only
}

func (f Found) plays(progress work.Progress) bool {
	file, err := f.Parse()
	if err != nil {
		return false
	}
	played, err := file.Play(progress)
	return err == nil && len(played.Voices) > 0
}
