// This program prints its build's ID. A test changes answer, as an edit to the code would.
package main

import (
	"fmt"

	"drumhero/internal/build"
)

func main() { fmt.Print(build.ID(), " ", answer()) }

//go:noinline
func answer() int { return 41 }
