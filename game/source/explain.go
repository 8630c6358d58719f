package source

import (
	"archive/zip"
	"compress/flate"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"drumhero/internal/printable"
	"drumhero/xmtools/formats"
)

var (
	errMissing = errors.New(`there is no such file or bundled track: ` +
		`check the path, or list the tracks with "drumhero tracks"`)
	errFolder   = fmt.Errorf("this is a folder: choose an %s file inside it", formats.Names())
	errNotInZip = errors.New("the zip holds no file of that name: check the name after the zip's own")
	errPassword = errors.New("the zip needs a password; unzip it, and add its folder")
	errTooDeep  = fmt.Errorf("it is packed more than %d times over; unpack it, and add its folder", deepest)
	errBomb     = fmt.Errorf("it unpacks to over %d times its size, so the rest of it is left out", mostRatio)

	// ErrNoSongs is the refusal of a zip that was given in the belief that it holds a song.
	ErrNoSongs = fmt.Errorf("the zip holds no song: choose one with an %s file inside", formats.Names())
)

func errZipTooLarge(limit int64) error {
	return fmt.Errorf("the zip is over the limit of %d MiB; unpack it, and add its folder", limit>>20)
}

// damages are the errors of an archive that is damaged or cut short.
var damages = []error{zip.ErrFormat, zip.ErrChecksum, gzip.ErrHeader, gzip.ErrChecksum, io.ErrUnexpectedEOF, io.EOF}

// Explain words an error for the player, with the way out and without the file's name.
func Explain(err error) error {
	_, corrupt := errors.AsType[flate.CorruptInputError](err)
	for _, damage := range damages {
		corrupt = corrupt || errors.Is(err, damage)
	}
	switch {
	case corrupt:
		return errors.New("the file is damaged or cut short; copy or download it again")
	case errors.Is(err, zip.ErrAlgorithm):
		return errors.New("the zip is packed in an unusual way; unzip it, and add its folder")
	case errors.Is(err, fs.ErrPermission):
		return errors.New("permission to read it is denied; change its permissions, or open a copy")
	case errors.Is(err, fs.ErrNotExist):
		return errors.New("it is not there; if it is on a drive, plug that in")
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("it cannot be read (%w); check the path and the disk", failure.Err)
	}
	return err
}

// About returns an error as one line that names the track, the cause and the way out.
func About(track string, err error) error {
	return fmt.Errorf("%s: %w", printable.Text(track), Explain(err))
}

// Transient reports a fault of the system's, such as a permission or a drive that was pulled out.
// It can end without the file changing.
func Transient(err error) bool {
	_, ok := errors.AsType[*fs.PathError](err)
	return ok
}
