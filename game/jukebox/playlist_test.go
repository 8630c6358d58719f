package jukebox

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"drumhero/game/library"
	"drumhero/game/source/sourcetest"
	"drumhero/game/store"
)

func write(t *testing.T, name string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, data, 0o644); err != nil {
		t.Fatal(err)
	}
}

// collection fills the working folder, and returns its path.
func collection(t *testing.T) string {
	folder := t.TempDir()
	t.Chdir(folder)
	write(t, "mods/pack.zip", sourcetest.Zip(map[string][]byte{"in/c.xm": module("x")}))
	write(t, "mods/B 100%.xm", module("x"))
	write(t, "mods/a/é #1.xm", module("x"))
	write(t, "mods/readme.txt", []byte("greetings"))
	return folder
}

func (g Gathered) expect(t *testing.T, what string, names ...string) {
	t.Helper()
	var got []string
	for _, track := range g.Tracks {
		if _, err := library.OpenSong(store.Memory(), track, nil); err != nil {
			t.Errorf("%s: %v", what, err)
		}
		got = append(got, filepath.Base(track))
	}
	if !slices.Equal(got, names) {
		t.Errorf("%s gives %q and skips %v, want %q", what, got, g.Skipped, names)
	}
}

func TestGatherFoldersZipsAndFiles(t *testing.T) {
	collection(t)
	Gather("mods").expect(t, "a folder", "é #1.xm", "B 100%.xm", "c.xm")
	Gather("mods/pack.zip", "first-light", "mods/pack.zip/in/c.xm", "mods/B 100%.xm").expect(t, "a mixture", "c.xm", "first-light", "c.xm", "B 100%.xm")
}

func TestListsAsPlayersSaveThem(t *testing.T) {
	folder := collection(t)
	plain := "#EXTM3U\n#EXTINF:12,A song\n../mods/B 100%.xm\n\n../mods/a/é #1.xm\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	whole := strings.ReplaceAll(plain, "..", folder)
	asURL := func(host, name string) string {
		return (&url.URL{Scheme: "file", Host: host, Path: "/" + strings.TrimPrefix(filepath.ToSlash(folder), "/") + name}).String() + "\n"
	}
	for what, list := range map[string]string{
		"plain":             plain,
		"a mark and CRLF":   "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"CR":                strings.ReplaceAll(plain, "\n", "\r"),
		"UTF-16":            wide,
		"backslashes":       strings.ReplaceAll(plain, "/", `\`),
		"whole paths":       strings.TrimSpace(whole),
		"quotes and spaces": "  \"../mods/B 100%.xm\" \n\t../mods/a/é #1.xm",
		"VLC's":             "../mods/B%20100%25.xm\n../mods/a/%C3%A9%20%231.xm",
		"file URLs":         asURL("", "/mods/B 100%.xm") + asURL("localhost", "/mods/a/é #1.xm"),
		"unescaped URLs":    strings.ReplaceAll(plain, "..", "file://"+filepath.ToSlash(folder)),
	} {
		write(t, "lists/party.M3U8", []byte(list))
		Gather("lists/party.M3U8").expect(t, what, "B 100%.xm", "é #1.xm")
	}
}

func TestWhatCannotBePlayedIsSkippedWithItsReason(t *testing.T) {
	collection(t)
	write(t, "list.m3u", []byte("gone.xm\nhttps://example.invalid/a.xm\nlist.m3u\nempty.m3u\nvoid\nmods/a\n\x1b[2J.xm\ncaf\xe9.xm"))
	write(t, "empty.m3u", []byte("#EXTM3U"))
	write(t, "void/notes.txt", nil)
	g := Gather("list.m3u")
	g.expect(t, "the list", "é #1.xm")
	reasons := []string{"gone.xm: it is not there", "a.xm: the game fetches nothing", "names itself", "names no songs", "no songs in it", "?[2J.xm: ", "list.m3u is not UTF-8"}
	for i, want := range reasons {
		if len(g.Skipped) != len(reasons) || !strings.Contains(g.Skipped[i].Error(), want) {
			t.Fatalf("it skipped %q, want %q", g.Skipped, want)
		}
	}
	if none := Gather("gone.xm"); g.Err() != nil || none.Err() == nil {
		t.Errorf("the errors are %v and %v", g.Err(), none.Err())
	}
}

func TestListsThatMultiplyAreCutShort(t *testing.T) {
	collection(t)
	for i := range 8 {
		write(t, fmt.Sprint(i, ".m3u"), []byte(strings.Repeat(fmt.Sprintln(fmt.Sprint(i+1, ".m3u")), 100)))
	}
	write(t, "8.m3u", []byte(strings.Repeat("first-light\n", 1000)))
	if g := Gather("0.m3u"); len(g.Tracks) != library.MaxSongs || len(g.Skipped) != 1 {
		t.Errorf("it holds %d songs, and skipped %v", len(g.Tracks), g.Skipped)
	}
}
