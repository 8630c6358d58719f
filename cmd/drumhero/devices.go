package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"drumhero/game/audio"
	"drumhero/game/rig"
	"drumhero/game/store"
	"drumhero/internal/printable"
)

type devicesCmd struct {
	Watch  bool `xor:"mode" help:"Show each MIDI message and what it maps to, until Ctrl-C."`
	Report bool `xor:"mode" help:"Listen for a few seconds, and print a text to attach to a bug report."`
	rigFlags
}

func (c devicesCmd) Run() error {
	home, err := store.Open()
	if err != nil {
		return err
	}
	equipment := c.openRig(home)
	defer equipment.Close()
	if c.Report {
		listenBriefly(equipment)
		tellProblems(home)
		_, err := fmt.Print(equipment.Report())
		return err
	}
	sightings, stop := equipment.Watch()
	defer stop()
	listOutputs(equipment)
	listKits(equipment)
	tellProblems(home)
	if c.Watch {
		watch(equipment, sightings)
	}
	return nil
}

// listenBriefly gives the output time to settle and to show dropouts, and the player time to strike each pad.
func listenBriefly(equipment *rig.Rig) {
	length := 3 * time.Second
	if equipment.NoKit() == nil {
		length = 10 * time.Second
		fmt.Fprintln(os.Stderr, "Strike the pads that give trouble. The report comes in 10 s, or at Ctrl-C.")
	}
	ctx, stop := untilInterrupted()
	defer stop()
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
}

// item prints a line of a list, less those of its parts that are empty.
func item(parts ...string) {
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	fmt.Println(" ", printable.Text(strings.Join(parts, ": ")))
}

func listOutputs(equipment *rig.Rig) {
	const tenth = time.Millisecond / 10
	fmt.Println("Sound outputs")
	status := equipment.Output().Status()
	devices, err := equipment.Outputs()
	if len(devices) == 0 && status.Err == nil {
		devices = []audio.Device{{Name: status.Device}}
	}
	for _, d := range devices {
		var facts []string
		if d.Default {
			facts = append(facts, "default")
		}
		if d.Name == status.Device && status.Err == nil {
			facts = append(facts, fmt.Sprintf("in use through %s at %d Hz, buffer %v, latency %v",
				status.Driver, equipment.Output().Rate(), status.Buffer.Round(tenth), status.Latency.Round(tenth)))
		}
		item(d.Name, strings.Join(facts, ", "))
	}
	switch slow := equipment.SlowOutput(equipment.Active()); {
	case status.Err != nil:
		item(status.Err.Error())
	case err != nil:
		item("the outputs cannot be listed", err.Error())
	case slow != "":
		item(slow)
	case status.Fallback:
		item("This is the slower driver, which has no choice of output")
	}
	if equipment.CalibrationOutdated(equipment.Active()) {
		item("Your calibration on this output is out of date and not used; calibrate again in Settings > Controls")
	}
}

func listKits(equipment *rig.Rig) {
	fmt.Println("MIDI inputs")
	kits := equipment.Kits()
	if err := equipment.NoKit(); len(kits) == 0 && err != nil {
		item(err.Error())
	}
	for _, k := range kits {
		switch preset := equipment.Profile(k.Name).Preset; {
		case k.Err != nil:
			item(k.Port, k.Err.Error())
		case preset == "":
			item(k.Port, "your own set-up")
		default:
			item(k.Port, preset+" preset")
		}
	}
}

func watch(equipment *rig.Rig, sightings <-chan rig.Sighting) {
	for len(equipment.Notices()) > 0 { // The lists have just told of these.
		<-equipment.Notices()
	}
	ctx, stop := untilInterrupted()
	defer stop()
	fmt.Fprintln(os.Stderr, "Play something. Ctrl-C stops.")
	start := time.Now()
	for {
		select {
		case <-ctx.Done():
			return
		case notice := <-equipment.Notices():
			fmt.Println(printable.Text(notice.String()))
		case s := <-sightings:
			fmt.Printf("%9.3f  %s  ch %-2d  %-22v  %s\n", max(0, s.At.Sub(start).Seconds()),
				printable.Text(s.Device), s.Message.Channel(), s.Message, s.Meaning())
		}
	}
}
