package main

import (
	"fmt"

	"github.com/alecthomas/kong"

	"drumhero/internal/build"
)

type versionFlag bool

// BeforeReset prints the version, with the commit if the build recorded one, before anything else is checked.
func (versionFlag) BeforeReset(app *kong.Kong) error {
	if _, err := fmt.Fprintln(app.Stdout, "drumhero", build.Version()); err != nil {
		return err
	}
	app.Exit(0)
	return nil
}
