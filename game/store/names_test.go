package store

import (
	"runtime"
	"testing"
)

func TestValidNames(t *testing.T) {
	unix := runtime.GOOS != "windows"
	for name, want := range map[string]bool{
		"settings.json": true, "stages/Café lights v1.2.kage": true, "stages/SUN.KAGE": true, "stages/console.kage": true,
		"settings.json123": false, "stages/.hidden.kage": false, "../a.kage": false, "/a.kage": false, "a//b.kage": false,
		"stages/COM1 .x.kage": unix, "stages /a.kage": unix, "stages/a?.kage": unix,
	} {
		if validName(name) != want {
			t.Errorf("%q: valid is not %v", name, want)
		}
	}
}

func TestPortableNames(t *testing.T) {
	for name, want := range map[string]string{
		"stages/Café v1.2.kage": "stages/Café v1.2.kage", "stages/what?.kage": "stages/what_.kage",
		"stages/COM1 .x.kage": "stages/_COM1 .x.kage", "c:/a \x1b\xff.kage": "c_/a __.kage", "a /b.kage": "a _/b.kage",
	} {
		if got := portable(name); got != want {
			t.Errorf("%q became %q, not %q", name, got, want)
		}
	}
}
