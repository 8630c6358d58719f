package main

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"
	"time"
)

// The most that a player downloads before the menu, and the size that the zip stays under, in bytes.
const menuBudget, zipBudget = 7_000_000, 10_000_000

const gameProgram, gameFile = "drumhero/web/wasm", "game.wasm.gz"

// coldPackages take no part in a song, or in opening one. They are compiled without inlining,
// which takes about 0.3 MB off the download.
var coldPackages = []string{
	"go/...", "text/...", "log/...", "encoding/gob", "encoding/xml", "math/big",
	"codeberg.org/go-pdf/...", "github.com/hajimehoshi/ebiten/v2/internal/shader...",
	"drumhero/scenes/bareditor", "drumhero/scenes/kitsetup", "drumhero/scenes/patterns", "drumhero/scenes/pick",
	"drumhero/scenes/progress", "drumhero/scenes/settings", "drumhero/scenes/songs", "drumhero/scenes/today",
}

// site is the files of the browser game.
type site struct{ fstest.MapFS }

// build compiles the game, and gathers the page and the tracks around it. It works anywhere within the module.
func build() (site, error) {
	s := site{fstest.MapFS{}}
	places, err := goTool("env", "GOMOD", "GOROOT")
	if err != nil {
		return s, err
	}
	goMod, goRoot, _ := strings.Cut(strings.TrimSpace(places), "\n")
	root := os.DirFS(filepath.Dir(goMod))
	for _, files := range []struct {
		from            fs.FS
		pattern, folder string
	}{
		{root, "web/site/*", "."},
		{root, "assets/icon.svg", "."},
		{root, "tracks/*.xm", "tracks"},
		{root, "tracks/lessons/*.xm", "tracks/lessons"},
		{os.DirFS(goRoot), "lib/wasm/wasm_exec.js", "."},
	} {
		if err := s.copy(files.from, files.pattern, files.folder); err != nil {
			return s, err
		}
	}
	wasm, err := compile(gameProgram)
	if err != nil {
		return s, err
	}
	s.add(gameFile, gzipped(wasm))
	s.add("index.html", bytes.Replace(s.MapFS["index.html"].Data, []byte("WASM_SIZE"), []byte(strconv.Itoa(len(wasm))), 1))
	return s, nil
}

func (s site) add(name string, data []byte) {
	s.MapFS[name] = &fstest.MapFile{Data: data, Mode: 0o644, ModTime: time.Now()}
}

func (s site) copy(from fs.FS, pattern, folder string) error {
	names, err := fs.Glob(from, pattern)
	if err != nil || len(names) == 0 {
		return fmt.Errorf("no file matches %s in %v", pattern, from)
	}
	for _, name := range names {
		data, err := fs.ReadFile(from, name)
		if err != nil {
			return err
		}
		s.add(path.Join(folder, path.Base(name)), data)
	}
	return nil
}

func compile(program string) ([]byte, error) {
	folder, err := os.MkdirTemp("", "drumhero-web")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	wasm := filepath.Join(folder, "game.wasm")
	flags := []string{"-trimpath"}
	for _, pattern := range coldPackages {
		flags = append(flags, "-gcflags="+pattern+"=-l")
	}
	// A program in a browser cannot read its own file, so it is told the hash that its caches are keyed on.
	packages, err := goTool(slices.Concat([]string{"list", "-deps", "-export", "-f={{.BuildID}}"}, flags, []string{program})...)
	if err != nil {
		return nil, err
	}
	link := fmt.Sprintf("-ldflags=-s -w -X drumhero/internal/build.stamp=%x", sha256.Sum256([]byte(packages)))
	if _, err := goTool(slices.Concat([]string{"build", link, "-o", wasm}, flags, []string{program})...); err != nil {
		return nil, err
	}
	return os.ReadFile(wasm)
}

// goTool runs the go command for the browser, and returns what it prints.
func goTool(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return string(out), nil
}

func gzipped(data []byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // only a wrong level fails
	_, _ = w.Write(data)                                       // a buffer takes every write
	_ = w.Close()
	return packed.Bytes()
}

// beforeMenu returns how much a player downloads before the menu, from a host that compresses nothing.
func (s site) beforeMenu() (size int) {
	for name, file := range s.MapFS {
		if path.Dir(name) == "." {
			size += len(file.Data)
		}
	}
	return size
}

// zipped returns the zip to upload. It refuses a game that is over either budget.
func (s site) zipped() ([]byte, error) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	if err := errors.Join(w.AddFS(s), w.Close()); err != nil {
		return nil, err
	}
	if s.beforeMenu() > menuBudget || archive.Len() >= zipBudget {
		return nil, fmt.Errorf("the game is too large, with %d bytes before the menu (at most %d) "+
			"and %d in the zip (under %d): see what it has begun to import",
			s.beforeMenu(), menuBudget, archive.Len(), zipBudget)
	}
	return archive.Bytes(), nil
}

func (s site) handler() http.Handler { return http.FileServerFS(s) }
