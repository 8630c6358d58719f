package scenes

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/midi/miditest"
	"drumhero/game/round"
	"drumhero/game/session"
	"drumhero/game/song"
	"drumhero/scenes/jam"
	"drumhero/scenes/kitsetup"
	"drumhero/scenes/pick"
	"drumhero/scenes/play"
	"drumhero/scenes/shell"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/songs"
	"drumhero/scenes/ui"
)

var fumbles = flag.Int("fumbles", 1, "how many times over to fumble at each screen")

const fumbledKit = "TD-17"

// A fumbler presses, clicks and strikes at random, faster than the game's work gets done.
type fumbler struct {
	*shelltest.Driver
	dice *rand.Rand
	port *miditest.Port
}

func oneOf[T any](dice *rand.Rand, from ...T) T { return from[dice.IntN(len(from))] }

func (f *fumbler) fumble() {
	switch n := f.dice.IntN(100); {
	case n < 40:
		f.UI.SendKey(-1, oneOf(f.dice, ui.Next, ui.Next, ui.Down, ui.Down, ui.Up, ui.Left, ui.Right, ui.Choose, ui.Choose, ui.Last))
	case n < 43:
		f.UI.SendKey(ebiten.KeyEscape, ui.Back)
	case n < 49:
		f.UI.SendKey(oneOf(f.dice, ebiten.KeyEnter, ebiten.KeyBackspace, ebiten.KeyR, ebiten.KeyS, ebiten.KeyDigit1), ui.NoCommand)
	case n < 68:
		f.Input.Pointer, f.Input.Held = ui.Pt(f.dice.Float32()*float32(f.Input.Width), f.dice.Float32()*float32(f.Input.Height)), true
		f.Step()
		f.Input.Held = f.dice.IntN(8) == 0
	case n < 82 && f.port != nil:
		f.port.Strike(oneOf[byte](f.dice, 36, 38, 42, 43, 44, 46, 49, 60), byte(f.dice.IntN(128)), f.Now())
	case n < 88:
		f.SendBound(kit.Keyboard, oneOf(f.dice, "F", "Space", "D", "Q"), oneOf(f.dice, kit.Press, kit.Release), f.Now())
	case n < 92:
		f.Wait(time.Second)
	case n < 93 && f.port == nil:
		f.port = f.PlugNew(fumbledKit)
	case n < 93:
		f.port.Unplug()
		f.port = nil
		f.Rig.Scan()
	case n < 95:
		size := oneOf(f.dice, shelltest.ScreenSizes...)
		f.Resize(size)
		f.Input.Touch = size.Density > 1
	case n < 96:
		f.Interrupt("The window was hidden.")
	}
	// The picker would lead it to the machine's own folders.
	if pick.Browsing(f.App) {
		f.Pop()
	}
	if f.Step(); f.dice.IntN(3) == 0 {
		f.WaitForWork()
	}
	f.Sessions = slices.DeleteFunc(f.Sessions, func(s *session.Session) bool { return s.Round.State(f.Now()) == round.Finished })
}

func TestNoFumblingBreaksAScreenOrLeavesARoundRunning(t *testing.T) {
	for _, name := range []string{"HOME", "USERPROFILE"} {
		t.Setenv(name, t.TempDir()) // exports go there
	}
	var starts []func(*shelltest.Driver)
	for _, tab := range config(Options{}).Tabs {
		starts = append(starts, func(d *shelltest.Driver) { d.ShowTab(tab) })
	}
	for _, open := range []func(*shell.App, *song.Song, chart.Level){play.Song, play.PracticeSong, jam.OnSong} {
		starts = append(starts, func(d *shelltest.Driver) { open(d.App, d.Song("first-light"), chart.Hard) })
	}
	for _, action := range []string{"Watch", "Play a part", "Two players", "Sheet music", "Sounds and beat"} {
		starts = append(starts, func(d *shelltest.Driver) {
			d.ShowTab(songs.Tab)
			d.Settle()
			d.Choose("More")
			d.Choose(action)
		})
	}
	starts = append(starts,
		func(d *shelltest.Driver) { kitsetup.OpenWizard(d.App, fumbledKit) },
		func(d *shelltest.Driver) { kitsetup.OpenPadTest(d.App, fumbledKit) },
		func(d *shelltest.Driver) { kitsetup.OpenCalibration(d.App, fumbledKit) },
		func(d *shelltest.Driver) { kitsetup.OpenBindings(d.App, kit.Keyboard) },
	)
	for seed := range *fumbles * len(starts) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			f := fumbler{Driver: newDriver(t), dice: rand.New(rand.NewPCG(uint64(seed), 0))}
			f.port = f.Plug(fumbledKit)
			starts[seed%len(starts)](f.Driver)
			f.Settle()
			for range 150 {
				f.fumble()
			}
			f.Settle()
			f.Home()
			f.Settle()
			for _, s := range f.Sessions {
				if state := s.Round.State(f.Now()); state != round.Finished {
					t.Errorf("a round is in state %d with no screen open", state)
				}
			}
		})
	}
}
