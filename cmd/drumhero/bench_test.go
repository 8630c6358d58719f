//go:build !js

package main

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"drumhero/e2e/workload"
	"drumhero/game/export"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/check"
)

// BenchmarkCommands runs each command once as a process, on each size of input, and prints a row of a table for it.
func BenchmarkCommands(b *testing.B) {
	for _, input := range workload.Songs() {
		b.Run(input.Name, func(b *testing.B) {
			home := benchHome(b)
			s, err := song.Load("song.xm", input.File(), nil)
			check.OK(b, err)
			played := workload.Take(s)
			played.ID = "saved"
			var midi bytes.Buffer
			check.OK(b, errors.Join(export.TakeMIDI(&midi, s, played, nil), take.OpenHistory(home).Save(played)))
			check.OK(b, errors.Join(os.WriteFile("song.xm", input.File(), 0o600), os.WriteFile("take.mid", midi.Bytes(), 0o600)))
			last := int(s.Instruments()[len(s.Instruments())-1].Part)
			timeCommands(b, input.Name, "inspect song.xm", "inspect song.xm --json", "chart song.xm", "chart song.xm --json --level easy",
				fmt.Sprint("chart song.xm --instrument ", last), "score song.xm saved", "score song.xm take.mid --json",
				"sheet song.xm -o out.pdf", "sheet song.xm -o out.musicxml", "sheet song.xm -o out.txt", "sheet song.xm -o out.mid",
				"record song.xm saved -o out.xm", "record song.xm saved -o out.mid", "render song.xm -o out.wav",
				"render song.xm --float --part drums -o -", "render song.xm --part backing --speed 0.7 -o -", "render song.xm --take take.mid -o -",
				"play song.xm --headless --autoplay")
		})
	}
	for _, profile := range workload.Profiles() {
		b.Run(profile.Name, func(b *testing.B) {
			backup := profile.Backup()
			archive, err := zip.NewReader(bytes.NewReader(backup), int64(len(backup)))
			check.OK(b, err)
			check.OK(b, os.CopyFS(benchHome(b).Locate("."), archive))
			check.OK(b, os.WriteFile("pack.zip", profile.Pack(), 0o600))
			// The first to list the takes also indexes them.
			lines := []string{"--help", "tracks", "tracks --json", "devices", "devices --watch", "jukebox --list pack.zip", "stats", "stats --csv", "stats --json", "stats --strokes --csv"}
			if profile.Takes < 1000 { // The formats cost much the same.
				lines = append(lines, "stats --strokes", "stats --strokes --json")
			}
			timeCommands(b, profile.Name, lines...)
		})
	}
}

func benchHome(b *testing.B) *store.Store {
	b.Chdir(b.TempDir())
	b.Setenv("DRUMHERO_HOME", "home")
	b.Setenv("PULSE_SERVER", "unix:no-server")
	return store.At("home")
}

func timeCommands(b *testing.B, input string, lines ...string) {
	for b.Loop() {
		for _, line := range lines {
			timeCommand(b, input, line)
		}
	}
}

func timeCommand(b *testing.B, input, line string) {
	command, began := exec.Command("drumhero", strings.Fields(strings.Replace(line, "-o ", "--force -o ", 1))...), time.Now()
	stderr, err := command.StderrPipe()
	check.OK(b, err)
	check.OK(b, command.Start())
	var complaints []string
	for said, running := bufio.NewScanner(stderr), false; said.Scan(); {
		if ready := strings.HasPrefix(said.Text(), "bar ") || strings.HasSuffix(said.Text(), "Ctrl-C stops."); !ready {
			complaints = append(complaints, said.Text())
		} else if !running { // It goes on until it is stopped, so its start and its end are timed apart.
			fmt.Printf("| %s | %s, to its first line | %d ms | | |\n", input, line, time.Since(began).Milliseconds())
			if strings.HasPrefix(line, "play") {
				time.Sleep(3 * time.Second) // past the count-in, so that there is a take to save
			}
			running, line, began = true, line+", from Ctrl-C to its end", time.Now()
			check.OK(b, command.Process.Signal(os.Interrupt))
		}
	}
	if err := command.Wait(); command.ProcessState == nil {
		b.Fatal(err)
	}
	cpu := command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	fmt.Printf("| %s | %s | %d ms | %d ms of processor | %s |\n", input, line, time.Since(began).Milliseconds(), cpu.Milliseconds(), strings.Join(complaints, " "))
}
