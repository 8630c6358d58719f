package pack_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"testing"
	"time"

	"drumhero/game/store"
	"drumhero/game/store/pack"
	"drumhero/internal/check"
)

// sample has a field of every kind. Version 2 added Speed.
type sample struct {
	Name    string
	Data    []byte
	Count   int
	Level   uint8
	On      bool
	Started time.Time
	Times   []time.Duration
	Speed   float64
}

func (s *sample) layout(c *pack.Coder) {
	pack.String(c, &s.Name)
	pack.Bytes(c, &s.Data)
	pack.Int(c, &s.Count)
	pack.Enum(c, &s.Level, 3)
	pack.Bool(c, &s.On)
	pack.Time(c, &s.Started)
	var before time.Duration
	pack.List(c, &s.Times, func(at *time.Duration) { pack.Step(c, at, &before) })
	if c.Version() >= 2 {
		pack.Float(c, &s.Speed)
	} else if c.Reading() {
		s.Speed = 1
	}
}

const magic = "sample\n"

var first, second = pack.Format{Magic: magic, Version: 1}, pack.Format{Magic: magic, Version: 2}

func filled() sample {
	return sample{"Zoë", []byte{0, 255}, -1 << 30, 3, true, time.Unix(1e9, 5), []time.Duration{9, 2, time.Hour}, 0.65}
}

func TestEveryVersionUpToTheLatestIsRead(t *testing.T) {
	want := filled()
	var got, old sample
	check.OK(t, second.Read(second.Write(want.layout), got.layout))
	check.Same(t, got, want)
	check.OK(t, second.Read(first.Write(want.layout), old.layout))
	want.Speed = 1
	check.Same(t, old, want)
	err := first.Read(second.Write(want.layout), new(sample).layout)
	check.Same(t, errors.Is(err, store.ErrNewer), true)
}

func TestAFileCutShortIsDamaged(t *testing.T) {
	whole := filled()
	file := second.Write(whole.layout)
	for size := range file {
		err := second.Read(file[:size], new(sample).layout)
		if err == nil || errors.Is(err, store.ErrNewer) {
			t.Errorf("%d bytes of %d give %v", size, len(file), err)
		}
	}
}

// FuzzRead changes the fields inside the gzip stream, whose checksum would otherwise turn nearly every input away.
// What can be read must come back the same once it is written again.
func FuzzRead(f *testing.F) {
	whole := filled()
	r, err := gzip.NewReader(bytes.NewReader(second.Write(whole.layout)[len(magic)+1:]))
	check.OK(f, err)
	fields, err := io.ReadAll(r)
	check.OK(f, err)
	f.Add(byte(1), fields)
	f.Add(byte(2), fields)
	w, _ := gzip.NewWriterLevel(nil, gzip.NoCompression)
	f.Fuzz(func(t *testing.T, version byte, fields []byte) {
		file := bytes.NewBuffer(append([]byte(magic), version))
		_ = second.Read(append(file.Bytes(), fields...), new(sample).layout)
		w.Reset(file)
		_, _ = w.Write(fields)
		check.OK(t, w.Close())
		var got, again sample
		if second.Read(file.Bytes(), got.layout) == nil {
			check.OK(t, second.Read(second.Write(got.layout), again.layout))
			check.Same(t, again, got)
		}
	})
}
