//go:build !js

package library

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"drumhero/game/judge"
	"drumhero/game/song"
	"drumhero/game/source/sourcetest"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/check"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/xm/xmtest"
)

// beat returns a song with drums, whose notes depend on its title.
func beat(title string) []byte {
	var seed int
	for _, r := range title {
		seed = seed*31%65521 + int(r)
	}
	kicks := strings.NewReplacer("0", ".", "1", "x").Replace(fmt.Sprintf("1%015b", seed%(1<<15)))
	kick, snare, hat := xmtest.Kick(), xmtest.Snare(), xmtest.Hihat()
	kick.Samples[0].PCM[100] = int16(seed)
	m := xmtest.Module(xmtest.Beat(strings.Repeat(kicks, 4), strings.Repeat("....x...", 8), strings.Repeat("x.", 32)), kick, snare, hat)
	m.Title = title
	return xmtest.Bytes(m)
}

// drone returns a song with no drums, and that text in its instrument.
func drone(title, text string) []byte {
	tone := xmtest.Tone()
	tone.Name = text
	m := xmtest.Module(xmtest.Pattern("C-4 01", "", "E-4 01", "", "G-4 01", "", "B-4 01", ""), tone)
	m.Title = title
	return xmtest.Bytes(m)
}

type files = map[string][]byte

func write(t testing.TB, folder string, all files) string {
	t.Helper()
	for name, data := range all {
		name = filepath.Join(folder, name)
		check.OK(t, os.MkdirAll(filepath.Dir(name), 0o755))
		check.OK(t, os.WriteFile(name, data, 0o644))
	}
	return folder
}

// own opens a library without the bundled tracks, which are slow to chart in every test.
func own(t testing.TB, s *store.Store, folders ...string) *Library {
	t.Helper()
	l := Open(s)
	clear(l.files)
	l.changed()
	l.publish()
	for _, folder := range folders {
		check.OK(t, l.AddFolder(folder))
	}
	return l
}

// scan does one whole scan, in the foreground.
func scan(l *Library) *Library {
	var w watcher
	defer w.close()
	select {
	case <-l.wake:
	default:
	}
	l.scan(&w)
	return l
}

func titles(entries []*Entry) (all []string) {
	for _, e := range entries {
		all = append(all, e.Title)
	}
	return all
}

func await(t *testing.T, l *Library, want ...string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if l.Status().Phase == Idle && slices.Equal(titles(l.Snapshot().Songs), want) {
			return
		}
	}
	t.Fatalf("the library has %q, want %q", titles(l.Snapshot().Songs), want)
}

func TestFindsSongsByContentAndListsBadFiles(t *testing.T) {
	all := files{
		"a.xm": beat("Alpha"), "deep/er/no extension": beat("Beta"), "UNTITLED.XM": beat(""),
		"pack.bin": sourcetest.Zip(files{
			"1997/c.xm": beat("Gamma"), "in.zip": sourcetest.Zip(files{"d.xm": beat("Delta")}), "caf\x82.xm": beat("  "),
			"__MACOSX/._c.xm": {0}, "notes.txt": []byte("greetings"), "torn.xm": []byte("Extended Module: torn"),
		}),
		"readme.txt": []byte("hello"), ".git/e.xm": beat("Hidden"),
		"empty.xm": nil, "other.okt": []byte("OKTASONG"), "torn.zip": []byte("PK\x03\x04"), "huge.xm": nil,
	}
	folder := write(t, t.TempDir(), all)
	check.OK(t, os.Truncate(filepath.Join(folder, "huge.xm"), 64<<20+1))
	_ = os.Symlink(folder, filepath.Join(folder, "deep", "circle")) // where links are allowed
	s := store.Memory()
	snapshot := scan(own(t, s, folder, filepath.Join(folder, "deep"))).Snapshot()

	check.Same(t, titles(snapshot.Songs), []string{"Alpha", "Beta", "café.xm", "Delta", "Gamma", "UNTITLED.XM"})
	for _, e := range snapshot.Songs {
		opened, err := OpenSong(s, e.Track, nil)
		check.OK(t, err)
		check.Same(t, []string{opened.Title, opened.ID()}, []string{e.Title, e.ID})
		check.Same(t, e.HasDrums(), true)
		check.Same(t, e.Length, 64*120*time.Millisecond)
	}
	reasons := map[string]string{"empty.xm": "empty", "huge.xm": "64 MiB", "other.okt": "Oktalyzer", "torn.xm": "again", "torn.zip": "damaged"}
	check.Same(t, titles(snapshot.Bad), slices.Sorted(maps.Keys(reasons)))
	for _, e := range snapshot.Bad {
		if !strings.Contains(e.Problem, reasons[e.Title]) || strings.Contains(e.Problem, folder) {
			t.Errorf("%s: %s", e.Title, e.Problem)
		}
	}
	delete(all, "huge.xm")
	for name, want := range all {
		if got, _ := os.ReadFile(filepath.Join(folder, name)); !bytes.Equal(got, want) {
			t.Errorf("%s has changed", name)
		}
	}
}

func TestWatchesFolders(t *testing.T) {
	folder := write(t, t.TempDir(), files{"a.xm": beat("Alpha")})
	l := own(t, store.Memory(), folder)
	l.Start()
	defer l.Close()
	await(t, l, "Alpha")
	write(t, folder, files{"new/b.xm": beat("Beta")})
	await(t, l, "Alpha", "Beta")
	write(t, folder, files{"new/b.xm": drone("Edited", "")})
	check.OK(t, os.Remove(filepath.Join(folder, "a.xm")))
	await(t, l, "Edited")
	l.RemoveFolder(folder)
	await(t, l)
}

func TestHoldStopsTheScan(t *testing.T) {
	l := own(t, store.Memory(), write(t, t.TempDir(), files{"a.xm": beat("Alpha")}))
	synctest.Test(t, func(t *testing.T) {
		l.open, l.close = context.WithCancel(t.Context())
		l.Hold(true)
		go l.readTitles()
		synctest.Wait() // The scan has now either ended or blocked.
		check.Same(t, len(l.Snapshot().Songs), 0)
		l.Hold(false)
		synctest.Wait()
		check.Same(t, titles(l.Snapshot().Songs), []string{"Alpha"})
	})
}

func TestAChartThatIsStoppedLeavesNoBadFile(t *testing.T) {
	l := own(t, store.Memory(), write(t, t.TempDir(), files{"a.xm": beat("Alpha")}))
	l.readTitles()
	steps := 0
	l.progress = l.whenFree(func(int, int) error {
		steps++
		if steps == 4 {
			l.close()
		}
		return nil
	})
	l.chartEntries()
	l.publish()
	check.Same(t, titles(l.Snapshot().Songs), []string{"Alpha"})
	check.Same(t, l.Snapshot().Songs[0].Charted, false)
}

func TestAnotherBuildsCacheIsShownAndThenChecked(t *testing.T) {
	folder := write(t, t.TempDir(), files{"a.xm": beat("Alpha"), "unseen": beat("Beta"), "refused.xm": beat("Gamma")})
	s := store.Memory()
	old := scan(own(t, s, folder))
	old.files[filepath.Join(folder, "a.xm")].entries[0].BPM = 1
	old.files[filepath.Join(folder, "unseen")].entries = nil
	old.files[filepath.Join(folder, "refused.xm")].entries[0].Problem = "it is of a format that is not played"
	old.changed()
	old.saveCache()
	check.OK(t, s.Write("cache/"+cacheName, append([]byte("another build\n"), s.ReadCache(cacheName)...)))

	l := own(t, s)
	l.loadCache()
	l.publish()
	check.Same(t, titles(l.Snapshot().Songs), []string{"Alpha"})
	check.Same(t, titles(scan(l).Snapshot().Songs), []string{"Alpha", "Beta", "Gamma"})
	check.Same(t, l.Snapshot().Songs[0].BPM, 125)
}

func TestCacheSparesUnchangedFilesAndOutlastsAnUnpluggedDrive(t *testing.T) {
	folder := write(t, filepath.Join(t.TempDir(), "drive"), files{"a.xm": beat("Alpha"), "bad.xm": nil})
	s := store.Memory()
	first := scan(own(t, s, folder)).Snapshot()

	// The same size and time with other content shows whether the file is read again.
	name := filepath.Join(folder, "a.xm")
	info, err := os.Stat(name)
	check.OK(t, err)
	check.OK(t, os.WriteFile(name, make([]byte, info.Size()), 0o644))
	check.OK(t, os.Chtimes(name, time.Time{}, info.ModTime()))

	check.OK(t, os.Rename(folder, folder+"-away"))
	l := own(t, s)
	l.loadCache()
	check.Same(t, len(scan(l).Snapshot().Songs), 0)
	check.Same(t, titles(l.Snapshot().Bad), []string{"drive"})

	check.OK(t, os.Rename(folder+"-away", folder))
	l = own(t, s)
	l.loadCache()
	if diff := cmp.Diff(first, scan(l).Snapshot(), cmp.AllowUnexported(Entry{}, Facts{})); diff != "" {
		t.Error(diff)
	}
}

func TestLimit(t *testing.T) {
	songs := files{"a.xm": beat("A"), "b.xm": beat("B"), "c.xm": beat("C")}
	for _, all := range []files{songs, {"pack.zip": sourcetest.Zip(songs)}} {
		s := store.Memory()
		l := own(t, s, write(t, t.TempDir(), all))
		l.limit = 2
		check.Same(t, titles(scan(scan(l)).Snapshot().Songs), []string{"A", "B"})
		check.Same(t, titles(l.Snapshot().Bad), []string{"The library"})
		check.Same(t, len(s.Problems()), 1)
	}
}

func TestSearch(t *testing.T) {
	l := scan(own(t, store.Memory(), write(t, t.TempDir(), files{
		"Keygen/crush.xm": beat(""), "x.xm": beat("Café Noir"), "Cafe\u0301/y.xm": beat("Zed"), "z.xm": drone("ambient", "greets to cafe crew"),
	})))
	zed, err := OpenSong(l.store, l.Snapshot().Songs[3].Track, nil)
	check.OK(t, err)
	l.SetFavorite(zed, true)
	played := take.Header{Song: zed.ID(), Speed: 1, Finished: true, Tally: judge.Tally{Good: 1}}
	played.Chart = take.ChartIDOf(zed, played.Options())
	records := take.RecordsOf([]take.Summary{{Header: played}})
	for _, c := range []struct {
		Query
		want []string
	}{
		{Query{Text: "CAFE"}, []string{"Café Noir", "ambient", "Zed"}},
		{Query{Text: " noir  café"}, []string{"Café Noir"}},
		{Query{Text: "keygen"}, []string{"crush.xm"}},
		{Query{Text: "z.xm"}, []string{"ambient"}},
		{Query{Text: filepath.Base(os.TempDir())}, nil},
		{Query{Filter: WithDrums}, []string{"Café Noir", "crush.xm", "Zed"}},
		{Query{Filter: Favorites}, []string{"Zed"}},
		{Query{Order: ByLength}, []string{"ambient", "Café Noir", "crush.xm", "Zed"}},
		{Query{Order: ByScore}, []string{"Zed", "ambient", "Café Noir", "crush.xm"}},
	} {
		check.Same(t, titles(l.Search(l.Snapshot(), c.Query, records)), c.want)
	}
}

func TestEntriesInSightAreChartedFirst(t *testing.T) {
	q := chartQueue{order: []string{"a", "b", "c"}, waiting: map[string]uncharted{}}
	for _, track := range q.order {
		q.waiting[track] = uncharted{Entry: &Entry{Track: track}}
	}
	inSight := []*Entry{{Track: "charted"}, {Track: "b"}}
	check.Same(t, q.next(inSight).Track+q.next(inSight).Track+q.next(inSight).Track, "bac")
}

func TestACorrectionReachesEverySongWithThatSample(t *testing.T) {
	l := scan(own(t, store.Memory(), write(t, t.TempDir(), files{"a.xm": beat("A"), "b.xm": drone("B", ""), "c.xm": drone("C", "")})))
	before := l.Snapshot().Songs
	b, err := OpenSong(l.store, before[1].Track, nil)
	check.OK(t, err)
	check.OK(t, l.corrections.Update(func(c *song.Corrections) { c.SetRole(b, b.Sounds()[0].ID, drums.Tom) }))
	after := scan(l).Snapshot().Songs
	check.Same(t, []bool{after[0] == before[0], before[2].HasDrums(), after[2].HasDrums()}, []bool{true, false, true})
}
