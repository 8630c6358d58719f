package workload

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"testing/fstest"
	"time"

	"drumhero/game/chart"
	"drumhero/game/export"
	"drumhero/game/judge"
	"drumhero/game/library"
	"drumhero/game/looper"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/xmtools/xm/xmtest"
)

// Profile is how much a player has gathered.
type Profile struct {
	Name                string
	Songs, Takes, Loops int
}

// Profiles lists a newcomer's, a usual one, and one that is ten times that or more.
func Profiles() []Profile {
	return []Profile{{"new", 1, 0, 0}, {"year", 300, 500, 60}, {"decade", 3000, 10_000, 600}}
}

// Take returns a judged take of the whole of a song, with the slips of a fair drummer.
func Take(s *song.Song) *take.Take {
	dice, played := rand.New(rand.NewPCG(5, 6)), &take.Take{Header: take.Header{Level: chart.Expert, Speed: 1}}
	for _, e := range round.Perfect(s.Chart(chart.Options{Level: chart.Expert}), 0, s.Seq.Duration()) {
		e.Time, e.Velocity = max(e.Time+time.Duration(dice.NormFloat64()*18e6), 0), uint8(70+dice.IntN(58))
		if dice.IntN(20) > 0 {
			played.Events = append(played.Events, e)
		}
	}
	slices.SortStableFunc(played.Events, func(a, b take.Event) int { return cmp.Compare(a.Time, b.Time) })
	judged := round.Score(round.Replay(s, played), 0)[0]
	judged.Started, judged.Played = time.Now(), s.Seq.Duration()
	return judged
}

// Jam returns a take of the same strokes, played freely and with reverb.
func Jam(s *song.Song) *take.Take {
	judged := Take(s)
	jam := &take.Take{Header: judged.Header, Events: judged.Events, Changes: []take.Change{{Effects: take.Effects{Reverb: 0.3}}}}
	jam.Mode, jam.Tally, jam.Reached = take.Jam, judge.Tally{}, s.Seq.Duration()
	return jam
}

// Loop returns a loop as long as a song allows, with the song's drums in each of four layers.
func Loop(s *song.Song) *looper.Loop {
	length, layer := min(s.Seq.Duration(), looper.MaxLength), new(looper.Layer)
	for _, e := range Take(s).Events {
		if e.Time < length {
			layer.Notes = append(layer.Notes, looper.Note{At: export.Rate.Frames(e.Time, 1), Gesture: e.Gesture})
		}
	}
	return &looper.Loop{
		Song: take.RefOf(s), Rate: export.Rate, Length: float64(export.Rate.Frames(length, 1)),
		Beats: int(2 * length.Seconds()), Quantize: looper.Quantize{Division: 4}, Layers: []*looper.Layer{layer, layer, layer, layer},
	}
}

// small is a song of 90 seconds and 45 kB, with some 1,000 drum notes.
func small() []byte {
	return xmtest.Bytes(band{channels: 8, patterns: 12, instruments: 12, frames: 1000}.module("small"))
}

// Pack returns a zip of the profile's songs.
func (p Profile) Pack() []byte {
	file := small()
	return zipOf(p.Songs, func(i int) (string, []byte) {
		return fmt.Sprintf("%d/song %d.xm", i/100, i), retitled(file, fmt.Sprint("Song ", i))
	})
}

// Backup returns a backup of the profile's loops and takes, of which there are three a day up to now.
func (p Profile) Backup() []byte {
	s := must(song.Load("small.xm", small(), nil))
	played, home := Take(s), store.Memory()
	var files [][]byte
	for i := range min(p.Takes, 50) { // The rest repeat these under other names, since packing each would take long.
		played.ID, played.Song, played.Started = "sample", fmt.Sprint(i), time.Now().AddDate(0, 0, -i*p.Takes/150)
		_ = take.OpenHistory(home).Save(played) // memory takes every write
		files = append(files, must(home.Read("takes/sample.take")))
	}
	loop := Loop(s)
	_ = loop.Save(home)
	return zipOf(p.Takes+1+p.Loops, func(i int) (string, []byte) {
		if i == p.Takes {
			return "drumhero-backup.json", []byte(`{"version": 1, "data": {}}`)
		} else if i > p.Takes {
			return fmt.Sprintf("loops/%d.loop", i), must(home.Read("loops/" + loop.ID + ".loop"))
		}
		return "takes/" + take.NewID(time.Now().Add(time.Duration(-i)*8*time.Hour)) + ".take", files[i%len(files)]
	})
}

// Install fills an empty store with the profile, with its songs imported.
func (p Profile) Install(s *store.Store) error {
	return errors.Join(library.Open(s).Drop(fstest.MapFS{"backup.zip": {Data: p.Backup()}, "pack.zip": {Data: p.Pack()}}, nil).Refused...)
}

// Zip returns a zip of one file.
func Zip(name string, data []byte) []byte {
	return zipOf(1, func(int) (string, []byte) { return name, data })
}

// zipOf compresses every member, as quickly as it can be done.
func zipOf(count int, member func(int) (name string, data []byte)) []byte {
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	packer := must(flate.NewWriter(nil, flate.BestSpeed))
	w.RegisterCompressor(zip.Deflate, func(to io.Writer) (io.WriteCloser, error) {
		packer.Reset(to)
		return packer, nil
	})
	for i := range count {
		name, data := member(i)
		must(must(w.Create(name)).Write(data))
	}
	_ = w.Close() // a buffer takes every write
	return file.Bytes()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
