package source

import (
	"archive/zip"
	"errors"
	"iter"
	"strings"

	"drumhero/internal/work"
	"drumhero/xmtools/formats"
)

// Found is a file that is a song, or that looks like a song or an archive and cannot be opened.
type Found struct {
	Track string
	Data  []byte
	Err   error
}

// Parse reads the song, without playing it.
func (f Found) Parse() (*formats.File, error) {
	if f.Err != nil {
		return nil, f.Err
	}
	return formats.Read(f.Data)
}

// Missed reports whether the player would miss a file that could not be opened, and so should be told of it.
func Missed(track string, err error) bool {
	_, archive := errors.AsType[archiveError](err)
	return archive || Expected(track)
}

// An archive may unpack to mostRatio times its own size, and to leastBudget whatever its size.
// Songs come nowhere near either, and archives within archives could otherwise take for ever.
const (
	mostRatio   = 200
	leastBudget = 4 * formats.MaxFileSize
)

// Songs yields the song that the file is or, if it is a zip, those inside it, one at a time.
// progress hears of the members of the outermost zip. If it stops the work, the sequence just ends.
func (f *File) Songs(progress work.Progress) iter.Seq[Found] {
	return func(yield func(Found) bool) {
		s := search{yield: yield, progress: progress, outermost: f, budget: leastBudget + mostRatio*max(f.Size, 0)}
		s.file(f)
	}
}

// search is one pass through a file. Its methods report whether to go on.
type search struct {
	yield     func(Found) bool
	progress  work.Progress
	outermost *File
	// budget is how many more bytes may be unpacked.
	budget int64
}

func (s *search) found(track string, data []byte, err error) bool {
	return s.progress.Check() == nil && s.yield(Found{Track: track, Data: data, Err: err})
}

func (s *search) file(f *File) bool {
	switch {
	case f.IsZip():
		archive, err := f.Zip(s.progress)
		s.spend(f)
		if err != nil {
			return s.found(f.Track, nil, err)
		}
		return s.members(f, archive)
	case formats.Sniff(f.head) || NamedAsSong(f.Track):
		data, err := f.Bytes(s.progress)
		s.spend(f)
		return s.found(f.Track, data, err)
	case formats.IsUnplayable(f.head) || f.expected():
		return s.found(f.Track, nil, f.Refusal())
	}
	return true
}

// spend takes a file from the budget, unless it is so large that it was refused unread or read in place.
func (s *search) spend(f *File) {
	if f.Size <= formats.MaxFileSize+1 {
		s.budget -= f.Size
	}
}

// expected passes over a gzip file that has been opened and holds something else, such as notes.txt.gz.
func (f *File) expected() bool {
	if f.gzipped {
		return Expected(withoutGzip(f.Track))
	}
	return Expected(f.Track)
}

// Refusal says what a file is, that is neither a song nor a zip.
func (f *File) Refusal() error { return formats.Refusal(f.head) }

func (s *search) members(f *File, archive *zip.Reader) bool {
	seen := map[string]bool{}
	for i, member := range archive.File {
		track := f.memberTrack(member)
		if strings.HasSuffix(track, "/") || Hidden(track) || seen[track] {
			continue
		}
		seen[track] = true
		s.budget -= headSize
		if s.budget < 0 {
			s.found(s.outermost.Track, nil, errBomb)
			return false
		}
		progress := s.progress
		if f != s.outermost {
			progress = progress.Uncounted()
		}
		if progress.Step(i, len(archive.File)) != nil || !s.member(f, member) {
			return false
		}
	}
	return true
}

func (s *search) member(f *File, member *zip.File) bool {
	inner, err := f.member(member)
	if err != nil {
		track := f.memberTrack(member)
		return !Missed(track, err) || s.found(track, nil, err)
	}
	defer inner.Close()
	return s.file(inner)
}
