// Package pack is the compact form of stored files that nobody edits. One function describes
// a layout, field by field, and serves both to write it and to read it.
package pack

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"math/bits"
	"sync"
	"time"

	"drumhero/game/store"
	"drumhero/internal/turn"
)

// Format names a kind of file, whose first bytes are Magic and then Version. A gzip stream follows.
// Version is the one that is written. Every version from 1 up to it is read.
type Format struct {
	Magic   string
	Version byte
}

// Coder moves fields to or from a file. After a fault in reading, it gives zeros.
type Coder struct {
	data    []byte
	version byte
	reading bool
	err     error
}

// Version returns the version of the file. A layout moves a field that version 2 added only if this is 2 or more.
func (c *Coder) Version() int { return int(c.version) }

// Reading reports whether fields are being filled from a file, so that a layout can supply what an older version lacks.
func (c *Coder) Reading() bool { return c.reading }

// compressor is kept between files, as a new one takes over a megabyte, and files are written during play.
var compressor struct {
	sync.Mutex
	*gzip.Writer
}

// Write returns the file that layout describes.
func (f Format) Write(layout func(*Coder)) []byte {
	c := Coder{version: f.Version}
	layout(&c)
	file := bytes.NewBuffer(append([]byte(f.Magic), f.Version))
	compressor.Lock()
	defer compressor.Unlock()
	// The level is a valid one, and a buffer takes every write.
	if compressor.Writer == nil {
		compressor.Writer, _ = gzip.NewWriterLevel(nil, gzip.BestSpeed)
	}
	compressor.Reset(file)
	_, _ = compressor.Write(c.data)
	_ = compressor.Close()
	return file.Bytes()
}

// usualRatio is how many times its size a file seldom unpacks to more than.
const usualRatio = 3

// Read fills the fields that layout describes. A file of a later version gives store.ErrNewer.
func (f Format) Read(file []byte, layout func(*Coder)) error {
	rest, ok := bytes.CutPrefix(file, []byte(f.Magic))
	switch {
	case !ok || len(rest) == 0 || rest[0] == 0:
		return errors.New("it does not start as such a file does")
	case rest[0] > f.Version:
		return store.ErrNewer
	}
	r, err := gzip.NewReader(bytes.NewReader(rest[1:]))
	if err != nil {
		return err
	}
	data := bytes.NewBuffer(make([]byte, 0, usualRatio*len(file)+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(r, store.MaxFileSize+1)); err != nil {
		return err
	}
	c := Coder{data: data.Bytes(), version: rest[0], reading: true}
	c.Require(len(c.data) <= store.MaxFileSize)
	layout(&c)
	c.Require(len(c.data) == 0)
	return c.err
}

// Require makes reading fail unless ok.
func (c *Coder) Require(ok bool) {
	if c.reading && !ok {
		c.data, c.err = nil, errors.New("it holds an impossible value")
	}
}

// Int moves a whole number, as a zigzag varint.
func Int[T ~int | ~int64 | ~uint8 | ~uint16](c *Coder, field *T) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*field))
		return
	}
	if len(c.data) > 0 && c.data[0]&0x81 == 0 { // Most are under 64, which takes a byte and fits any type.
		*field, c.data = T(c.data[0]>>1), c.data[1:]
		return
	}
	value, size := binary.Varint(c.data)
	c.data = c.data[max(size, 0):]
	c.Require(size > 0 && int64(T(value)) == value)
	*field = T(value)
}

// Enum moves a value that is at most last.
func Enum[T ~uint8](c *Coder, field *T, last T) {
	Int(c, field)
	c.Require(*field <= last)
}

// Step moves a time as its distance from the one before, which it then replaces.
func Step(c *Coder, field, before *time.Duration) {
	step := *field - *before
	Int(c, &step)
	*before += step
	if c.reading {
		*field = *before
	}
}

// Bool moves a truth value, as 0 or 1.
func Bool(c *Coder, field *bool) {
	var value uint8
	if *field {
		value = 1
	}
	Enum(c, &value, 1)
	if c.reading {
		*field = value == 1
	}
}

// Float moves a number exactly. Its bytes are reversed, so that a round number makes a short varint.
func Float(c *Coder, field *float64) {
	value := int64(bits.ReverseBytes64(math.Float64bits(*field)))
	Int(c, &value)
	if c.reading {
		*field = math.Float64frombits(bits.ReverseBytes64(uint64(value)))
		c.Require(!math.IsNaN(*field) && !math.IsInf(*field, 0))
	}
}

// Time moves an instant and its offset from UTC.
func Time(c *Coder, field *time.Time) {
	seconds, nanoseconds := field.Unix(), int64(field.Nanosecond())
	_, offset := field.Zone()
	Int(c, &seconds)
	Int(c, &nanoseconds)
	Int(c, &offset)
	if c.reading {
		*field = time.Unix(seconds, nanoseconds).In(time.FixedZone("", offset))
	}
}

// length moves the number of things that follow, each of which takes a byte at least.
func (c *Coder) length(n int) int {
	Int(c, &n)
	c.Require(n >= 0 && n <= len(c.data))
	if c.err != nil {
		return 0
	}
	return n
}

// String moves a text: its length, then its bytes.
func String(c *Coder, field *string) {
	n := c.length(len(*field))
	if c.reading {
		*field, c.data = string(c.data[:n]), c.data[n:]
	} else {
		c.data = append(c.data, *field...)
	}
}

// Bytes moves bytes as String does a text.
func Bytes(c *Coder, field *[]byte) {
	text := string(*field)
	String(c, &text)
	if c.reading && text != "" {
		*field = []byte(text)
	}
}

// List moves a list: its length, then each item as layout describes it.
func List[T any](c *Coder, field *[]T, layout func(*T)) {
	const run = 2048
	n := c.length(len(*field))
	for i := 0; i < n && c.err == nil; i++ {
		if i%run == 0 {
			turn.Give()
			if c.reading { // grown as items arrive, never to the length that the file claims
				*field = append(*field, make([]T, min(n-i, run))...)
			}
		}
		layout(&(*field)[i])
	}
}

// Pointers is List for a list of pointers, none of which is nil.
func Pointers[T any](c *Coder, list *[]*T, layout func(*T)) {
	List(c, list, func(item **T) {
		if *item == nil {
			*item = new(T)
		}
		layout(*item)
	})
}
