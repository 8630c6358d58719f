package library

import (
	"io"

	"drumhero/internal/work"
)

// DropProgress is told how many files a drop has taken in, and a share of its work, which only rises from 0 to 1. It may be nil.
type DropProgress func(files int, share float64)

// A span is a part of a bar.
type span struct{ from, to float64 }

func (s span) at(share float64) float64 { return s.from + share*(s.to-s.from) }

// nth returns one of n equal parts.
func (s span) nth(i, n int) span {
	return span{s.at(float64(i) / float64(n)), s.at(float64(i+1) / float64(n))}
}

// readingShare is how much of the work on a file is to read and unpack it. The rest is to keep it.
const readingShare = 0.25

// A gauge follows a drop by the bytes of each dropped file, so that it moves within one song, however that is packed.
type gauge struct {
	progress DropProgress
	files    int
	// span belongs to the file in hand, of whose size so many bytes have been read, and so many kept.
	span             span
	size, read, kept int64
}

func (g *gauge) begin(s span, size int64) {
	g.span, g.size, g.read, g.kept = s, size, 0, 0
	g.tell()
}

func (g *gauge) tell() {
	if g.progress != nil {
		g.progress(g.files, g.span.at((readingShare*float64(g.read)+(1-readingShare)*float64(g.kept))/float64(max(g.size, 1))))
	}
}

func (g *gauge) count(read int, err error) (int, error) {
	g.read = min(g.read+int64(read), g.size)
	g.tell()
	return read, err
}

// keeping returns the progress of each of so many stages in keeping a song that has just been read.
func (g *gauge) keeping(song []byte, stages int) func(stage int) work.Progress {
	before, packed := g.kept, min(g.read-g.kept, int64(len(song)))
	return func(stage int) work.Progress {
		return func(done, total int) {
			g.kept = before + int64(float64(packed)*span{0, 1}.nth(stage, stages).at(float64(done)/float64(total)))
			g.tell()
		}
	}
}

// restored counts a file of a backup.
func (g *gauge) restored(int, int) {
	g.files, g.kept = g.files+1, g.read
	g.tell()
}

// peek is the package's peek for a file that is to fill a span as it is read. A zip comes back as an io.ReaderAt.
func (g *gauge) peek(r io.Reader, size int64, s span) (head []byte, whole io.Reader, err error) {
	g.begin(s, size)
	if head, whole, err = peek(r, size); err != nil || !isZip(head) {
		return head, gauged{whole, g}, err
	}
	at, inPlace := whole.(io.ReaderAt)
	if !inPlace {
		g.begin(s.nth(0, 4), size)
		at, err = hold(gauged{whole, g}, size, largestHeldZip)
		g.begin(span{g.span.at(readingShare), s.to}, size)
	}
	return head, io.NewSectionReader(gaugedAt{at, g}, 0, size), err
}

type gauged struct {
	from io.Reader
	*gauge
}

func (r gauged) Read(p []byte) (int, error) { return r.count(r.from.Read(p)) }

type gaugedAt struct {
	from io.ReaderAt
	*gauge
}

func (r gaugedAt) ReadAt(p []byte, at int64) (int, error) { return r.count(r.from.ReadAt(p, at)) }
