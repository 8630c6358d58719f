package jam

import (
	"slices"
	"strings"
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/library"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/game/store/pack"
	"drumhero/game/take"
	"drumhero/internal/work"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

const (
	folder    = "loops"
	extension = ".loop"
)

// The layouts below are the stored format, which docs/stored-data.md describes.
var format = pack.Format{Magic: "drumhero loop\n", Version: 1}

func (l *Loop) layout(c *pack.Coder) {
	const slowestRate, fastestRate = 1000, 1_000_000
	pack.Time(c, &l.Saved)
	l.Song.Layout(c)
	l.Effects.Layout(c)
	pack.Int(c, &l.Start)
	pack.Int(c, &l.Rate)
	pack.Float(c, &l.Length)
	pack.Int(c, &l.Beats)
	pack.Float(c, &l.Strength)
	pack.Int(c, &l.Division)
	longest := l.Rate.Frames(MaxLength+time.Second, 1)
	c.Require(l.Rate >= slowestRate && l.Rate <= fastestRate)
	c.Require(l.Length >= float64(l.Rate.Frames(MinLength/2, 1)) && l.Length <= float64(longest))
	c.Require(l.Start >= 0 && l.Start <= timeline.MaxDuration && l.Beats >= 1 && l.Beats <= MaxBeats)
	c.Require(l.Strength >= 0 && l.Strength <= 1 && l.Division >= 1 && l.Division <= MaxDivision)
	pack.Pointers(c, &l.Layers, func(layer *Layer) { layer.layout(c, longest) })
	c.Require(len(l.Layers) > 0)
}

func (l *Layer) layout(c *pack.Coder, longest mix.Frame) {
	pack.Int(c, &l.Part)
	l.Kit.Layout(c)
	pack.Bool(c, &l.Muted)
	pack.List(c, &l.Notes, func(n *Note) {
		pack.Int(c, &n.At)
		pack.Int(c, &n.Held)
		pack.Int(c, &n.Fade)
		pack.Enum(c, &n.Action, kit.Pedal)
		take.LaneLayout(c, &n.Lane)
		pack.Bool(c, &n.Open)
		pack.Enum(c, &n.Key, chart.NumKeys-1)
		pack.Enum(c, &n.Velocity, 127)
		c.Require(n.At >= -longest && n.At <= longest)
		c.Require(n.Held >= 0 && n.Held <= longest)
		c.Require(n.Fade >= 0 && n.Fade <= time.Minute)
	})
}

func fileName(id string) string { return folder + "/" + id + extension }

// Save keeps the loop under its ID, and gives it one if it has none. If the disk refuses, the store reports it.
func (l *Loop) Save(s *store.Store) error {
	l.Saved = time.Now()
	if l.ID == "" {
		l.ID = take.NewID(l.Saved)
	}
	return s.Write(fileName(l.ID), format.Write(l.layout))
}

// CheckFile returns the reason that a loop's file cannot be read, or nil if it can.
func CheckFile(file []byte) error { return format.Read(file, new(Loop).layout) }

// RemoveLoop deletes a saved loop.
func RemoveLoop(s *store.Store, id string) error { return s.Remove(fileName(id)) }

// SavedLoops returns the loops in a store, newest first. The store reports those that cannot be read.
func SavedLoops(s *store.Store, progress work.Progress) ([]*Loop, error) {
	names, err := s.List(folder)
	names = slices.DeleteFunc(names, func(name string) bool { return !strings.HasSuffix(name, extension) })
	slices.Reverse(names)
	var loops []*Loop
	done := 0
	for file := range s.ReadEach(names) {
		done++
		if err := progress.Step(done, len(names)); err != nil {
			return nil, err
		}
		loop, err := &Loop{ID: strings.TrimSuffix(file.Name[len(folder)+1:], extension)}, file.Err
		if err == nil {
			err = format.Read(file.Data, loop.layout)
		}
		if err != nil {
			_ = s.Unreadable(file.Name, err)
			continue
		}
		loops = append(loops, loop)
	}
	return loops, err
}

// Found returns a copy of a saved loop that can be played, and its song. It looks for
// that song and any borrowed kit as the library does for a take, which is slow.
func (l *Loop) Found(s *store.Store, progress work.Progress) (*Loop, *song.Song, error) {
	own, err := library.SongOf(s, l.Song.Header(take.SongRef{}), progress)
	if err != nil {
		return nil, nil, err
	}
	found, patches := l.clone(), map[Patch]Patch{}
	for _, layer := range found.Layers {
		if _, known := patches[layer.Patch]; !known {
			lent, err := library.WithKit(s, own, layer.Kit)
			if err != nil {
				return nil, nil, err
			}
			patches[layer.Patch] = PatchOf(lent, layer.Part)
		}
		layer.Patch = patches[layer.Patch]
	}
	return found, own, nil
}
