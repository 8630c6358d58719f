package source

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"drumhero/game/store"
	"drumhero/internal/work"
	"drumhero/xmtools/formats"
	"drumhero/xmtools/sf2"
)

const (
	// headSize is enough of a file to tell a song from anything else.
	headSize = 8 << 10
	// deepest is how many zips may lie one within another, and how many times one file may be gzipped.
	deepest = 4
	// largestDroppedZip limits a zip that cannot be read in place, as one dropped on a browser cannot.
	// A zip within another archive has the limit of a song.
	largestDroppedZip = 512 << 20
	unknownSize       = -1
)

// A File is an open file, or a member of a zip, with any gzip taken off. It can be read once.
type File struct {
	Track string
	// Size is what the file claims, or negative if it is not known until the file has been read.
	Size int64

	head    []byte
	content io.Reader // from its start, and an io.ReaderAt if it can be read in place
	closer  io.Closer
	gzipped bool
	// depth counts the zips around it.
	depth int
	zip   *zip.Reader
}

// Open opens a file on disk, or an imported song's file in the store, which is needed only for that.
func Open(s *store.Store, name string) (*File, error) {
	if !IsImported(name) {
		return OpenPath(name)
	}
	data, err := s.Read(storedName(name))
	if err != nil {
		return nil, err
	}
	return FromBytes(name, data)
}

// OpenPath opens a file on disk.
func OpenPath(path string) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return From(path, file)
}

// From takes over a file that is already open.
func From(track string, file fs.File) (*File, error) {
	info, err := file.Stat()
	if err == nil && info.IsDir() {
		err = errFolder
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	size := info.Size()
	if !info.Mode().IsRegular() { // It is a pipe or a device.
		size = unknownSize
	}
	return (&File{Track: track, Size: size, content: file, closer: file}).begin()
}

// FromBytes opens a file that is in memory.
func FromBytes(track string, data []byte) (*File, error) {
	return (&File{Track: track, Size: int64(len(data)), content: bytes.NewReader(data), closer: io.NopCloser(nil)}).begin()
}

// member opens a file of this zip.
func (f *File) member(member *zip.File) (*File, error) {
	const encrypted = 1
	if member.Flags&encrypted != 0 {
		return nil, errPassword
	}
	r, err := member.Open()
	if err != nil {
		return nil, err
	}
	size := int64(min(member.UncompressedSize64, 1<<62))
	return (&File{Track: f.memberTrack(member), Size: size, content: r, closer: r, depth: f.depth + 1}).begin()
}

// memberTrack decodes a member's name, which the zip format has in code page 437 unless it is UTF-8.
func (f *File) memberTrack(member *zip.File) string {
	name := member.Name
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // Every byte has a character.
	}
	return f.Track + "/" + strings.ReplaceAll(name, `\`, "/")
}

// An archiveError is the failure of a file that is an archive by its content, whatever its name.
type archiveError struct{ error }

func (e archiveError) Unwrap() error { return e.error }

// begin reads the file's head, from under any gzip. If that fails, it closes the file.
func (f *File) begin() (*File, error) {
	err := f.peek()
	for layers := 0; err == nil && bytes.HasPrefix(f.head, []byte("\x1f\x8b\x08")); layers++ {
		f.gzipped, f.Size = true, unknownSize
		if layers == deepest {
			err = errTooDeep
		} else {
			err = f.gunzip()
		}
	}
	if err == nil {
		return f, nil
	}
	f.Close()
	if f.gzipped {
		err = archiveError{err}
	}
	return nil, err
}

func (f *File) gunzip() error {
	r, err := gzip.NewReader(f.content)
	if err != nil {
		return err
	}
	f.content = padded{r}
	return f.peek()
}

// padded ends a gzip stream at whatever follows it, as gzip itself does. Old transfers filled a file's last block.
type padded struct{ stream *gzip.Reader }

func (p padded) Read(data []byte) (int, error) {
	n, err := p.stream.Read(data)
	if errors.Is(err, gzip.ErrHeader) {
		err = io.EOF
	}
	return n, err
}

func (f *File) peek() error {
	head := bytes.NewBuffer(make([]byte, 0, headSize+bytes.MinRead))
	_, err := head.ReadFrom(io.LimitReader(f.content, headSize))
	f.head = head.Bytes()
	if at, ok := f.content.(io.ReaderAt); ok && f.Size != unknownSize {
		f.content = io.NewSectionReader(at, 0, f.Size)
	} else {
		f.content = io.MultiReader(head, f.content)
	}
	return err
}

// Close lets go of the file.
func (f *File) Close() { f.closer.Close() }

// IsSoundFont reports whether the file is a bank of sounds for MIDI songs.
func (f *File) IsSoundFont() bool { return sf2.IsSoundFont(f.head) }

// Gzipped reports whether the file was in a gzip.
func (f *File) Gzipped() bool { return f.gzipped }

// IsZip reports whether the file starts as a zip does, or as an empty one does.
func (f *File) IsZip() bool {
	return bytes.HasPrefix(f.head, []byte("PK\x03\x04")) || bytes.HasPrefix(f.head, []byte("PK\x05\x06"))
}

// Zip returns the file as a zip. One that cannot be read in place is read into memory.
func (f *File) Zip(progress work.Progress) (*zip.Reader, error) {
	if f.zip != nil {
		return f.zip, nil
	}
	if f.depth == deepest {
		return nil, errTooDeep
	}
	at, inPlace := f.content.(io.ReaderAt)
	if !inPlace {
		limit := int64(formats.MaxFileSize)
		if f.depth == 0 && !f.gzipped {
			limit = largestDroppedZip
		}
		data, err := f.readAll(limit, errZipTooLarge(limit), progress)
		if err != nil {
			return nil, err
		}
		at, f.Size = bytes.NewReader(data), int64(len(data))
	}
	archive, err := zip.NewReader(at, f.Size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // A member's name is only ever shown.
		return nil, err
	}
	f.zip = archive
	return archive, nil
}

// Bytes returns the file's content, if it is no larger than a song may be.
func (f *File) Bytes(progress work.Progress) ([]byte, error) {
	return f.readAll(formats.MaxFileSize, formats.ErrTooLarge, progress)
}

func (f *File) readAll(limit int64, tooLarge error, progress work.Progress) (data []byte, err error) {
	switch {
	case f.Size > limit:
		return nil, tooLarge
	case f.Size == unknownSize:
		data, err = io.ReadAll(progress.Reader(io.LimitReader(f.content, limit+1)))
		f.Size = int64(len(data))
	default:
		data, err = work.ReadAll(f.content, f.Size, progress)
	}
	if int64(len(data)) > limit {
		return nil, tooLarge
	}
	return data, err
}
