package shell

import (
	"context"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/game/audio"
	"drumhero/game/library"
	"drumhero/game/lights"
	"drumhero/game/listen"
	"drumhero/game/remote"
	"drumhero/game/round"
	"drumhero/game/session"
	"drumhero/game/store"
	"drumhero/internal/printable"
	"drumhero/scenes/stage"
	"drumhero/scenes/ui"
)

// UnknownStage returns an error if the settings name a stage that there is none of.
func (a *App) UnknownStage() error {
	choice := a.Settings.Stage.Choice
	if choice == session.RotateStages || choice == session.NoStage || a.Visuals.Catalog.Chosen(choice) != nil {
		return nil
	}
	return fmt.Errorf("no stage is called %q: each is shown in turn until you choose one in Settings > Stage", printable.Text(choice))
}

// Visuals is the stages and the lights, which outlive any one screen.
type Visuals struct {
	Catalog *stage.Catalog
	// Behind is the show behind the highway, and Alone the jukebox's.
	Behind, Alone *stage.Show
	// details are those of the two shows, as last cached.
	details [2]byte
	Lights  lights.Sender
	// Animations are the player's own light patterns, and Preview is one that the lights show while it is painted.
	Animations *store.Doc[lights.Animations]
	Preview    lights.Preview
	// own holds their bindings, as of the revision before ownRevision.
	own         lights.Bindings
	ownRevision int64
	// Monitor passes on what the computer is playing.
	Monitor listen.Monitor
	// Folder holds the player's own stages, and Socket takes the remote's commands. They are empty in a browser.
	Folder, Socket string
	painter        ui.Painter
	// stop ends the watch on the folder.
	stop context.CancelFunc
}

// detailsCache is no document, since what one machine can draw must not travel to another in a backup.
const detailsCache = "stage-detail.bin"

func (a *App) openVisuals(trialCommand []string) {
	s := &a.Visuals
	ctx, stop := context.WithCancel(context.Background())
	s.Catalog, s.stop = stage.NewCatalog(), stop
	s.Behind, s.Alone = stage.NewShow(s.Catalog, true), stage.NewShow(s.Catalog, false)
	s.Animations, s.Monitor = lights.OpenAnimations(a.Store), audio.Monitor
	folder := a.Store.Locate("stages")
	if library.HasFolders && filepath.IsAbs(folder) { // a store in memory has no path
		s.Folder, s.Socket = folder, remote.Socket(a.Store)
		a.GoLong(func() { a.watchStages(ctx, stage.NewFolder(folder, stage.TrialBy(ctx, trialCommand))) })
	}
	a.Go(func() {
		var details [2]byte
		copy(details[:], a.Store.ReadCache(detailsCache))
		a.Later(func() {
			s.Behind.Recall(stage.Detail(details[0]))
			s.Alone.Recall(stage.Detail(details[1]))
			s.details = [2]byte{byte(s.Behind.Learned()), byte(s.Alone.Learned())}
		})
	})
}

func (a *App) closeVisuals() {
	a.Visuals.stop()
	a.Visuals.Lights.Close()
}

func (a *App) watchStages(ctx context.Context, folder *stage.Folder) {
	ticker := time.NewTicker(stage.ScanEvery)
	defer ticker.Stop()
	for scans := 1; ; scans++ {
		for _, change := range folder.Scan() {
			a.Later(func() {
				_, staged := a.Top().(backdropper)
				if s := a.Visuals.Catalog.Apply(change); staged {
					a.Report(s.Problem)
				}
			})
		}
		if scans == stage.ScansToSettle {
			a.Later(func() { a.Report(a.UnknownStage()) })
		}
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}

// updateLights keeps the lights in line with the settings. It is called at the end of each frame.
func (a *App) updateLights() {
	s := &a.Visuals
	if revision := s.Animations.Revision() + 1; revision != s.ownRevision {
		s.own, s.ownRevision = s.Animations.Get().Bindings(), revision
	}
	pattern := stage.Pattern(a.Settings.ReducedMotion, a.Settings.ReducedFlashing)
	pattern.Own, pattern.Preview = s.own, s.Preview
	s.Lights.Set(a.Settings.Lights, pattern)
}

// StopVisuals is for a screen that has shown a stage and is leaving: the lights idle, and what the shows have
// learned is kept.
func (a *App) StopVisuals() {
	s := &a.Visuals
	s.Lights.Follow(nil)
	s.Behind.End()
	s.Alone.End()
	if details := [2]byte{byte(s.Behind.Learned()), byte(s.Alone.Learned())}; details != s.details {
		s.details = details
		a.InOrder(func() { a.Store.WriteCache(detailsCache, details[:]) })
	}
}

// StageMoment returns what every stage needs to know of this frame, whatever is playing.
func (a *App) StageMoment() stage.Moment {
	return stage.Moment{
		Now: a.UI.Now, Sound: a.Rig.Output(), Volume: float32(a.Rig.Settings().Volumes.Music),
		Own: a.Visuals.own, Calm: a.Settings.ReducedMotion, Dim: a.Settings.ReducedFlashing,
	}
}

// LightRound has the lights follow the first player of a round.
func (a *App) LightRound(r *round.Round) {
	var (
		mutex sync.Mutex // a sender that is stopping may overlap the next
		view  round.View
	)
	a.Visuals.Lights.Follow(func(now time.Time) lights.Pulse {
		mutex.Lock()
		defer mutex.Unlock()
		r.View(now, 0, &view)
		return lights.Played(&view)
	})
}

// AdvanceStage moves on the stage behind a round's highway. A screen that calls it each frame has PaintStage as its
// Backdrop.
func (a *App) AdvanceStage(program *stage.Program, v *round.View) {
	const restToSpare = 4 * time.Second
	choice := a.Settings.Stage
	if choice.Choice == session.NoStage {
		return
	}
	m := a.StageMoment()
	m.Pulse = lights.Played(v)
	if v.State == round.Playing && !v.Blind {
		m.Program, m.Place = program, v.Place
		program.Follow(v)
	}
	urgent := v.State == round.Playing && v.Rest < restToSpare || v.State == round.Counting && v.Count == v.CountOf
	cue := stage.Cue{Choice: choice.Choice, Turn: program.Section(v.Place), Urgent: urgent, Fixed: choice.FullDetail}
	a.Visuals.Behind.Advance(&m, cue)
}

// PaintStage paints the stage behind a highway, and reports whether it covered dst.
func (a *App) PaintStage(dst *ebiten.Image) (covered bool) {
	return a.Settings.Stage.Choice != session.NoStage && a.Visuals.Behind.Paint(dst)
}

// DrawStageProblem shows, for as long as it lasts, what is wrong with one of the player's stages.
func DrawStageProblem(u *ui.UI, area *ui.Rect, s *stage.Stage) {
	if s != nil && s.Problem != nil {
		u.Banner(area, s.Problem.Error(), ui.Red)
	}
}
