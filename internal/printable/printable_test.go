package printable

import (
	"testing"

	"drumhero/internal/check"
)

func TestOnlyWhatCouldMisleadIsReplaced(t *testing.T) {
	check.Same(t, Text("Café 曲 \x1b[2J\n\u202egpj.xm\xff"), "Café 曲 ?[2J??gpj.xm?")
}
