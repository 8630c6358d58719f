//go:build e2e && linux

package desktop

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"drumhero/internal/check"
)

// Word is a word in a picture, and its middle in pixels.
type Word struct {
	Text string
	X, Y float64
}

func (w Word) String() string { return w.Text }

// Words reads the text on a screenshot of the game, which is anything that ImageMagick opens.
func Words(t testing.TB, picture string) (words []Word) {
	t.Helper()
	const zoom = 2
	folder := t.TempDir()
	shot, plain := filepath.Join(folder, "shot.png"), filepath.Join(folder, "plain.pgm")
	Run(t, "convert", picture, "-define", "png:compression-level=0", shot)
	redrawAsInk(t, shot)
	Run(t, "convert", shot, "-resize", fmt.Sprint(100*zoom, "%"), plain)
	for line := range strings.Lines(Run(t, "env", "OMP_THREAD_LIMIT=1", "tesseract", plain, "-", "--psm", "11", "tsv")) {
		var text string
		var other, left, top, width, height float64
		_, err := fmt.Sscan(line, &other, &other, &other, &other, &other, &other,
			&left, &top, &width, &height, &other, &text)
		if err == nil {
			words = append(words, Word{text, (left + width/2) / zoom, (top + height/2) / zoom})
		}
	}
	return words
}

func redrawAsInk(t testing.TB, file string) {
	data, err := os.ReadFile(file)
	check.OK(t, err)
	decoded, err := png.Decode(bytes.NewReader(data))
	check.OK(t, err)
	shot := image.NewRGBA(decoded.Bounds())
	draw.Draw(shot, shot.Rect, decoded, image.Point{}, draw.Src)
	var redrawn bytes.Buffer
	check.OK(t, (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&redrawn, inkOf(shot)))
	check.OK(t, os.WriteFile(file, redrawn.Bytes(), 0o600))
}

// Find returns the index at which a phrase starts among words, or -1.
func Find(words []Word, phrase string) int {
	wanted := strings.Fields(phrase)
	for i := range len(words) - len(wanted) + 1 {
		reads := func(w Word, text string) bool { return strings.Trim(w.Text, ".,:;()…") == text }
		if slices.EqualFunc(words[i:i+len(wanted)], wanted, reads) {
			return i
		}
	}
	return -1
}

// Click waits until the display shows a phrase, and clicks it.
func Click(t *testing.T, phrase string) {
	t.Helper()
	var words []Word
	Eventually(t, fmt.Sprintf("%q to click", phrase), func() bool {
		words = Words(t, "x:root")
		return Find(words, phrase) >= 0
	})
	word := words[Find(words, phrase)]
	Run(t, "xdotool", "mousemove", fmt.Sprintf("%.0f", word.X), fmt.Sprintf("%.0f", word.Y), "click", "1")
}

// Read returns the words on the display, with a space after each.
func Read(t testing.TB) string {
	t.Helper()
	var text strings.Builder
	for _, word := range Words(t, "x:root") {
		text.WriteString(word.Text + " ")
	}
	return text.String()
}

// Expect waits until the display shows all of some words, in any case.
func Expect(t testing.TB, words ...string) {
	t.Helper()
	shown := ""
	defer func() {
		if t.Failed() {
			t.Logf("the display shows: %q", shown)
		}
	}()
	Eventually(t, fmt.Sprintf("%q on the display", words), func() bool {
		shown = Read(t)
		missing := func(word string) bool { return !strings.Contains(strings.ToLower(shown), strings.ToLower(word)) }
		return !slices.ContainsFunc(words, missing)
	})
}
