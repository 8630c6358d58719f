package stage

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"drumhero/assets"
)

// A Trial reports whether the graphics driver can draw a whole shader. It is slow.
type Trial func(source []byte) error

// compile makes a shader of a player's source, and puts it through the trial if there is one.
// An error names the first line at fault, where that is known.
func compile(source []byte, trial Trial) (shader *ebiten.Shader, err error) {
	source, _, _ = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), source) // it cannot fail
	// Code that is copied from a web page is often indented with no-break spaces.
	source = bytes.ReplaceAll(source, []byte("\u00a0"), []byte(" "))
	lines := strings.Count(string(source), "\n") + 1
	defer func() {
		if fault := recover(); fault != nil {
			shader, err = nil, fmt.Errorf("Kage could not compile it: %v", fault) //nolint:staticcheck // Kage is a name
		} else if err != nil {
			err = firstFault(err, lines)
		}
	}()
	whole, err := complete(source)
	if err != nil {
		return nil, err
	}
	shader, err = ebiten.NewShader(whole)
	if err != nil {
		return nil, err
	}
	if trial != nil {
		err = trial(whole)
	}
	return shader, err
}

// firstFault rewords the first "line:column: message" of an error. A line past the player's own is not named.
func firstFault(err error, lines int) error {
	first, _, _ := strings.Cut(err.Error(), "\n")
	parts := regexp.MustCompile(`^(?:\w*: ?)?(\d+):\d+: (.*)`).FindStringSubmatch(first)
	if parts == nil {
		if strings.Contains(first, "'Fragment' is missing") {
			return errors.New("it has no func Fragment(dst vec4) vec4; add one")
		}
		return errors.New(first)
	}
	if line, _ := strconv.Atoi(parts[1]); line <= lines {
		return fmt.Errorf("line %d: %s", line, parts[2])
	}
	return errors.New(parts[2] + "; rename what has the name of one of Kage's own functions")
}

// A kage is a shader's source, parsed.
type kage struct {
	*ast.File
	files *token.FileSet
	text  []byte
}

func parse(text []byte) (kage, error) {
	k := kage{files: token.NewFileSet(), text: text}
	var err error
	k.File, err = parser.ParseFile(k.files, "", text, parser.ParseComments)
	return k, err
}

func (k kage) fault(at ast.Node, format string, args ...any) error {
	return fmt.Errorf("%s: %s", k.files.Position(at.Pos()), fmt.Sprintf(format, args...))
}

func (k kage) source(n ast.Node) string {
	return string(k.text[k.files.Position(n.Pos()).Offset:k.files.Position(n.End()).Offset])
}

// complete returns a source followed by the inputs and helpers that it does not declare for itself.
func complete(source []byte) ([]byte, error) {
	own, err := parse(source)
	if err != nil {
		return nil, err
	}
	inputs, err := parse(slices.Concat([]byte("package main\n"), assets.StageShader("inputs")))
	if err != nil {
		return nil, err
	}
	whole, unit := append(slices.Clone(source), '\n'), "//kage:unit pixels\n"
	for _, group := range own.Comments {
		for _, comment := range group.List {
			if words := strings.Fields(comment.Text); words[0] == "//kage:unit" {
				unit = ""
				if words[len(words)-1] != "pixels" {
					return nil, own.fault(comment, "a stage measures in pixels: write //kage:unit pixels")
				}
			}
		}
	}
	for _, declaration := range own.Decls {
		if err := own.checkUniforms(declaration, inputs); err != nil {
			return nil, err
		}
	}
	for name, object := range inputs.Scope.Objects {
		declaration := inputs.source(object.Decl.(ast.Node))
		if object.Kind == ast.Var {
			declaration = "var " + declaration
		}
		if own.Scope.Lookup(name) == nil {
			whole = append(whole, declaration+"\n"...)
		}
	}
	return append(whole, unit...), nil
}

// checkUniforms refuses a uniform that is none of the inputs, or has another type.
func (k kage) checkUniforms(declaration ast.Decl, inputs kage) error {
	group, ok := declaration.(*ast.GenDecl)
	if !ok || group.Tok != token.VAR {
		return nil
	}
	for _, spec := range group.Specs {
		values := spec.(*ast.ValueSpec)
		for _, name := range values.Names {
			input := inputs.Scope.Lookup(name.Name)
			if input == nil || input.Kind != ast.Var {
				return k.fault(name, "the game has no input called %s: make it a const, or see docs/stages.md", name.Name)
			}
			want := inputs.source(input.Decl.(*ast.ValueSpec).Type)
			if values.Type == nil || strings.ReplaceAll(k.source(values.Type), " ", "") != want {
				return k.fault(name, "%s is a %s: write var %[1]s %[2]s, or leave the line out", name.Name, want)
			}
		}
	}
	return nil
}
