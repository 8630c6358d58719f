// Drumhero is a rhythm game that turns any tracker song or MIDI file into a drum chart. With no
// command it opens the game; its commands render, chart and score without a window.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/alecthomas/kong"

	"drumhero/cmd/drumhero/coldstart"
	"drumhero/game/soundfont"
	"drumhero/internal/alert"
	"drumhero/internal/printable"
	"drumhero/xmtools/formats"
)

// commandLine is the grammar of the command line. A command whose work grows with its input is tagged with progress,
// and shows on a terminal how far it has come.
type commandLine struct {
	Version   versionFlag `help:"Print the version."`
	Player    playerFlag  `placeholder:"NAME" help:"Whose takes and settings. The default is the player chosen last."`
	SoundFont string      `name:"soundfont" placeholder:"FILE" help:"The sounds for a MIDI song, as an .sf2 file."`

	Game    gameCmd    `cmd:"" default:"withargs" hidden:""`
	Play    playCmd    `cmd:"" progress:"" help:"Start playing a song at once."`
	Jam     jamCmd     `cmd:"" help:"Play freely, with a looper."`
	Jukebox jukeboxCmd `cmd:"" progress:"" help:"Play songs one after another, on a stage that fills the screen."`
	Remote  remoteCmd  `cmd:"" help:"Steer the running jukebox from another terminal."`
	Render  renderCmd  `cmd:"" progress:"" help:"Write a song, a part of it or a take as a WAV file."`
	Tracks  tracksCmd  `cmd:"" help:"List the bundled songs and lessons."`
	Inspect inspectCmd `cmd:"" progress:"" help:"List a song's sounds and the drums found among them."`
	Chart   chartCmd   `cmd:"" progress:"" help:"List the notes of a song's chart."`
	Score   scoreCmd   `cmd:"" progress:"" help:"Judge a saved take or a MIDI file against a song."`
	Sheet   sheetCmd   `cmd:"" progress:"" help:"Write sheet music: .pdf, .musicxml, .txt drum tab or .mid."`
	Record  recordCmd  `cmd:"" progress:"" help:"Write the song with a take in place of its drums, as an XM file (or as .mid or .wav)."`
	Stats   statsCmd   `cmd:"" progress:"" help:"List every take, or export the history as CSV or JSON."`
	Share   shareCmd   `cmd:"" progress:"" help:"Write a song with your corrections and edited bars, and no takes, to one zip."`
	Backup  backupCmd  `cmd:"" progress:"" help:"Write your takes, settings, kits and imported songs to one zip."`
	Restore restoreCmd `cmd:"" progress:"" help:"Add what a backup holds and you lack. Nothing is deleted."`
	Devices devicesCmd `cmd:"" help:"List the sound outputs and MIDI ports, or watch what a kit sends."`

	TryStage tryStageCmd `cmd:"" hidden:""`
	TrySound trySoundCmd `cmd:"" hidden:""`
}

var description = `A rhythm game that turns any tracker song or MIDI file into a drum chart.

"drumhero" opens the game, and "drumhero FILE" opens it on that song.
TRACK is an ` + formats.Names() + ` file, or a name from "drumhero tracks".
TAKE is an id from "drumhero stats", or a MIDI file whose time 0 is the song's start.`

// The exit statuses.
const (
	failed   = 1
	badUsage = 2
)

func init() { coldstart.Started() }

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	var line commandLine
	parser := kong.Must(&line, kong.Name("drumhero"), kong.Description(description),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	context, err := parser.Parse(args)
	if err != nil {
		giveUp(usageError(err))
		return badUsage
	}
	if context.Command() != "render <track>" {
		coldstart.End()
	}
	if context.Selected().Tag.Has("progress") && isTerminal(os.Stderr) {
		activity.begin(lastLine)
	}
	if line.SoundFont != "" {
		err = soundfont.Force(line.SoundFont)
	}
	if err == nil {
		err = context.Run(line.Player)
	}
	activity.end()
	if err != nil {
		giveUp(err)
		return failed
	}
	return 0
}

// usageError words what the parser refused.
func usageError(err error) error {
	// A mistyped command is parsed as the song of the command with no name, and is the cause of whatever follows it.
	if failure, ok := errors.AsType[*kong.ParseError](err); ok {
		for _, step := range failure.Context.Path {
			if step.Positional != nil && step.Positional.Name == "file" {
				err = cmp.Or(gameCmd{File: failure.Context.Value(step).String()}.Validate(), err)
			}
		}
	}
	// That command has a name only for the parser's sake.
	return fmt.Errorf(`%s; see "drumhero --help"`, strings.TrimPrefix(err.Error(), "game: "))
}

// giveUp tells of the error that ends the program, in a box as well if there is no terminal.
func giveUp(err error) {
	complain(err)
	alert.Show(printable.Text(err.Error()))
}

// complain prints an error as one line, whatever the names in it hold.
func complain(err error) {
	lastLine.show("")
	fmt.Fprintln(os.Stderr, "drumhero:", printable.Text(strings.ReplaceAll(err.Error(), "\n", "; ")))
}
