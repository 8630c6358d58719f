package stats

import (
	"testing"

	"drumhero/internal/check"
)

func TestASongsIDIsTheSameInEveryExport(t *testing.T) {
	for id, want := range map[string]string{
		"1234567890123456": "1234567890123456", "12345678e0123456": "12345678e0123456", "=1+1": `"'=1+1"`,
	} {
		check.Same(t, string(identifier(id).appendCSV(nil)), want)
	}
}
