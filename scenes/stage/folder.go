package stage

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"drumhero/internal/printable"

	"github.com/hajimehoshi/ebiten/v2"
)

// ScanEvery is how often a Folder should be scanned.
const ScanEvery = 150 * time.Millisecond

// ScansToSettle is how many it takes to list the files that were there from the start.
const ScansToSettle = 2

const largestSource = 256 << 10

// Folder is where the player's own stages lie. It is looked at and not watched, so it need not
// exist yet, and it does not matter how an editor saves. It is for one goroutine, and not the game's.
type Folder struct {
	path  string
	trial Trial
	files map[string]*file
}

type file struct {
	// seen is how the file looked at the last scan, and taken how it looked when it was last read. The zero stamp is
	// no file.
	seen, taken stamp
	// good is the source of the last good version, and shader that version compiled.
	good   string
	shader *ebiten.Shader
}

type stamp struct{ size, modified int64 }

// Change is news of one of the player's stages.
type Change struct {
	name    string
	gone    bool
	shader  *ebiten.Shader
	problem error
}

// NewFolder returns the folder at a path. Each version of a stage must pass the trial, if there is one.
func NewFolder(path string, trial Trial) *Folder {
	return &Folder{path: path, trial: trial, files: map[string]*file{}}
}

// Scan compiles what has been saved, and returns the changes. It acts on a file that has
// looked the same twice running, so one that is half written, or gone for a moment, goes unnoticed.
func (f *Folder) Scan() (changes []Change) {
	stamps := map[string]stamp{}
	entries, _ := os.ReadDir(f.path) // a folder that is not there holds no stages
	for _, entry := range entries {
		name := entry.Name()
		if !strings.EqualFold(filepath.Ext(name), ".kage") || name[0] == '.' {
			continue
		}
		if info, err := os.Stat(filepath.Join(f.path, name)); err == nil && info.Mode().IsRegular() {
			stamps[name] = (stamp{info.Size(), info.ModTime().UnixNano() | 1})
			if f.files[name] == nil {
				f.files[name] = new(file)
			}
		}
	}
	for name, known := range f.files {
		now := stamps[name]
		switch steady := now == known.seen; {
		case !steady:
			known.seen = now
		case now == stamp{}:
			delete(f.files, name)
			changes = append(changes, Change{name: name, gone: true})
		case now != known.taken:
			known.taken = now
			change := Change{name: name}
			if err := known.read(filepath.Join(f.path, name), f.trial); err != nil {
				change.problem = fmt.Errorf("%s: %s", printable.Text(name), printable.Text(err.Error()))
			}
			change.shader = known.shader
			changes = append(changes, change)
		}
	}
	return changes
}

func (f *file) read(path string, trial Trial) error {
	if f.taken.size > largestSource {
		return fmt.Errorf("it is over the limit of %d KiB; shorten it", largestSource>>10)
	}
	source, err := os.ReadFile(path)
	if err != nil {
		return errors.Unwrap(err)
	}
	if f.shader != nil && string(source) == f.good {
		return nil
	}
	shader, err := compile(source, trial)
	if err == nil {
		f.good, f.shader = string(source), shader
	}
	return err
}

// Apply takes in a change, and returns the stage that it was to.
func (c *Catalog) Apply(change Change) *Stage {
	s := c.Find(change.name)
	if s == nil {
		s = &Stage{Name: change.name, Label: printable.Text(change.name)}
		c.stages = append(c.stages, s)
		slices.SortStableFunc(c.stages[numBuiltIn:], func(a, b *Stage) int {
			return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
		})
	}
	s.Problem = change.problem
	if change.gone {
		// It keeps its shader, to fade out with.
		c.stages = slices.DeleteFunc(c.stages, func(other *Stage) bool { return other == s })
	} else if s.shader != change.shader {
		s.shader, s.drawn = change.shader, false
	}
	return s
}
