//go:build !js

package tracks

import "embed"

//go:embed *.xm lessons/*.xm
var files embed.FS

func readFile(name string) ([]byte, error) { return files.ReadFile(name) }
