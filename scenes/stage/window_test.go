//go:build e2e

package stage

import (
	"image"
	"image/png"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// hiddenWindow is a game that only paints what it is asked to.
type hiddenWindow chan func()

var testWindow hiddenWindow

// trialArgument has the test program try a stage, as the game does for itself.
const trialArgument = "try-stage"

// TestMain runs the tests beside a hidden window if there is a display.
func TestMain(m *testing.M) {
	if slices.Contains(os.Args, trialArgument) {
		if !RunTrial(os.Stdin, os.Stdout) {
			os.Exit(1)
		}
		return
	}
	if ebiten.Monitor() == nil {
		os.Exit(m.Run())
	}
	testWindow = make(hiddenWindow)
	status := 0
	go func() {
		status = m.Run()
		close(testWindow)
	}()
	ebiten.SetWindowSize(64, 64)
	ebiten.SetWindowVisible(false)
	ebiten.SetVsyncEnabled(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	if err := ebiten.RunGame(testWindow); err != nil {
		log.Fatal(err)
	}
	os.Exit(status)
}

func (s hiddenWindow) Update() error {
	job, open := <-s
	if !open {
		return ebiten.Termination
	}
	job()
	return nil
}

func (hiddenWindow) Draw(*ebiten.Image)         {}
func (hiddenWindow) Layout(w, h int) (int, int) { return w, h }

// film runs a job that needs the window. It is given a way to paint a show, whose result lasts until the next.
func film(size image.Point, job func(shoot func(*Show) *image.RGBA)) {
	done := make(chan struct{})
	testWindow <- func() {
		defer close(done)
		screen, shot := newImage(size), image.NewRGBA(image.Rectangle{Max: size})
		defer screen.Deallocate()
		job(func(s *Show) *image.RGBA {
			s.Paint(screen)
			screen.ReadPixels(shot.Pix)
			return shot
		})
	}
	<-done
}

// TestShots saves each stage in silence, in a quiet passage and in a loud one, to the folder in DRUMHERO_SHOTS.
func TestShots(t *testing.T) {
	folder := os.Getenv("DRUMHERO_SHOTS")
	if folder == "" || testWindow == nil {
		t.Skip("it needs a display, and a folder in DRUMHERO_SHOTS")
	}
	for i, from := range []time.Duration{time.Hour, 0, 56 * time.Second} {
		r := newRehearsal(t, firstLight(t), from)
		r.run(4120 * time.Millisecond)
		for _, s := range r.show.catalog.Stages() {
			r.show.current, r.show.previous, r.show.fade = s, nil, 1
			film(image.Pt(1280, 720), func(shoot func(*Show) *image.RGBA) {
				r.show.unpainted = 1
				file, err := os.Create(filepath.Join(folder, s.Name+"-"+strconv.Itoa(i)+".png"))
				if err == nil {
					defer file.Close()
					err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(file, shoot(r.show))
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
	}
}
