package stage

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"drumhero/assets"
)

// shader returns a stage with a body on line 4, and something else on line 2.
func shader(before, body string) string {
	return "package main\n" + before + "\nfunc Fragment(dst vec4) vec4 {\n" + body + "\nreturn vec4(Kick, 1)\n}\n"
}

// manualExample returns the stage that the manual shows.
func manualExample(t *testing.T) string {
	manual, err := os.ReadFile("../../docs/stages.md")
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(strings.ReplaceAll(string(manual), "\r", ""), "```go\n")
	example, _, _ = strings.Cut(example, "```")
	return example
}

// soundStages are sources that must compile, and draw.
func soundStages(t *testing.T) map[string]string {
	example := manualExample(t)
	notepad, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(example)
	all := map[string]string{
		"the manual's": example, "with a mark and CRLF": "\ufeff" + strings.ReplaceAll(example, "\n", "\r\n"), "in UTF-16": notepad,
		"from a web page":      strings.ReplaceAll(example, "\t", "\u00a0\u00a0"),
		"ending in a comment":  shader("", "") + "// the end",
		"declaring inputs":     shader("var Time, Beat float; var Strands [12]vec4", "_ = Time + Beat"),
		"with its own helpers": shader("func hash(x float) float { return noise(vec2(x)) }; const wave = 2", "_ = hash(wave)"),
		"with loops":           shader("const n = 2 * 4", "for i := n; i > 0; i -= 2 { for j := range n { _ = j } }; for _, s := range Strands { _ = s }"),
	}
	for _, s := range NewCatalog().Stages() {
		all[s.Name] = string(assets.StageShader(s.Name))
	}
	return all
}

func TestSoundStagesCompile(t *testing.T) {
	for name, source := range soundStages(t) {
		if _, err := compile([]byte(source), nil); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	mustCompile(assets.StageShader("flicker"))
	mustCompile(assets.StageShader("guard"))
	mustCompile(assets.StageShader("finish"))
	if lines := strings.Count(manualExample(t), "\n"); lines != 10 {
		t.Errorf("the manual's example has %d lines", lines)
	}
}

func TestEveryInputIsFedAndDocumented(t *testing.T) {
	manual, _ := os.ReadFile("../../docs/stages.md")
	in := newInputs(false)
	for line := range strings.Lines(string(assets.StageShader("inputs"))) {
		words := strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '(' })
		if words[0] == "var" && in.uniforms[words[1]] == nil {
			t.Errorf("%s is not fed", words[1])
		}
		if (words[0] == "var" || words[0] == "func") && !strings.HasSuffix(words[1], "_") && words[1] != "Scroll" && !strings.Contains(string(manual), "`"+words[1]) {
			t.Errorf("%s is not in the manual", words[1])
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for _, c := range [][2]string{
		{shader("", "x := )"), "line 4: expected operand"},
		{shader("", "_ = missing"), "line 4: unexpected identifier: missing"},
		{shader("var Kick float", ""), "line 2: Kick is a vec3"},
		{shader("var Time int", ""), "line 2: Time is a float"},
		{shader("var Strands [3]vec4", ""), "line 2: Strands is a [12]vec4"},
		{shader("var Cursor vec2", ""), "line 2: the game has no input called Cursor"},
		{shader("//kage:unit texels", ""), "line 2: a stage measures in pixels"},
		{"package main\n", "it has no func Fragment"},
		{"", "line 1: expected 'package'"},
		{"\x89PNG\x00\x00", "line 1: "},
	} {
		if _, err := compile([]byte(c[0]), nil); err == nil || !strings.HasPrefix(err.Error(), c[1]) {
			t.Errorf("%q gives %v, want %s", c[0], err, c[1])
		}
	}
}

func TestAStageFollowsItsFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "stages", "mine.kage")
	folder, catalog := NewFolder(filepath.Dir(path), nil), NewCatalog()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	scan := func(times int) *Stage {
		for range times {
			for _, change := range folder.Scan() {
				catalog.Apply(change)
			}
		}
		return catalog.Find("mine.kage")
	}
	save := func(source string) *Stage {
		must(os.WriteFile(path, []byte(source), 0o644))
		return scan(2)
	}
	scan(2)
	must(os.Mkdir(filepath.Dir(path), 0o755))
	must(os.WriteFile(filepath.Join(filepath.Dir(path), "._mine.kage"), []byte("an editor's"), 0o644))
	if s := save("nonsense"); s.Runs() || s.Problem == nil || len(catalog.Stages()) != numBuiltIn+1 {
		t.Fatalf("a stage that has never compiled is %+v", s)
	}
	good := save(shader("", "")).shader
	if s := save(shader("", "oops")); good == nil || s.shader != good || !strings.HasPrefix(s.Problem.Error(), "mine.kage: line 4: ") {
		t.Fatalf("after a bad save the stage is %+v", s)
	}
	if s := save(shader("", "")); s.shader != good || s.Problem != nil {
		t.Error("a version was compiled twice")
	}

	// An editor moves the file aside, writes another bit by bit, and renames that.
	must(os.Rename(path, path+"~"))
	if scan(1) == nil {
		t.Fatal("the stage went while it was being saved")
	}
	must(os.WriteFile(path, []byte("package ma"), 0o644))
	if scan(1).Problem != nil {
		t.Error("half a file was compiled")
	}
	must(os.WriteFile(path+".tmp", []byte(shader("// new", "")), 0o644))
	must(os.Rename(path+".tmp", path))
	if s := scan(2); s.shader == good || s.Problem != nil {
		t.Errorf("after a save by renaming the stage is %+v", s)
	}
	must(os.Remove(path))
	if scan(2) != nil {
		t.Error("a deleted stage is still listed")
	}
}
