package build

import (
	"fmt"
	"runtime/debug"
)

// version is that of the newest entry in the changelog. The packages are named after it.
const version = "0.2.0"

// Version returns the release's number, with the commit if the build recorded one.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return fmt.Sprintf("%s (%.8s)", version, setting.Value)
			}
		}
	}
	return version
}
