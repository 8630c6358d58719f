package setlist_test

import (
	"bytes"
	"encoding/json"
	"testing"
	"testing/fstest"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/library"
	"drumhero/game/setlist"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/check"
)

var monday = time.Date(2027, 3, 1, 12, 0, 0, 0, time.UTC)

func TestOnlyATakeOfWhatWasAskedTicksAnItemOff(t *testing.T) {
	item := setlist.Item{Song: "s", Level: new(chart.Hard), Speed: 0.9, Target: 0.8}
	list := setlist.List{Since: monday, Items: []setlist.Item{item}}
	for name, change := range map[string]func(*take.Header){
		"":           func(*take.Header) {},
		"earlier":    func(h *take.Header) { h.Started = monday.Add(-time.Hour) },
		"easier":     func(h *take.Header) { h.Level = chart.Medium },
		"slower":     func(h *take.Header) { h.Speed = 0.85 },
		"quit":       func(h *take.Header) { h.Finished = false },
		"a guest's":  func(h *take.Header) { h.Guest = true },
		"autoplayed": func(h *take.Header) { h.Mode = take.Autoplay },
		"inaccurate": func(h *take.Header) { h.Tally.Missed = 3 },
	} {
		h := take.Header{
			Song: "s", Started: monday, Level: chart.Expert, Speed: 1, Finished: true, Tally: judge.Tally{Perfect: 9},
		}
		change(&h)
		if reached := list.Marks([]take.Summary{{Header: h}}, nil)[0].Reached; reached != (name == "") {
			t.Errorf("a take that is %q: reached is %v", name, reached)
		}
	}
}

func TestASharedListArrivesWholeAndOnce(t *testing.T) {
	list := setlist.List{Name: "Week 1", Since: monday, Items: []setlist.Item{{
		Song: "backbeat", Title: "The Backbeat", Track: "backbeat", Level: new(chart.Hard),
		First: 2, Last: 5, Passes: 3, Speed: 0.8, Target: 0.9, Note: "Count aloud.",
	}}}
	var file bytes.Buffer
	check.OK(t, setlist.Share(&file, store.Memory(), list, nil))
	pupil := store.Memory()
	for range 2 {
		dropped := library.Open(pupil).Drop(fstest.MapFS{"week.zip": {Data: file.Bytes()}}, store.Rules{}, nil)
		_, err := setlist.Receive(pupil, dropped.Shared[0], monday)
		check.OK(t, err)
	}
	check.Same(t, setlist.Open(pupil).Get().Sorted(), []setlist.List{list})
	check.Same(t, len(pupil.Problems()), 0)
}

func TestAStrangeSharedListIsBroughtIntoRange(t *testing.T) {
	const strange = `[{"items": [{"song_index": 7}, {"song_index": 0, "track": "/etc/x", "speed": 99, "first_bar": 4}]}]`
	home := store.Memory()
	_, err := setlist.Receive(home, library.Shared{
		Songs:       []library.SharedSong{{Track: "backbeat", ID: "backbeat"}},
		Attachments: map[string]json.RawMessage{"setlists": json.RawMessage(strange)},
	}, monday)
	check.OK(t, err)
	want := setlist.Item{Song: "backbeat", Track: "backbeat", Speed: 1.5, First: 4, Last: 4, Passes: 1}
	check.Same(t, setlist.Open(home).Get().Lists["Set list"].Items, []setlist.Item{want})
}

func TestADeletedListComesBackForAMonthAndReplacesNone(t *testing.T) {
	var shelf setlist.Shelf
	shelf.Repair()
	week := func(song string) setlist.List { return setlist.List{Items: []setlist.Item{{Song: song}}} }
	for _, song := range []string{"a", "b"} {
		shelf.Lists["Week"] = week(song)
		shelf.Delete("Week", monday)
	}
	check.Same(t, shelf.Recoverable(monday.AddDate(0, 0, take.DeletedDays)), []string{"Week", "Week 2"})
	shelf.Lists["Week"] = week("c")
	shelf.Undelete("Week")
	check.Same(t, shelf.Lists, map[string]setlist.List{"Week": week("c"), "Week 2": week("a")})
	shelf.Delete("Week", monday.AddDate(0, 0, take.DeletedDays+1))
	check.Same(t, len(shelf.Deleted), 1)
}
