package practice

import (
	"testing"

	"drumhero/game/judge"
	"drumhero/game/library"
	"drumhero/game/store"
	"drumhero/game/take"
)

func TestAnAttemptPassesAsItsLessonDoes(t *testing.T) {
	lessons := library.Open(store.Memory()).Snapshot().Lessons
	first := lessons[0]
	for name, c := range map[string]struct {
		hits     int
		finished bool
		want     bool
	}{"at the mark": {75, true, true}, "under it": {74, true, false}, "quit": {100, false, false}} {
		h := take.Header{
			Song: first.ID, Track: first.Track, Level: LessonLevel, Speed: 1, Finished: c.finished,
			Tally: judge.Tally{Perfect: c.hits, Missed: 100 - c.hits},
		}
		attempt, ok := AttemptOf(h)
		if listed := Passed(first, take.RecordsOf([]take.Summary{{Header: h}})); !ok || attempt.Passed != c.want || listed != c.want {
			t.Errorf("%s: the attempt is %+v, and the list says %v", name, attempt, listed)
		} else if attempt.Next.Name != lessons[1].Track {
			t.Errorf("%s: next is %s", name, attempt.Next.Name)
		}
	}
}
