package shelltest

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

// Main runs a package's tests, beside a hidden window if screenshots are wanted, since painting needs one.
func Main(m *testing.M) {
	folder := os.Getenv("DRUMHERO_SHOTS")
	if folder == "" {
		os.Exit(m.Run())
	}
	s := &camera{folder: folder, jobs: make(chan func())}
	SaveShot = s.save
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

// A camera is an Ebitengine game that only paints what it is asked to.
type camera struct {
	folder string
	jobs   chan func()
}

func (s *camera) Update() error {
	job, open := <-s.jobs
	if !open {
		return ebiten.Termination
	}
	job()
	return nil
}

func (*camera) Draw(*ebiten.Image)         {}
func (*camera) Layout(w, h int) (int, int) { return w, h }

// paint returns the latest frame.
func (s *camera) paint(d *Driver) *image.RGBA {
	bounds, scale := d.UI.Bounds(), d.UI.Scale()
	shot := image.NewRGBA(image.Rect(0, 0, int(bounds.W*scale+0.5), int(bounds.H*scale+0.5)))
	done := make(chan struct{})
	s.jobs <- func() {
		defer close(done)
		screen := ebiten.NewImageWithOptions(shot.Rect, &ebiten.NewImageOptions{Unmanaged: true})
		defer screen.Deallocate()
		d.PaintOver(screen, d.PaintBehind(screen))
		screen.ReadPixels(shot.Pix)
	}
	<-done
	return shot
}

func (s *camera) save(d *Driver, name string) {
	var file bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, s.paint(d))
	if err == nil {
		err = os.MkdirAll(s.folder, 0o755)
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(s.folder, name+".png"), file.Bytes(), 0o644)
	}
	if err != nil {
		d.T.Error(err)
	}
}
