package take_test

import (
	"slices"
	"testing"
	"time"

	"drumhero/game/judge"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/check"
)

// between returns the part of a take from one time up to another, as a round that stands at the latter gives it.
func between(whole *take.Take, from, to time.Duration) *take.Take {
	outside := func(at time.Duration) bool { return at < from || at >= to }
	t := *whole
	t.Reached, t.Finished = to, false
	t.Events = slices.DeleteFunc(slices.Clone(t.Events), func(e take.Event) bool { return outside(e.Time) })
	t.Verdicts = slices.DeleteFunc(slices.Clone(t.Verdicts), func(v judge.Verdict) bool { return outside(v.Time) })
	return &t
}

// draftUntil saves a take every two seconds of its time.
func draftUntil(t *testing.T, d *take.Draft, whole *take.Take, end time.Duration) {
	t.Helper()
	for at := 2 * time.Second; at <= end; at += 2 * time.Second {
		check.OK(t, d.Save(between(whole, d.From(), at)))
	}
}

func takeFiles(t *testing.T, s *store.Store) []string {
	t.Helper()
	names, err := s.List("takes")
	check.OK(t, err)
	return names
}

func TestADraftIsReadAsItsTakeUntilItIsFinished(t *testing.T) {
	const end = 200 * time.Second
	s, whole := store.Memory(), played(1, 2000)
	draft, other := take.OpenHistory(s).NewDraft(), take.OpenHistory(s)
	draftUntil(t, draft, whole, end)
	check.Same(t, len(takeFiles(t, s)), 5)

	save(t, other, played(2, 10))
	want := between(whole, take.Beginning, end)
	want.Player = take.UnnamedPlayer
	want.ID = take.OpenHistory(s).Summaries()[0].ID // That history writes the index.
	got, err := other.Load(want.ID)
	check.OK(t, err)
	check.Same(t, got, want)
	check.Same(t, other.Summaries()[0], want.Summary())

	check.OK(t, draft.Finish(whole))
	check.Same(t, len(takeFiles(t, s)), 2)
	check.Same(t, take.OpenHistory(s).Summaries()[0], whole.Summary())
	check.Same(t, other.Summaries()[0], whole.Summary())
}

func TestNoSegmentOfATwoHourTakeIsLarge(t *testing.T) {
	s, whole := store.Memory(), played(1, 8*7200)
	whole.Bars = nil
	draft := take.OpenHistory(s).NewDraft()
	for at := time.Duration(0); at <= 2*time.Hour; at += 20 * time.Second {
		check.OK(t, draft.Save(between(whole, draft.From(), at)))
	}
	for _, name := range takeFiles(t, s) {
		file, err := s.Read(name)
		check.OK(t, err)
		if len(file) > 16<<10 {
			t.Errorf("%s has %d bytes", name, len(file))
		}
	}
	check.Same(t, take.OpenHistory(s).Summaries()[0].All.Tally().Notes(), whole.Tally.Notes())
}

func TestADamagedSegmentCostsOnlyWhatFollowsIt(t *testing.T) {
	s := store.Memory()
	draftUntil(t, take.OpenHistory(s).NewDraft(), played(1, 2000), 200*time.Second)
	check.OK(t, s.Write(takeFiles(t, s)[2], []byte("scrambled")))
	check.Same(t, take.OpenHistory(s).Summaries()[0].Reached, 52*time.Second)
	check.Same(t, len(s.Problems()), 1)
}
