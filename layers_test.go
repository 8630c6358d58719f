package drumhero_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"drumhero/internal/check"
)

// A border is one entry of imports.txt: a package, and those that it may import.
type border struct {
	pkg     string
	imports []string
}

func readBorders(t *testing.T) (borders []border) {
	text, err := os.ReadFile("imports.txt")
	check.OK(t, err)
	for line := range strings.Lines(string(text)) {
		line, _, _ = strings.Cut(line, "#")
		for word := range strings.FieldsSeq(line) {
			if pkg, starts := strings.CutSuffix(word, ":"); starts {
				borders = append(borders, border{pkg: pkg})
			} else {
				last := &borders[len(borders)-1]
				last.imports = append(last.imports, word)
			}
		}
	}
	return borders
}

// readImports returns what each package imports on any platform, leaving out its tests.
func readImports(t *testing.T) map[string][]string {
	imports := map[string][]string{}
	check.OK(t, filepath.WalkDir(".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		pkg := path.Dir(filepath.ToSlash(name))
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			imports[pkg] = append(imports[pkg], imported)
		}
		return nil
	}))
	return imports
}

func TestEveryImportIsNamedAndPointsDown(t *testing.T) {
	borders, imports := readBorders(t), readImports(t)
	place := func(pkg string) int { return slices.IndexFunc(borders, func(b border) bool { return b.pkg == pkg }) }
	for pkg, all := range imports {
		for _, imported := range all {
			other, ours := strings.CutPrefix(imported, "drumhero/")
			if ours && (place(pkg) < 0 || !slices.Contains(borders[place(pkg)].imports, other)) {
				t.Errorf("%s imports %s, which imports.txt does not allow", pkg, other)
			}
		}
	}
	for i, b := range borders {
		for _, other := range b.imports {
			if !slices.Contains(imports[b.pkg], "drumhero/"+other) {
				t.Errorf("%s does not import %s: take it out of imports.txt", b.pkg, other)
			}
			if j := place(other); j >= 0 && j < i {
				t.Errorf("%s imports %s, which is above it", b.pkg, other)
			}
		}
	}
}

func TestEbitengineAndFileFormatsStayWhereTheyBelong(t *testing.T) {
	// The rest write modules: the trainer, the bundled music, the XM export, the metronome and test fixtures.
	frontEnds := []string{"xmtools/xm", "xmtools/ft2", "xmtools/it", "xmtools/itplay"}
	knowFormats := slices.Concat(frontEnds, []string{"xmtools/formats", "xmtools/drums/train", "tracks", "game/export", "game/song", "e2e", "web/testdata"})
	within := func(pkg string, folders ...string) bool {
		return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(pkg+"/", folder+"/") })
	}
	for pkg, all := range readImports(t) {
		for _, imported := range all {
			if within(imported, "github.com/hajimehoshi/ebiten") && !within(pkg, "scenes") {
				t.Errorf("%s imports Ebitengine, which belongs in scenes", pkg)
			}
			isFrontEnd := within(strings.TrimPrefix(imported, "drumhero/"), frontEnds...)
			if isFrontEnd && !within(pkg, knowFormats...) && !strings.HasSuffix(pkg, "test") {
				t.Errorf("%s imports %s, and should read the timeline instead", pkg, imported)
			}
		}
	}
}
