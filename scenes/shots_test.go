//go:build e2e

package scenes

import (
	"bytes"
	"image"
	"image/png"
	"log"
	"os"
	"path/filepath"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

// TestMain runs the tests beside a hidden window when screenshots are wanted, since painting needs one.
func TestMain(m *testing.M) {
	folder := os.Getenv("DRUMHERO_SHOTS")
	if folder == "" {
		os.Exit(m.Run())
	}
	s := &studio{folder: folder, jobs: make(chan func())}
	saveShot = s.save
	status := 0
	go func() {
		status = m.Run()
		close(s.jobs)
	}()
	ebiten.SetWindowSize(64, 64)
	ebiten.SetWindowVisible(false)
	if err := ebiten.RunGame(s); err != nil {
		log.Fatal(err)
	}
	os.Exit(status)
}

// A studio is a game that only paints what it is asked to.
type studio struct {
	folder string
	jobs   chan func()
}

func (s *studio) Update() error {
	job, open := <-s.jobs
	if !open {
		return ebiten.Termination
	}
	job()
	return nil
}

func (*studio) Draw(*ebiten.Image)         {}
func (*studio) Layout(w, h int) (int, int) { return w, h }

// paint returns the latest frame.
func (s *studio) paint(d *driver) *image.RGBA {
	bounds, scale := d.UI.Bounds(), d.UI.Scale()
	shot := image.NewRGBA(image.Rect(0, 0, int(bounds.W*scale+0.5), int(bounds.H*scale+0.5)))
	done := make(chan struct{})
	s.jobs <- func() {
		defer close(done)
		screen := ebiten.NewImageWithOptions(shot.Rect, &ebiten.NewImageOptions{Unmanaged: true})
		defer screen.Deallocate()
		d.paintOver(screen, d.paintBehind(screen))
		screen.ReadPixels(shot.Pix)
	}
	<-done
	return shot
}

func (s *studio) save(d *driver, name string) {
	var file bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, s.paint(d))
	if err == nil {
		err = os.MkdirAll(s.folder, 0o755)
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(s.folder, name+".png"), file.Bytes(), 0o644)
	}
	if err != nil {
		d.t.Error(err)
	}
}
