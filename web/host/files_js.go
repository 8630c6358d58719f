package host

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"slices"
	"sync"
	"syscall/js"
	"time"
)

// ErrNoGesture is the error for what a browser allows only just after a click, a tap or a key.
var ErrNoGesture = errors.New(
	"a browser opens files only for a click, a tap or a key, not for a pad: choose it with one of those")

// picker stays in the document, since Safari tells nothing of one that is outside it.
// It accepts every file, since a phone would not offer one whose extension it does not know.
var picker = sync.OnceValue(func() js.Value {
	return Script(`
		const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });
		document.body.append(input);
		let settle;
		input.onchange = () => { settle([...input.files]); input.value = ""; };
		input.oncancel = () => settle([]);
		return () => new Promise((resolve) => { settle?.([]); settle = resolve; input.click(); });`)
})

// PickFiles opens the browser's file picker. If the player chooses any, picked gets them, on another goroutine.
func PickFiles(picked func(fs.FS)) error {
	activation := js.Global().Get("navigator").Get("userActivation")
	if activation.Truthy() && !activation.Get("isActive").Bool() {
		return ErrNoGesture
	}
	choice := picker().Invoke()
	go func() {
		if chosen, err := Await(choice); err == nil && chosen.Length() > 0 {
			files := make(pickedFiles, chosen.Length())
			for i := range files {
				files[i] = fileInfo{chosen.Index(i)}
			}
			picked(files)
		}
	}()
	return nil
}

// pickedFiles is a folder of the browser's Files.
type pickedFiles []fileInfo

func (p pickedFiles) ReadDir(string) (entries []fs.DirEntry, _ error) {
	for _, info := range p {
		entries = append(entries, fs.FileInfoToDirEntry(info))
	}
	return entries, nil
}

func (p pickedFiles) Open(name string) (fs.File, error) {
	i := slices.IndexFunc(p, func(info fileInfo) bool { return info.Name() == name })
	if i < 0 {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	f := &openFile{info: p[i]}
	f.SectionReader = io.NewSectionReader(&window{file: p[i].file}, 0, p[i].Size())
	return f, nil
}

type fileInfo struct{ file js.Value }

func (i fileInfo) Name() string     { return i.file.Get("name").String() }
func (i fileInfo) Size() int64      { return int64(i.file.Get("size").Float()) }
func (fileInfo) Mode() fs.FileMode  { return 0o444 }
func (fileInfo) ModTime() time.Time { return time.Time{} }
func (fileInfo) IsDir() bool        { return false }
func (fileInfo) Sys() any           { return nil }

type openFile struct {
	*io.SectionReader
	info fileInfo
}

func (f *openFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (*openFile) Close() error                 { return nil }

// window reads a File a megabyte at a time: each read waits for the browser, and a zip may be far too large to hold.
type window struct {
	file  js.Value
	start int64
	held  []byte
}

func (w *window) ReadAt(p []byte, at int64) (int, error) {
	if at < w.start || at+int64(len(p)) > w.start+int64(len(w.held)) {
		buffer, err := Await(w.file.Call("slice", at, at+int64(max(len(p), 1<<20))).Call("arrayBuffer"))
		if err != nil {
			return 0, err
		}
		w.start, w.held = at, Bytes(buffer)
	}
	return bytes.NewReader(w.held).ReadAt(p, at-w.start)
}
