package drumhero_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// layers lists the packages from the top down. One may import those in its own layer or below.
// A package that is not listed belongs with the nearest folder above it that is.
var layers = [][]string{
	{"cmd", "web", "e2e", "packaging"},
	{"scenes"},
	{"scenes/songs", "scenes/settings", "scenes/jukebox", "scenes/progress", "scenes/today"},
	{"scenes/jam"},
	{"scenes/play"},
	{"scenes/bareditor"},
	{"scenes/kitsetup", "scenes/patterns", "scenes/pick"},
	{"scenes/shell", "scenes/wording"},
	{"scenes/highway", "scenes/stage", "scenes/staff", "scenes/awake", "scenes/keyboard"},
	{"scenes/ui"},
	{"game/listen", "game/remote", "game/backup"},
	{"game/player", "game/coach"},
	{"game/session", "game/setlist"},
	{"game/export", "game/jam", "game/lights", "game/jukebox", "game/practice", "game/editor"},
	{"game/round"},
	{"game/rig", "game/library", "game/stats", "game/notation", "game/take"},
	{"game/voicer", "game/share"},
	{"game/song", "game/soundfont", "game/source", "game/store"},
	{"game/arrange", "game/skill"},
	{"game/judge", "game/kit", "game/beat", "game/edit"},
	{"game/chart"},
	{"game/audio", "game/midi"},
	{"tracks", "assets"},
	{"web/host"},
	{"xmtools/drums"},
	{"xmtools/mix"},
	{"xmtools/formats"},
	{"xmtools/sf2"},
	{"xmtools/gm"},
	{"xmtools/ft2", "xmtools/itplay"},
	{"xmtools/it", "xmtools/smf", "xmtools/xm"},
	{"xmtools/internal"},
	{"xmtools/timeline"},
	{"internal"},
}

func layerOf(pkg string) int {
	for ; pkg != "."; pkg = path.Dir(pkg) {
		if i := slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, pkg) }); i >= 0 {
			return i
		}
	}
	return -1
}

func TestImportsPointDown(t *testing.T) {
	err := filepath.WalkDir(".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil || len(file.Imports) == 0 {
			return err
		}
		own := layerOf(path.Dir(filepath.ToSlash(name)))
		if own < 0 {
			t.Errorf("%s is in no layer", name)
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			pkg, ours := strings.CutPrefix(imported, "drumhero/")
			if ours && layerOf(pkg) < own {
				t.Errorf("%s imports %s, which is above it", name, pkg)
			}
			if strings.Contains(imported, "hajimehoshi/ebiten") && !strings.HasPrefix(name, "scenes") {
				t.Errorf("%s imports Ebitengine, which belongs in scenes", name)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
