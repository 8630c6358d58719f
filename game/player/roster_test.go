package player_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"drumhero/game/backup"
	"drumhero/game/chart"
	"drumhero/game/player"
	"drumhero/game/practice"
	"drumhero/game/session"
	"drumhero/game/stats"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/check"
)

type household struct {
	*player.Roster
	store   *store.Store
	history *take.History
}

func open(s *store.Store) household {
	history := take.OpenHistory(s)
	return household{player.Open(s, history), s, history}
}

var noon = time.Date(2027, 3, 1, 12, 0, 0, 0, time.UTC)

func (h household) play(t *testing.T, name, title string) string {
	played := take.Take{Header: take.Header{Player: name, Title: title}}
	check.OK(t, h.history.Save(&played))
	return played.ID
}

func (h household) titles(name string) (titles string) {
	for _, s := range h.history.SummariesOf(name) {
		titles += s.Title
	}
	return titles
}

func (h household) restoreInto(t *testing.T, to household) {
	var zipped bytes.Buffer
	_, err := h.store.Backup(&zipped, nil)
	check.OK(t, err)
	path := filepath.Join(t.TempDir(), "backup.zip")
	check.OK(t, os.WriteFile(path, zipped.Bytes(), 0o600))
	restored, err := backup.RestoreFile(to.store, path, nil)
	check.OK(t, err)
	check.Same(t, len(restored.Skipped), 0)
}

func TestPlayingSettingsAreEachPlayersOwnAndTheRestAreShared(t *testing.T) {
	h := open(store.Memory())
	check.OK(t, h.ChangeSettings(take.UnnamedPlayer, func(s *session.Settings) { s.ScrollSpeed = 2 }))
	check.OK(t, h.Add("Ada"))
	check.OK(t, h.ChangeSettings("Ada", func(s *session.Settings) { s.Level, s.FullScreen = chart.Hard, true }))
	check.OK(t, h.Rename("Ada", "Bo"))
	first, second := session.DefaultSettings(), session.DefaultSettings()
	first.ScrollSpeed, first.FullScreen = 2, true
	second.Level, second.FullScreen = chart.Hard, true
	check.Same(t, h.Settings(take.UnnamedPlayer) == first, true)
	check.Same(t, h.Settings("Bo") == second, true)
}

func TestTakesFollowARenameAndAMove(t *testing.T) {
	h := open(store.Memory())
	old := h.play(t, "", "a")
	check.OK(t, h.Add("Ada"))
	h.play(t, "Ada", "b")
	check.OK(t, h.Rename("Ada", "Bo"))
	check.OK(t, h.Rename(take.UnnamedPlayer, "Ada"))
	check.Same(t, h.Names(), []string{"Ada", "Bo"})
	check.Same(t, []string{h.titles("Ada"), h.titles("Bo")}, []string{"a", "b"})
	check.OK(t, h.history.Move(old, "Bo", false))
	check.Same(t, []int{len(h.titles("Ada")), len(h.titles("Bo"))}, []int{0, 2})
	if h.Remove("Bo") == nil || h.Remove("Ada") == nil {
		t.Error("a player with takes, or the first player, was removed")
	}
}

func TestANameIsNeverEmptyLongOrTaken(t *testing.T) {
	h := open(store.Memory())
	check.OK(t, h.Add("Ada"))
	for _, name := range []string{" ", "ADA ", "guest", "player 1", strings.Repeat("x", player.LongestName+1)} {
		if _, err := h.Vet(name, ""); err == nil {
			t.Errorf("%q was allowed", name)
		}
	}
}

func TestADeletedTakeComesBackUntilItIsErasedWithItsSegments(t *testing.T) {
	h := open(store.Memory())
	killed := take.Take{Header: take.Header{Title: "a", Started: noon, Reached: time.Second}}
	check.OK(t, h.history.NewDraft().Save(&killed))
	check.OK(t, h.history.Delete(killed.ID, noon))
	check.Same(t, h.titles(""), "")
	check.OK(t, h.history.EraseDeleted(noon.AddDate(0, 0, take.DeletedDays)))
	check.OK(t, h.history.Undelete(killed.ID))
	check.Same(t, h.titles(""), "a")

	check.OK(t, h.history.Delete(killed.ID, noon))
	check.OK(t, h.history.EraseDeleted(noon.AddDate(0, 0, take.DeletedDays+2)))
	files, err := h.store.List("takes")
	check.OK(t, err)
	check.Same(t, len(files)+len(h.history.Deleted()), 0)
}

func TestABackupCarriesPlayersAndDeletesNoTakeThatIsHere(t *testing.T) {
	pupil, teacher := open(store.Memory()), open(store.Memory())
	id := pupil.play(t, "", "a")
	check.OK(t, pupil.Rename(take.UnnamedPlayer, "Ada"))
	teacher.play(t, "", "t")
	pupil.restoreInto(t, teacher)
	check.Same(t, teacher.Names(), []string{take.UnnamedPlayer, "Ada"})
	check.Same(t, []string{teacher.titles(take.UnnamedPlayer), teacher.titles("Ada")}, []string{"t", "a"})

	check.OK(t, pupil.history.Delete(id, noon))
	fresh := open(store.Memory())
	pupil.restoreInto(t, teacher)
	pupil.restoreInto(t, fresh)
	check.Same(t, []string{teacher.titles("Ada"), fresh.titles("")}, []string{"a", ""})
	check.Same(t, fresh.Names(), []string{"Ada"})
}

func TestANameStaysTextInASpreadsheet(t *testing.T) {
	h := open(store.Memory())
	h.play(t, "=1+1", "a")
	var csv strings.Builder
	check.OK(t, stats.WriteTakes(&csv, stats.CSV, h.history.Summaries()))
	if !strings.Contains(csv.String(), `"'=1+1"`) {
		t.Errorf("the name is not guarded in %s", csv.String())
	}
}

func TestInARestoreOnlyWhatAPlayerChoseCounts(t *testing.T) {
	old, here := open(store.Memory()), open(store.Memory())
	for _, h := range []household{old, here} {
		check.OK(t, h.Add("Ada"))
	}
	check.OK(t, old.ChangeSettings("Ada", func(s *session.Settings) { s.ScrollSpeed, s.FreeFills = 2, true }))
	check.OK(t, old.ChangePlans("Ada", func(p *practice.Plans) { p.Aids.Loop = false }))
	check.OK(t, old.SetLeftHanded("Ada", true))
	for _, free := range []bool{true, false} { // To go back to the default is a choice too.
		check.OK(t, here.ChangeSettings("Ada", func(s *session.Settings) { s.Level, s.FreeFills = chart.Hard, free }))
	}
	check.OK(t, here.ChangePlans("Ada", func(p *practice.Plans) { p.Aids.Guide = 0.5 }))
	old.restoreInto(t, here)

	want := session.DefaultSettings()
	want.ScrollSpeed, want.Level = 2, chart.Hard
	check.Same(t, here.Settings("Ada") == want, true)
	check.Same(t, here.Plans("Ada").Aids, practice.Aids{ClickBars: 1, Guide: 0.5})
	check.Same(t, here.LeftHanded("Ada"), true)
}

func TestAChoiceOfANewerReleaseLeavesThePlayersOtherChoicesInUse(t *testing.T) {
	s := store.Memory()
	const file = `{"version": 1, "data": {"players": {"Ada": {"playing": {"level": "legend", "scroll_speed": 2}}}}}`
	check.OK(t, s.Write("players.json", []byte(file)))
	check.Same(t, open(s).Settings("Ada").ScrollSpeed, 2)
}

func TestTakesWithNoNameAreInDoubtOnlyWhereSomeonePlaysAlready(t *testing.T) {
	pupil, teacher, fresh := open(store.Memory()), open(store.Memory()), open(store.Memory())
	id := pupil.play(t, "", "a")
	teacher.play(t, "", "t")
	inDoubt := func(to household) []string {
		arrivals := to.Expect()
		pupil.restoreInto(t, to)
		return arrivals.InDoubt()
	}
	check.Same(t, len(inDoubt(fresh)), 0)
	check.Same(t, inDoubt(teacher), []string{id})
	check.OK(t, teacher.AddOwner("Ada", []string{id}))
	check.Same(t, len(inDoubt(teacher)), 0)
	check.Same(t, []string{teacher.titles(take.UnnamedPlayer), teacher.titles("Ada")}, []string{"t", "a"})
}
