package bareditor

import (
	"testing"

	"drumhero/scenes/shell/shelltest"
)

func TestMain(m *testing.M) { shelltest.Main(m) }
