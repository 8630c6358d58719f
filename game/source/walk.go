package source

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"drumhero/tracks"
	"drumhero/xmtools/formats"
)

// A Walk goes through folders on disk. It follows links, passes over hidden names, and enters each folder once.
type Walk struct {
	// Enter, which may be nil, says whether to go into a folder.
	Enter func(name string, info fs.FileInfo) bool
	// File is given each file and its folder from the walk's start down. It says whether to go on.
	File func(name string, info fs.FileInfo, folder string) bool
	// Trouble is told of each folder, song or archive that cannot be read.
	Trouble func(name string, err error)

	entered map[string]bool
}

// From walks a folder, or visits a single file. It reports whether it went on to the end.
func (w *Walk) From(name string, info fs.FileInfo) bool { return w.visit(name, info, "") }

func (w *Walk) visit(name string, info fs.FileInfo, folder string) bool {
	if info.Mode().IsRegular() {
		return w.File(name, info, folder)
	}
	if !info.IsDir() || !w.enter(name, info) {
		return true
	}
	children, err := os.ReadDir(name)
	if err != nil {
		w.Trouble(name, err)
	}
	folder = path.Join(folder, filepath.Base(name))
	for _, child := range children {
		if Hidden(child.Name()) {
			continue
		}
		inner := filepath.Join(name, child.Name())
		info, err := os.Stat(inner)
		if err != nil && Expected(inner) {
			w.Trouble(inner, err)
		}
		if err == nil && !w.visit(inner, info, folder) {
			return false
		}
	}
	return true
}

// enter goes by a folder's real path, as links can lead in circles, and one watched folder can lie within another.
func (w *Walk) enter(name string, info fs.FileInfo) bool {
	resolved, err := filepath.EvalSymlinks(name)
	if err != nil {
		resolved = name
	}
	if w.entered[resolved] {
		return false
	}
	if w.entered == nil {
		w.entered = map[string]bool{}
	}
	w.entered[resolved] = true
	return w.Enter == nil || w.Enter(name, info)
}

var errEmptyFolder = fmt.Errorf("there are no songs in it; the game plays %s files", formats.Names())

// TracksAt returns the tracks at a name: those in a folder or a zip, in order of their paths, or else the one that it
// names. It stops once it has more than most. A file that is named as a song is not opened, and so may yet prove bad.
func TracksAt(name string, most int) (all []string, skipped []error) {
	if _, bundled := tracks.Find(name); bundled || IsImported(name) {
		return []string{name}, nil
	}
	skip := func(name string, err error) { skipped = append(skipped, About(name, err)) }
	add := func(track string, direct bool) bool {
		if module, _ := cutNumber(track); NamedAsSong(track) || direct && module != track {
			all = append(all, track)
			return len(all) <= most
		}
		var r Reader
		defer r.Close()
		f, err := r.open(track, nil)
		if err != nil {
			if direct || Missed(track, err) {
				skip(track, err)
			}
			return true
		}
		defer f.Close()
		if direct && !f.IsZip() {
			all = append(all, track)
			return true
		}
		for found := range f.Songs(nil) {
			if _, err := found.Parse(); err != nil {
				skip(found.Track, err)
			} else {
				all = append(all, found.Track)
			}
			if len(all)+len(skipped) > most {
				return false
			}
		}
		return true
	}
	info, err := os.Stat(name)
	_, inFile := FileOf(name)
	switch {
	case inFile:
		add(name, true)
	case err != nil:
		skip(name, err)
	default:
		walk := Walk{File: func(name string, _ fs.FileInfo, _ string) bool { return add(name, false) }, Trouble: skip}
		walk.From(name, info)
	}
	if len(all) == 0 && len(skipped) == 0 {
		skip(name, errEmptyFolder)
	}
	slices.SortFunc(all, func(a, b string) int { return strings.Compare(strings.ToLower(a)+a, strings.ToLower(b)+b) })
	return all, skipped
}
