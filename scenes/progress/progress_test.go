package progress

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"drumhero/game/take"
	"drumhero/internal/check"
	"drumhero/scenes/shell"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/ui"
)

func progress(d *shelltest.Driver) *progressScreen {
	d.Open(shelltest.Blank{}) // so that the tab reads the history again
	d.ShowTab(Tab)
	d.Settle()
	return shelltest.Top[*progressScreen](d)
}

func TestProgressFollowsTheChosenSongAndDrum(t *testing.T) {
	d := shelltest.New(t, Tab)
	if p := progress(d); !p.loaded || len(p.takes) > 0 {
		t.Fatalf("an empty history lists %d takes", len(p.takes))
	}
	d.Shots("progress-empty")
	shelltest.SaveHistory(t, d.Store, 1, 0)
	d.Open(shelltest.Blank{})
	if d.Settle(); len(progress(d).periods) != 1 {
		t.Error("a new take was not charted")
	}
	d.Shots("progress-sparse")

	d = shelltest.New(t, Tab)
	shelltest.SaveHistory(t, d.Store, 90, 85*shelltest.Day) // No day is without a take, whatever the time now.
	p := progress(d)
	d.Shots("progress-days")
	if len(p.periods) != 30 {
		t.Errorf("a month has %d days", len(p.periods))
	}
	d.Choose("Past")
	d.Shots("progress")
	if len(p.takes) != 90 || len(p.periods) != 12 || p.takes[0].Started.Before(p.takes[1].Started) {
		t.Errorf("%d takes over %d weeks", len(p.takes), len(p.periods))
	}
	d.AllocatesNothing()
	if d.Choose("Drum"); len(p.takes) != 60 {
		t.Errorf("%d takes have a hi-hat, want 60", len(p.takes))
	}
	d.Choose("Song")
	d.Shots("progress-songs")
	if d.Press(ui.Down, ui.Choose); len(p.takes) != 30 || p.takes[0].Title != "=1+1" {
		t.Errorf("the latest song has %d takes", len(p.takes))
	}
}

func TestYearsOfProgressFit(t *testing.T) {
	d := shelltest.New(t, Tab)
	shelltest.SaveHistory(t, d.Store, 1200, 6*365*shelltest.Day)
	p := progress(d)
	d.Focus("Past")
	if d.Press(ui.Left); len(p.periods) != 260 {
		t.Errorf("five years have %d weeks", len(p.periods))
	}
	d.Shots("progress-years")
}

func TestTheHistoryIsExportedInEachFormat(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	d := shelltest.New(t, Tab)
	shelltest.SaveHistory(t, d.Store, 1, 0)
	progress(d)
	for _, e := range historyExports {
		name, _, _ := strings.Cut(e.label, "\n")
		d.Choose("Export…")
		d.Choose(name)
		data, err := os.ReadFile(filepath.Join(home, "Drum Hero - "+e.detail+e.extension))
		check.OK(t, err)
		want := 1
		if e.strokes {
			want = 60
		}
		if rows := strings.Count(string(data), "Night Transit"); rows != want {
			t.Errorf("%s names the song %d times, want %d", name, rows, want)
		}
	}
}

func TestAJamOpensWithNoScore(t *testing.T) {
	d := shelltest.New(t, Tab)
	if err := d.History.Save(&take.Take{Header: take.Header{Title: "Jam", Mode: take.Jam, Speed: 1, Played: 200 * time.Second}}); err != nil {
		t.Fatal(err)
	}
	p := progress(d)
	d.Choose("list")
	d.Shots("results-jam")
	if d.Choose("Done"); d.Top() != shell.Screen(p) || p.total.Played != 200*time.Second {
		t.Errorf("the screen is %T, and %v were played", d.Top(), p.total.Played)
	}
}
