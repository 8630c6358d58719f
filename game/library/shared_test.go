package library_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"drumhero/game/beat/beattest"
	"drumhero/game/chart"
	"drumhero/game/editor"
	"drumhero/game/library"
	"drumhero/game/share"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/check"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

// A computer has a library with one song that may be shared.
type computer struct {
	testing.TB
	home  *store.Store
	track string
}

func sharedModule(title string) []byte {
	m := xmtest.Song([]xm.Pattern{beattest.Rock()}, xmtest.Kick(), xmtest.Snare(), xmtest.Hihat())
	m.Title = title
	return xmtest.Bytes(m)
}

func newComputer(t testing.TB) *computer {
	c := &computer{TB: t, home: store.Memory()}
	c.track = c.drop(fstest.MapFS{"beat.xm": {Data: sharedModule("Beat")}}).Tracks[0]
	return c
}

func (c *computer) drop(files fs.FS) library.Dropped {
	return library.Open(c.home).Drop(files, store.Rules{}, nil)
}

func (c *computer) receive(file []byte) library.Dropped {
	return c.drop(fstest.MapFS{"shared.zip": {Data: file}})
}

func (c *computer) song() *song.Song {
	s, err := library.OpenSong(c.home, c.track, nil)
	check.OK(c, err)
	return s
}

func (c *computer) notes() []chart.Note {
	return c.song().Chart(chart.Options{Level: chart.Expert}).Notes
}

func (c *computer) correct(change func(*song.Corrections, *song.Song)) {
	s := c.song()
	check.OK(c, song.OpenCorrections(c.home).Update(func(all *song.Corrections) { change(all, s) }))
}

func (c *computer) fix(bar int, lane chart.Lane) {
	e := editor.Open(c.song(), chart.Options{Level: chart.Expert}, bar)
	e.Use(editor.Sticking, 0, 1, lane)
	e.Apply()
	c.correct(func(all *song.Corrections, s *song.Song) { all.SetEdits(s, e.Edits()) })
}

func (c *computer) share() []byte {
	var file bytes.Buffer
	check.OK(c, share.Write(&file, c.home, c.song(), nil))
	return file.Bytes()
}

func teacher(t testing.TB) *computer {
	c := newComputer(t)
	c.correct(func(all *song.Corrections, s *song.Song) {
		all.SetRole(s, s.Sounds()[2].ID, drums.Ride)
		all.SetBeat(s, chart.Adjustment{Downbeat: 1})
	})
	c.fix(1, chart.Tom1)
	return c
}

func zipOf(t testing.TB, files fs.FS) []byte {
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	check.OK(t, w.AddFS(files))
	check.OK(t, w.Close())
	return file.Bytes()
}

func unzipped(t testing.TB, file []byte, folder string) fstest.MapFS {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	check.OK(t, err)
	files := fstest.MapFS{}
	for _, member := range archive.File {
		data, err := fs.ReadFile(archive, member.Name)
		check.OK(t, err)
		files[folder+member.Name] = &fstest.MapFile{Data: data}
	}
	return files
}

func TestASharedFileGivesTheSameChartHoweverItArrives(t *testing.T) {
	sender := teacher(t)
	file := sender.share()
	folder := unzipped(t, file, "Beat/")
	check.Same(t, len(folder), 2)
	edited := unzipped(t, file, "Downloads/Beat/")
	manifest := edited["Downloads/Beat/drumhero-share.json"]
	manifest.Data = append([]byte("\uFEFF"), manifest.Data...)
	for _, files := range []fstest.MapFS{
		{"a.zip": {Data: file}}, folder, {"again.zip": {Data: zipOf(t, folder)}}, {"edited.zip": {Data: zipOf(t, edited)}},
		{"mailed.zip": {Data: zipOf(t, fstest.MapFS{"a.zip": {Data: file}, "__MACOSX/._a.zip": {}})}},
	} {
		pupil := &computer{TB: t, home: store.Memory()}
		for range 2 {
			dropped := pupil.drop(files)
			check.Same(t, []any{len(dropped.Refused), dropped.Shared[0].Songs[0].Differs}, []any{0, false})
			pupil.track = dropped.Tracks[0]
			check.Same(t, pupil.notes(), sender.notes())
		}
		// The sender's roles do not reach another song with the same samples.
		pupil.track = pupil.drop(fstest.MapFS{"other.xm": {Data: sharedModule("Another")}}).Tracks[0]
		check.Same(t, pupil.song().Sounds()[2].Role, drums.HiHat)
	}
}

func TestTheReceiversOwnChangesStayUntilTheyAgree(t *testing.T) {
	sender, pupil := teacher(t), newComputer(t)
	sender.fix(3, chart.Tom2)
	pupil.correct(func(all *song.Corrections, s *song.Song) {
		all.SetRole(s, s.Sounds()[2].ID, drums.Crash)
		all.SetBeat(s, chart.Adjustment{Downbeat: 2})
	})
	pupil.fix(1, chart.Tom3)
	own := pupil.song().Custom()

	path := filepath.Join(t.TempDir(), "shared.zip")
	check.OK(t, os.WriteFile(path, sender.share(), 0o600))
	check.Same(t, (&computer{t, pupil.home, path}).notes(), sender.notes())
	check.Same(t, pupil.song().Custom().Equal(own), true)

	received := pupil.receive(sender.share()).Shared[0].Songs[0]
	now := pupil.song().Custom()
	check.Same(t, []any{received.Differs, now.Roles, now.Beat, len(now.Edits)}, []any{true, own.Roles, own.Beat, 2})
	for key, e := range own.Edits {
		check.Same(t, now.Edits[key].Equal(e), true)
	}
	check.OK(t, received.TakeTheirs(pupil.home, nil))
	check.Same(t, pupil.notes(), sender.notes())
}

func TestSeveralSongsTravelWithAnAttachment(t *testing.T) {
	sender := newComputer(t)
	var file bytes.Buffer
	w := share.NewWriter(&file, sender.home)
	for _, track := range []string{sender.track, "first-light"} {
		sender.track = track
		sender.fix(2, chart.Tom1)
		_, err := w.Add(sender.song(), nil)
		check.OK(t, err)
	}
	check.OK(t, w.Finish(map[string]json.RawMessage{"list": json.RawMessage(`[1,0]`)}))

	pupil := &computer{TB: t, home: store.Memory(), track: "first-light"}
	shared := pupil.receive(file.Bytes()).Shared[0]
	var order []int
	check.OK(t, json.Unmarshal(shared.Attachments["list"], &order))
	check.Same(t, []string{shared.Songs[order[0]].ID, shared.Songs[order[1]].Title}, []string{"first-light", "Beat"})
	check.Same(t, pupil.notes(), sender.notes())
}

func TestABadSharedFileIsRefusedByItsCauseAndChangesNothing(t *testing.T) {
	with := func(rest string) string { return `{"version":1,"songs":[{"file":"beat.xm","number":1` + rest + `}]}` }
	for manifest, want := range map[string]string{
		`{"version":2,"songs":"of another shape"}`: "newer Drum Hero",
		`{"version":1,"songs":[`:                   "damaged",
		`{"version":1}`:                            "needs a version and a song",
		`{"version":1,"songs":[{}` + strings.Repeat(",{}", share.MostSongs) + `]}`: "may hold 200 songs",
		strings.Repeat(" ", 17<<20):                              "16 MiB of edits",
		with(`,"file":"../beat.xm"`):                             `lacks "../beat.xm"`,
		with(`,"file":"drumhero-share.json"`):                    "not an",
		with(`,"bundled":"/some/file.xm"`):                       "newer Drum Hero",
		with(`,"number":0`):                                      "no such number",
		with(`,"number":9`):                                      "song",
		with(`,"number":"one"`):                                  "cannot hold this string",
		with(`,"custom":{"edits":{"a":{"notes":"NaN kick"}}}`):   "does not start with its row",
		with(`,"custom":{"edits":{"a":{"notes":"0 cowbell"}}}`):  "names no drum",
		with(`,"custom":{"edits":{"a":{"level":"impossible"}}}`): "no level is called",
	} {
		pupil := &computer{TB: t, home: store.Memory()}
		files := fstest.MapFS{"drumhero-share.json": {Data: []byte(manifest)}, "beat.xm": {Data: sharedModule("Beat")}}
		dropped := pupil.receive(zipOf(t, files))
		stored, _ := pupil.home.List(".")
		if len(dropped.Refused) != 1 || !strings.Contains(dropped.Refused[0].Error(), want) || len(stored) > 0 {
			t.Errorf("%.90s: refused with %v, want %q; stored %v", manifest, dropped.Refused, want, stored)
		}
	}
}

// FuzzShared changes the manifest, and wants whatever is taken in to be stored readably and to chart.
func FuzzShared(f *testing.F) {
	files := unzipped(f, teacher(f).share(), "shared/")
	manifest := files["shared/drumhero-share.json"]
	var compact bytes.Buffer
	check.OK(f, json.Compact(&compact, manifest.Data))
	f.Add(compact.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		manifest.Data = data
		backend := store.MemoryBackend()
		pupil := &computer{TB: t, home: store.New(backend)}
		for _, track := range pupil.drop(files).Tracks {
			pupil.home, pupil.track = store.New(backend), track
			notes := pupil.notes()
			check.Same(t, len(pupil.home.Problems()), 0)
			for i, n := range notes {
				if n.Time < 0 || i > 0 && n.Time < notes[i-1].Time {
					t.Fatalf("%+v is out of order", n)
				}
			}
		}
	})
}

func TestASavedExerciseTakesItsEarlierVersionsPlace(t *testing.T) {
	home := store.Memory()
	l := library.Open(home)
	e := editor.OpenExercise(editor.NewExercise("Mine / yours"), 0)
	var versions []string
	replaces := ""
	for step := range 2 {
		e.Use(editor.Notes, 0, step, chart.Snare)
		file, err := editor.File(*e.Exercise())
		check.OK(t, err)
		replaces, err = l.SaveExercise(e.Exercise().Name, file, replaces)
		check.OK(t, err)
		versions = append(versions, replaces)
	}
	all, _ := library.AllTracks(home, nil)
	check.Same(t, []bool{slices.Contains(all, versions[0]), slices.Contains(all, versions[1])}, []bool{false, true})
	old, now := &computer{t, home, versions[0]}, &computer{t, home, versions[1]}
	check.Same(t, []any{len(old.notes()), len(now.notes()), old.song().ID()}, []any{8, 16, now.song().ID()})

	pupil := &computer{TB: t, home: store.Memory()}
	received := pupil.receive(now.share()).Shared[0].Songs[0]
	pupil.track = received.Track
	check.Same(t, []any{received.Differs, pupil.notes()}, []any{false, now.notes()})
}

func TestEditsReachTheLibrarysFacts(t *testing.T) {
	c := newComputer(t)
	l := library.Open(c.home)
	l.Start()
	defer l.Close()
	for bar := range 2 {
		c.fix(bar, chart.Tom1)
		want := take.ChartIDOf(c.song(), chart.Options{Level: chart.Expert})
		charted := func(e *library.Entry) bool { return e.Contest(chart.Expert, take.Style{}).Chart == want }
		for deadline := time.Now().Add(time.Minute); !slices.ContainsFunc(l.Snapshot().Songs, charted); {
			l.InSight(l.Snapshot().Songs[:1]) // The song's title comes first.
			time.Sleep(10 * time.Millisecond)
			if time.Now().After(deadline) {
				t.Fatalf("the library lacks the edit of bar %d, and its status is %+v", bar, l.Status())
			}
		}
	}
}

func TestABackupBringsTheBarsThatAreNotEditedHere(t *testing.T) {
	there, here := newComputer(t), newComputer(t)
	there.fix(0, chart.Tom1)
	there.fix(1, chart.Tom1)
	here.fix(1, chart.Tom2)
	var backup bytes.Buffer
	_, err := there.home.Backup(&backup, nil)
	check.OK(t, err)
	here.receive(backup.Bytes())
	var toms []chart.Lane
	for _, n := range here.notes() {
		if n.Lane.Tom() {
			toms = append(toms, n.Lane)
		}
	}
	check.Same(t, toms, []chart.Lane{chart.Tom1, chart.Tom2})
}
