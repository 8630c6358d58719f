//go:build e2e

package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"drumhero/tracks"
)

var builtSite = sync.OnceValues(build)

var builtZip = sync.OnceValues(func() ([]byte, error) {
	s, err := builtSite()
	if err != nil {
		return nil, err
	}
	return s.zipped()
})

// openZip returns the built zip's files, and its size.
func openZip(t testing.TB) (*zip.Reader, int) {
	t.Helper()
	archive, err := builtZip()
	if err != nil {
		t.Fatal(err)
	}
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		t.Fatal(err)
	}
	return files, len(archive)
}

func TestE2EZipSuitsItchAndTheBudgets(t *testing.T) {
	files, size := openZip(t)
	s, _ := builtSite()
	t.Logf("%d bytes before the menu, and %d in the zip", s.beforeMenu(), size)
	if s.beforeMenu() > 7e6 || size >= 10e6 || len(files.File) >= 1000 {
		t.Errorf("too large, with %d files", len(files.File))
	}
	wanted := []string{"index.html", "tracks/lessons/samples.xm"}
	folders := map[tracks.Kind]string{tracks.Song: "tracks/", tracks.Lesson: "tracks/lessons/"}
	for _, track := range tracks.All() {
		wanted = append(wanted, folders[track.Kind]+track.Name+".xm")
	}
	for _, name := range wanted {
		if _, err := fs.Stat(files, name); err != nil {
			t.Error(err)
		}
	}
}

func TestE2EServeGivesThePage(t *testing.T) {
	s, err := builtSite()
	if err != nil {
		t.Fatal(err)
	}
	response := httptest.NewRecorder()
	s.handler().ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/", nil))
	if body := response.Body.String(); !strings.Contains(body, "start.js") || strings.Contains(body, "WASM_SIZE") {
		t.Errorf("status %d: %s", response.Code, body)
	}
}

func TestE2EGameLinksNoCommandLineCode(t *testing.T) {
	linked, err := goTool("list", "-deps", gameProgram)
	if err != nil {
		t.Fatal(err)
	}
	for pkg := range strings.FieldsSeq(linked) {
		heavy := []string{"drumhero/cmd", "net/http", "kong", "progressbar", "fsnotify", "oto/v3"}
		if slices.ContainsFunc(heavy, func(part string) bool { return strings.Contains(pkg, part) }) {
			t.Errorf("the browser game links %s", pkg)
		}
	}
}
