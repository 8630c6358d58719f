package library

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"drumhero/internal/work"
	"drumhero/xmtools/formats"
)

const (
	// headSize is enough of a file to tell a song from anything else.
	headSize = 8 << 10
	// deepestZip allows for collections that zip each song, and then the lot.
	deepestZip = 2
	// largestHeldZip limits a zip that cannot be read in place, as one dropped on a browser cannot.
	largestHeldZip = 512 << 20
)

// found is a file that is a song, or that looks as if it should be one.
type found struct {
	track string
	data  []byte
	err   error
}

// songsIn passes yield the song that r holds or, if it is a zip, those inside it. Content
// decides what is a song; a name decides only whether a file that is none is worth a mention.
// It returns false if yield did.
func songsIn(track string, r io.Reader, size int64, depth int, yield func(found) bool) bool {
	head, whole, err := peek(r, size)
	switch {
	case err != nil:
	case isZip(head) && depth < deepestZip:
		var archive *zip.Reader
		if archive, err = openZip(whole, size); err == nil {
			return songsInZip(track, archive, depth+1, yield)
		}
	case namedAsSong(track) || formats.Sniff(head):
		data, err := readAll(whole, size, formats.MaxFileSize)
		return yield(found{track, data, err})
	}
	return err == nil || !namedAsSong(track) || yield(found{track: track, err: err})
}

// peek returns the start of a file, and a reader of all of it that is an io.ReaderAt if r is.
func peek(r io.Reader, size int64) (head []byte, whole io.Reader, err error) {
	head = make([]byte, min(size, headSize))
	_, err = io.ReadFull(r, head)
	if at, ok := r.(io.ReaderAt); ok {
		return head, io.NewSectionReader(at, 0, size), err
	}
	return head, io.MultiReader(bytes.NewReader(head), r), err
}

func songsInZip(track string, archive *zip.Reader, depth int, yield func(found) bool) bool {
	seen := map[string]bool{}
	for _, member := range archive.File {
		name := memberName(member)
		if strings.HasSuffix(name, "/") || hidden(path.Base(name)) || seen[name] {
			continue
		}
		seen[name] = true
		name = track + "/" + name
		r, err := openMember(member)
		if err != nil {
			if namedAsSong(name) && !yield(found{track: name, err: err}) {
				return false
			}
			continue
		}
		more := songsIn(name, r, memberSize(member), depth, yield)
		r.Close()
		if !more {
			return false
		}
	}
	return true
}

func isZip(head []byte) bool { return bytes.HasPrefix(head, []byte("PK\x03\x04")) }

// hidden also covers the "._" twins that macOS leaves beside files.
func hidden(name string) bool { return strings.HasPrefix(name, ".") }

// namedAsPlayable reports a name that songs have.
func namedAsPlayable(track string) bool { return formats.HasExtension(baseName(track)) }

// namedAsSong reports a file that a player would expect to find in the library.
func namedAsSong(track string) bool {
	others := []string{".zip", ".it", ".s3m", ".mptm", ".mo3", ".med", ".mtm", ".stm", ".okt", ".dbm", ".umx", ".xmz", ".mdz", ".rar", ".7z", ".lha"}
	return namedAsPlayable(track) || strings.HasPrefix(track, importedPrefix) || slices.Contains(others, strings.ToLower(path.Ext(track)))
}

// readAll reads a file that claims that size.
func readAll(r io.Reader, size, limit int64) ([]byte, error) {
	if size > limit {
		return nil, fmt.Errorf("the file is over the limit of %d MiB; unzip it, or shorten its samples in a tracker", limit>>20)
	}
	return work.ReadAll(r, size, nil)
}

// hold reads a zip that cannot be read in place.
func hold(r io.Reader, size, limit int64) (io.ReaderAt, error) {
	data, err := readAll(r, size, limit)
	return bytes.NewReader(data), err
}

func openZip(r io.Reader, size int64) (_ *zip.Reader, err error) {
	at, inPlace := r.(io.ReaderAt)
	if !inPlace {
		if at, err = hold(r, size, formats.MaxFileSize); err != nil {
			return nil, err
		}
	}
	archive, err := zip.NewReader(at, size)
	if errors.Is(err, zip.ErrInsecurePath) { // a member's name is only ever shown
		err = nil
	}
	return archive, err
}

// memberName decodes a name, which the zip format has in code page 437 unless it is UTF-8.
func memberName(member *zip.File) string {
	name := member.Name
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte has a character
	}
	return strings.ReplaceAll(name, `\`, "/")
}

func memberSize(member *zip.File) int64 { return int64(min(member.UncompressedSize64, 1<<62)) }

func openMember(member *zip.File) (io.ReadCloser, error) {
	const encrypted = 1
	if member.Flags&encrypted != 0 {
		return nil, errors.New("the zip needs a password; unzip it, and add its folder")
	}
	return member.Open()
}

// passing reports a fault of the system's, such as a permission or a drive that was pulled out.
// It can end without the file changing, so the file is read again at the next scan.
func passing(err error) bool {
	_, ok := errors.AsType[*fs.PathError](err)
	return ok
}

// Reason words a fault for the player.
func Reason(err error) string { return reason(err) }

// reason words a fault for the player, without the file's name.
func reason(err error) string {
	switch {
	case errors.Is(err, zip.ErrAlgorithm):
		return "the zip is packed in an unusual way; unzip it, and add its folder"
	case errors.Is(err, zip.ErrFormat), errors.Is(err, zip.ErrChecksum), errors.Is(err, io.ErrUnexpectedEOF):
		return "the file is damaged or cut short; copy or download it again"
	case errors.Is(err, fs.ErrPermission):
		return "reading it is not allowed; change its permissions"
	case errors.Is(err, fs.ErrNotExist):
		return "it is not there; if it is on a drive, plug that in"
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return err.Error()
}
