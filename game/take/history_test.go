package take_test

import (
	"cmp"
	"errors"
	"io/fs"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/check"
	"drumhero/internal/work"
)

// played returns a ranked take of so many notes, every field of it set from seed.
func played(seed uint64, notes int) *take.Take {
	r := rand.New(rand.NewPCG(seed, 0))
	t := &take.Take{Header: take.Header{
		Started: time.Date(2026, 3, 1, 20, 0, 0, r.IntN(1e9), time.FixedZone("", 3600)).Add(time.Duration(seed) * time.Hour),
		Song:    "song", Title: "Café, \"=1+1\"", Track: "songs/café.xm", Level: chart.Hard, Pads: chart.AllLanes,
		Speed: 1.1, Strictness: judge.Relaxed, JudgeOpen: true, To: time.Minute, Reached: time.Minute, Passes: 1, Finished: true,
		Played: 55 * time.Second, Device: "TD-17", Source: kit.Controller, Latency: 7123456, Correction: -2000001,
	}}
	for i := range notes {
		at, lane := time.Duration(i)*time.Second/8, chart.Lane(r.IntN(int(chart.NumLanes)))
		v := judge.Verdict{Time: at, Lane: lane, Offset: time.Duration(r.NormFloat64() * 3e7), Written: 100, Played: uint8(1 + r.IntN(127))}
		v.Grade = judge.Standard.Windows().Grade(v.Offset)
		t.Tally.Add(v.Grade)
		t.Verdicts = append(t.Verdicts, v)
		t.Events = append(t.Events, take.Event{Time: at + v.Offset, Gesture: kit.Gesture{
			Action: kit.Action(i % 8), Lane: lane, Open: i%3 == 0, Key: 38, Velocity: v.Played, Doubt: kit.Doubt(i % 6),
		}})
		if i%16 == 0 {
			t.Bars = append(t.Bars, at)
		}
	}
	return t
}

func save(t testing.TB, h *take.History, takes ...*take.Take) {
	t.Helper()
	for _, one := range takes {
		if err := h.Save(one); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTakeComesBackExactly(t *testing.T) {
	s := store.Memory()
	for seed, notes := range []int{0, 1, 1000} {
		want := played(uint64(seed), notes)
		save(t, take.OpenHistory(s), want)
		got, err := take.OpenHistory(s).Load(want.ID)
		check.Same(t, err, nil)
		check.Same(t, got, want)
		check.Same(t, got.Started.Format(time.RFC3339), want.Started.Format(time.RFC3339))
		if file, _ := s.Read("takes/" + want.ID + ".take"); len(file) > 220+20*notes {
			t.Errorf("%d notes take %d bytes", notes, len(file))
		}
	}
	for _, id := range []string{"nothing", "../up", ""} {
		if _, err := take.OpenHistory(s).Load(id); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("Load(%q): %v", id, err)
		}
	}
}

func TestSummariesFollowTheFiles(t *testing.T) {
	s := store.Memory()
	one, other := take.OpenHistory(s), take.OpenHistory(s)
	early, late, twin := played(1, 50), played(2, 50), played(2, 50)
	save(t, one, late)
	check.Same(t, len(one.Summaries()), 1)
	save(t, other, twin, early)
	save(t, one, late)
	want := []take.Summary{early.Summary(), late.Summary(), twin.Summary()}
	if twin.ID < late.ID {
		slices.Reverse(want[1:])
	}
	check.Same(t, one.Summaries(), want)
	check.Same(t, take.OpenHistory(s).Summaries(), want)
	s.WriteCache("takes.index", []byte("torn"))
	check.Same(t, take.OpenHistory(s).Summaries(), want)
	check.Same(t, len(s.Problems()), 0)
}

func TestEveryDamageIsNoticed(t *testing.T) {
	s, whole := store.Memory(), played(1, 20)
	save(t, take.OpenHistory(s), whole)
	file, _ := s.Read("takes/" + whole.ID + ".take")
	for i := range file {
		flipped := slices.Clone(file)
		flipped[i] ^= 0x10
		for _, damaged := range [][]byte{file[:i], flipped} {
			_ = s.Write("takes/damaged.take", damaged)
			got, err := take.OpenHistory(s).Load("damaged")
			if err == nil { // some bytes of gzip's header mean nothing
				got.ID = whole.ID
				check.Same(t, got, whole)
			} else if newer := i == len("drumhero take\n") && len(damaged) > i; errors.Is(err, store.ErrNewer) != newer {
				t.Errorf("byte %d: %v", i, err)
			}
		}
	}
	check.Same(t, len(take.OpenHistory(s).Summaries()), 1)
}

func TestBestIsOnlyEverRanked(t *testing.T) {
	h := take.OpenHistory(store.Memory())
	for name, spoil := range map[string]func(*take.Take){
		"practice":   func(t *take.Take) { t.Mode = take.Practice },
		"autoplay":   func(t *take.Take) { t.Mode = take.Autoplay },
		"jam":        func(t *take.Take) { t.Mode = take.Jam },
		"slowed":     func(t *take.Take) { t.Speed = 0.95 },
		"unfinished": func(t *take.Take) { t.Finished = false },
		"resting":    func(t *take.Take) { t.Resting = 1 << chart.Kick },
		"excerpt":    func(t *take.Take) { t.From = time.Second },
		"repeated":   func(t *take.Take) { t.Passes = 2 },
		"a guest's":  func(t *take.Take) { t.Guest = true },
		"easier":     func(t *take.Take) { t.Level = chart.Easy },
	} {
		spoiled := played(1, 200)
		spoil(spoiled)
		save(t, h, spoiled)
		if take.RecordsOf(h.Summaries()).Of(take.Contest{Song: "song", Level: chart.Hard}).Best != nil {
			t.Fatalf("a take that is %s is a best score", name)
		}
	}
}

func TestABestIsTheMostAccurateTakeOfItsChartAndStyle(t *testing.T) {
	const arranged, written, corrected take.ChartID = 1, 2, 3
	scored := func(id string, chartID take.ChartID, style take.Style, perfect, score int) take.Summary {
		h := played(1, 0).Header
		h.ID, h.Chart, h.Style, h.Tally = id, chartID, style, judge.Tally{Perfect: perfect, Missed: 100 - perfect, Score: score}
		return take.Summary{Header: h}
	}
	records := take.RecordsOf([]take.Summary{
		scored("one streak", arranged, take.Style{}, 70, 22000),
		scored("scattered", arranged, take.Style{}, 90, 9000),
		scored("longer streak", arranged, take.Style{}, 78, 25200),
		scored("written", written, take.Style{AsWritten: true}, 95, 9500),
		scored("free", arranged, take.Style{FreeFills: true}, 99, 9900),
	})
	for name, c := range map[string]struct {
		chart         take.ChartID
		style         take.Style
		best, earlier string
	}{
		"arranged":                   {arranged, take.Style{}, "scattered", ""},
		"as written":                 {written, take.Style{AsWritten: true}, "written", ""},
		"free fills":                 {arranged, take.Style{FreeFills: true}, "free", ""},
		"after a correction":         {corrected, take.Style{}, "", "scattered"},
		"not charted yet":            {0, take.Style{}, "scattered", ""},
		"needing no added notes now": {written, take.Style{}, "written", "scattered"},
	} {
		record := records.Of(take.Contest{Song: "song", Level: chart.Hard, Style: c.style, Chart: c.chart})
		none := new(take.Summary)
		if best, earlier := cmp.Or(record.Best, none).ID, cmp.Or(record.Earlier, none).ID; best != c.best || earlier != c.earlier {
			t.Errorf("%s: the best is %q and an earlier chart's %q, want %q and %q", name, best, earlier, c.best, c.earlier)
		}
	}
}

func TestSongTime(t *testing.T) {
	loop := take.Header{From: 10, To: 14, Passes: 3}
	check.Same(t, []time.Duration{loop.SongTime(9), loop.SongTime(13), loop.SongTime(14), loop.SongTime(21)}, []time.Duration{9, 13, 10, 13})
}

func TestAStrokeAfterTheEndStaysInTheLastPass(t *testing.T) {
	for passes, late := range []time.Duration{0: 15, 1: 15, 2: 19, 3: 23} {
		pass, place := take.Header{From: 10, To: 14, Passes: passes}.Locate(late)
		check.Same(t, pass, max(passes-1, 0))
		check.Same(t, place, 15)
	}
}

func TestIndexingIsToldOfAndHoldsUpNoSave(t *testing.T) {
	const takes = 40
	s := store.Memory()
	for seed := range uint64(takes) {
		save(t, take.OpenHistory(s), played(seed, 5))
	}
	h, told := take.OpenHistory(s), 0
	h.Indexing = work.Until(t.Context(), func(done, total int) {
		told++
		check.Same(t, [2]int{done, total}, [2]int{told, takes})
		if done == takes/2 {
			save(t, h, played(takes, 5))
		}
	})
	h.Summaries()
	all := h.Summaries()
	check.Same(t, [2]int{told, len(all)}, [2]int{takes, takes + 1})
	check.Same(t, all, take.OpenHistory(s).Summaries())
}
