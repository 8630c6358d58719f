package turn

import (
	"bytes"
	"io"

	"drumhero/internal/work"
)

// piece is as much of a file as is worked on between turns.
const piece = 64 << 10

// ReadAll reads a file that claims a size, and at most a byte more. It believes a large claim only once some megabytes have come.
func ReadAll(r io.Reader, size int64) ([]byte, error) {
	const believed = 4 << 20
	r = inPieces{io.LimitReader(r, size+1)}
	data := bytes.NewBuffer(make([]byte, 0, min(size, believed)+bytes.MinRead))
	read, err := data.ReadFrom(io.LimitReader(r, believed))
	if err == nil && read == believed {
		data.Grow(int(size-read) + 1 + bytes.MinRead)
		_, err = data.ReadFrom(r)
	}
	return data.Bytes(), err
}

type inPieces struct{ io.Reader }

func (r inPieces) Read(p []byte) (int, error) {
	Give()
	return r.Reader.Read(p[:min(len(p), piece)])
}

// Write writes data a piece at a time, and tells progress of the bytes.
func Write(w io.Writer, data []byte, progress work.Progress) error {
	for at := 0; at < len(data); at += piece {
		Give()
		end := min(at+piece, len(data))
		if _, err := w.Write(data[at:end]); err != nil {
			return err
		}
		progress.Tell(end, len(data))
	}
	return nil
}
