package work

import (
	"bytes"
	"io"
)

// piece is as much of a file as is worked on in one step.
const piece = 64 << 10

// ReadAll reads r to its end, or to one byte past size, whichever comes first.
// It believes that a file is as large as it claims only once some megabytes have come.
func ReadAll(r io.Reader, size int64, progress Progress) ([]byte, error) {
	const believed = 4 << 20
	r = progress.Reader(io.LimitReader(r, size+1))
	data := bytes.NewBuffer(make([]byte, 0, min(size, believed)+bytes.MinRead))
	read, err := data.ReadFrom(io.LimitReader(r, believed))
	if err == nil && read == believed {
		data.Grow(int(size-read) + 1 + bytes.MinRead)
		_, err = data.ReadFrom(r)
	}
	return data.Bytes(), err
}

// Reader returns a reader that takes from r a piece at a time, and fails once the work is to stop.
func (p Progress) Reader(r io.Reader) io.Reader { return steppedReader{r, p} }

type steppedReader struct {
	from     io.Reader
	progress Progress
}

func (r steppedReader) Read(p []byte) (int, error) {
	if err := r.progress.Check(); err != nil {
		return 0, err
	}
	return r.from.Read(p[:min(len(p), piece)])
}

// Writer returns a writer that passes data on to w a piece at a time, and fails once the work is to stop.
func (p Progress) Writer(w io.Writer) io.Writer { return steppedWriter{w, p} }

type steppedWriter struct {
	to       io.Writer
	progress Progress
}

func (w steppedWriter) Write(data []byte) (written int, err error) {
	for written < len(data) && err == nil {
		if err := w.progress.Check(); err != nil {
			return written, err
		}
		var n int
		n, err = w.to.Write(data[written:min(written+piece, len(data))])
		written += n
	}
	return written, err
}
