//go:build !js

package source_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"drumhero/game/source"
	"drumhero/game/source/sourcetest"
	"drumhero/game/store"
	"drumhero/internal/check"
	"drumhero/internal/work"
	"drumhero/xmtools/formats"
	"drumhero/xmtools/xm/xmtest"
)

func tune(title string) []byte {
	m := xmtest.Module(xmtest.Pattern("C-4 01", ""), xmtest.Instrument("tick", []int16{9000, -9000}))
	m.Title = title
	return xmtest.Bytes(m)
}

type files = map[string][]byte

// nested puts a file inside so many zips, each but the outermost called z.zip.
func nested(zips int, name string, data []byte) []byte {
	for range zips {
		data, name = sourcetest.Zip(files{name: data}), "z.zip"
	}
	return data
}

func onDisk(t *testing.T, all files) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, data := range all {
		check.OK(t, os.MkdirAll(filepath.Dir(name), 0o755))
		check.OK(t, os.WriteFile(name, data, 0o644))
	}
}

// outcome returns a song's title, or the reason that it cannot be opened.
func outcome(found source.Found) string {
	file, err := found.Parse()
	if err != nil {
		return source.Explain(err).Error()
	}
	return file.Title
}

// songsIn returns the outcome of each song in a file, by its track.
func songsIn(name string, data []byte) map[string]string {
	all := map[string]string{}
	f, err := source.FromBytes(name, data)
	if err != nil {
		if source.Missed(name, err) {
			all[name] = source.Explain(err).Error()
		}
		return all
	}
	for found := range f.Songs(nil) {
		all[found.Track] = outcome(found)
	}
	return all
}

func TestEverySongThatIsFoundCanBeReadByItsName(t *testing.T) {
	all := files{
		"a.xm.gz": sourcetest.Gzip(tune("Gzipped")), "no name": sourcetest.Gzip(sourcetest.Gzip(tune("Twice"))), "inflated.xm.gz": tune("Inflated"),
		"padded.xmgz": append(sourcetest.Gzip(tune("Padded")), bytes.Repeat([]byte{0x1a}, 100)...),
		"four.zip":    nested(4, "a.xm", tune("Four deep")),
		"mixed.zip.gz": sourcetest.Gzip(sourcetest.Zip(files{
			"in/a.xm.gz": sourcetest.Gzip(tune("Mixed")), "b.gz": sourcetest.Gzip(nested(2, `x\b.xm`, tune("Inner"))), "c.xm": tune("Last"),
		})),
		"notes.txt.gz": sourcetest.Gzip([]byte("greetings")), "letter.docx": sourcetest.Zip(files{"a.xml": {1}}), "empty.zip": sourcetest.Zip(nil),
		"PSM notes": []byte("PSM is a format"),
	}
	want := map[string]string{
		"a.xm.gz": "Gzipped", "no name": "Twice", "inflated.xm.gz": "Inflated", "padded.xmgz": "Padded",
		"four.zip/z.zip/z.zip/z.zip/a.xm": "Four deep", "mixed.zip.gz/in/a.xm.gz": "Mixed",
		"mixed.zip.gz/b.gz/z.zip/x/b.xm": "Inner", "mixed.zip.gz/c.xm": "Last",
	}
	onDisk(t, files{"mixed.zip.gz": all["mixed.zip.gz"]})
	got := map[string]string{}
	for name, data := range all {
		maps.Copy(got, songsIn(name, data))
		check.OK(t, os.WriteFile(name, data, 0o644))
	}
	check.Same(t, got, want)

	var r source.Reader
	defer r.Close()
	tracks, random := slices.Sorted(maps.Keys(want)), rand.New(rand.NewPCG(1, 1))
	for range 100 {
		track := tracks[random.IntN(len(tracks))]
		check.Same(t, outcome(r.Read(track, nil).Found), want[track])
	}
	listed, skipped := source.TracksAt(".", 100)
	check.Same(t, listed, tracks)
	check.Same(t, len(skipped), 0)
}

func TestWhatLooksLikeASongOrAnArchiveIsNamedWithItsReason(t *testing.T) {
	whole, tar := sourcetest.Gzip(tune("Cut")), make([]byte, 1024)
	copy(tar[257:], "ustar")
	locked := sourcetest.Zip(files{"a.xm": tune("Locked")})
	locked[bytes.LastIndex(locked, []byte("PK\x01\x02"))+8] |= 1
	huge := append(tune("Huge"), make([]byte, formats.MaxFileSize)...)
	hugeZip := append([]byte("PK\x03\x04"), huge...)
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"five.zip":      {nested(5, "a.xm", tune("Five deep")), "more than 4 times"},
		"five gzips":    {sourcetest.Gzip(sourcetest.Gzip(sourcetest.Gzip(sourcetest.Gzip(whole)))), "more than 4 times"},
		"cut gzip":      {whole[:len(whole)-20], "damaged"},
		"cut zip":       {sourcetest.Zip(files{"a.xm": tune("Cut")})[:100], "damaged"},
		"text.xm.gz":    {sourcetest.Gzip([]byte("greetings")), "not an"},
		"page.zip":      {[]byte("<html>"), "web page"},
		"songs.tar.gz":  {sourcetest.Gzip(tar), "tar archive"},
		"download":      {[]byte("Rar!\x1a\x07\x00"), "RAR archive"},
		"in.zip":        {sourcetest.Zip(files{"a.lha": []byte("..-lh5-\x00")}), "LHA archive"},
		"locked.zip":    {locked, "password"},
		"huge.xm.gz":    {sourcetest.Gzip(huge), "64 MiB"},
		"huge song.zip": {sourcetest.Zip(files{"a.xm": huge}), "64 MiB"},
		"huge.zip.gz":   {sourcetest.Gzip(hugeZip), "64 MiB"},
	} {
		got := slices.Collect(maps.Values(songsIn(name, c.data)))
		if len(got) != 1 || !strings.Contains(got[0], c.want) {
			t.Errorf("%s gives %q, not %q", name, got, c.want)
		}
	}
}

func TestAnArchiveThatSwellsWithoutEndIsCutShort(t *testing.T) {
	data := append(tune("Large"), make([]byte, 16<<20)...)
	for range 4 {
		members := files{}
		for i := range 4 {
			members[fmt.Sprint(i)] = data
		}
		data = sourcetest.Zip(members)
	}
	got := songsIn("bomb.zip", data)
	if len(got) > 20 || !strings.Contains(got["bomb.zip"], "times its size") {
		t.Errorf("of 256 songs, %d were unpacked, and the zip gives %q", len(got), got["bomb.zip"])
	}
}

func TestReadingATrackByName(t *testing.T) {
	broken := append([]byte("IMPM"), make([]byte, 196)...)
	onDisk(t, files{
		"one.zip":    sourcetest.Zip(files{"a.xm": tune("Alone"), "readme.txt": []byte("hello")}),
		"deep.zip":   nested(4, "a.xm.gz", sourcetest.Gzip(tune("Deep"))),
		"beside.zip": sourcetest.Zip(files{"a.it": broken, "b.xm": tune("Sound"), "c.xm": nil}),
		"two.zip":    sourcetest.Zip(files{"a.it": broken, "b.xm": tune("B"), "c.xm": tune("C")}),
		"take#2":     tune("Named"), "hash.zip": sourcetest.Zip(files{"a#2": tune("Member")}),
		"bad.zip":  sourcetest.Zip(files{"a.xm": nil}),
		"none.zip": sourcetest.Zip(files{"readme.txt": []byte("hello")}),
		"empty":    nil, "huge": nil,
	})
	check.OK(t, os.Truncate("huge", formats.MaxFileSize+1))
	for track, want := range map[string]string{
		"one.zip": "Alone", "one.zip#2": "Alone", "take#2": "Named", "hash.zip/a#2": "Member",
		"deep.zip": "Deep", "deep.zip/z.zip": "Deep", "beside.zip": "Sound", "two.zip/c.xm": "C",
		"two.zip": "as in two.zip/b.xm", "bad.zip": "is empty", "none.zip": "holds no song", "one.zip/b.xm": "no file of that name",
		"none": "no such file", "none/a.xm": "no such file", ".": "a folder", "empty": "is empty", "huge": "limit of 64 MiB",
	} {
		if got := outcome(source.Read(nil, track, nil).Found); !strings.Contains(got, want) {
			t.Errorf("%s gives %q, not %q", track, got, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, track := range []string{"one.zip", "one.zip/a.xm"} {
		check.Same(t, errors.Is(source.Read(nil, track, work.Until(ctx, nil)).Err, context.Canceled), true)
	}
}

func TestTheLargestSongIsStoredThoughItCannotBeCompressed(t *testing.T) {
	song := source.Found{Track: strings.Repeat("long/", 2000) + "a.xm", Data: make([]byte, formats.MaxFileSize)}
	_, _ = rand.NewChaCha8([32]byte{}).Read(song.Data)
	s := store.Memory()
	copied, err := source.CopyOf(s, song, nil)
	check.OK(t, err)
	check.OK(t, copied.Save(s, nil))
	check.Same(t, bytes.Equal(source.Read(s, copied.Track, nil).Data, song.Data), true)
}

// FuzzArchives checks that whatever is found in a file is within the limit, and can be read again by its name.
func FuzzArchives(f *testing.F) {
	song := tune("Seed")
	for _, seed := range [][]byte{
		sourcetest.Gzip(song), nested(4, "a.xm", song), sourcetest.Gzip(sourcetest.Zip(files{"a.xm.gz": sourcetest.Gzip(song), "caf\x82/b.it": []byte("IMPM")})),
	} {
		f.Add(seed, "a.xm")
	}
	f.Fuzz(func(t *testing.T, data []byte, name string) {
		s := store.Memory()
		// The second form gets a changed file past the checksum of the zip around it.
		for _, file := range [][]byte{data, sourcetest.Zip(files{name: data})} {
			check.OK(t, s.Write("songs/a.zip", file))
			opened, err := source.Open(s, "imported:a")
			if err != nil {
				continue
			}
			for found := range opened.Songs(nil) {
				if found.Err != nil {
					continue
				}
				again := source.Read(s, found.Track, nil)
				if len(found.Data) > formats.MaxFileSize || again.Err != nil {
					t.Fatalf("%q has %d bytes, and read again gives %v", found.Track, len(found.Data), again.Err)
				}
				copied, err := source.CopyOf(s, found, nil)
				check.OK(t, err)
				check.OK(t, copied.Save(s, nil))
				check.Same(t, bytes.Equal(source.Read(s, copied.Track, nil).Data, found.Data), true)
			}
		}
	})
}
