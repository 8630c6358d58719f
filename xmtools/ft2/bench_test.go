package ft2_test

import (
	"slices"
	"strings"
	"testing"

	"drumhero/xmtools/ft2"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

// usualSong has a mix of drums, held notes, envelopes and effects. 24 orders last three minutes.
func usualSong(orders, channels int) *xm.Module {
	var rows []string
	for _, row := range []string{"C-4 01|C-4 02|E-4 03 .. 444|", "||. . . 400|", "C-4 01 30||. . . A02|", "|===||", "|||G-4 03", "|||", "|||", "|||"} {
		rows = append(rows, strings.Join(slices.Repeat([]string{row}, channels/4), "|"))
	}
	m := xmtest.Module(xmtest.Pattern(slices.Repeat(rows, 8)...), xmtest.Kick(), expressive().Instruments[0], xmtest.Tone())
	m.Orders = make([]uint8, orders)
	return m
}

func BenchmarkPlay(b *testing.B) {
	for _, size := range []struct {
		name             string
		orders, channels int
	}{{"usual", 23, 12}, {"10x length", 230, 12}, {"10x channels", 23, 120}, {"10x both", 230, 120}} {
		b.Run(size.name, func(b *testing.B) {
			m := usualSong(size.orders, size.channels)
			b.ReportAllocs()
			for b.Loop() {
				play(b, m)
			}
		})
	}
}

func BenchmarkRefuse(b *testing.B) {
	for _, r := range refusals() {
		b.Run(r.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := ft2.Play(r.module, nil); err == nil {
					b.Fatal("not refused")
				}
			}
		})
	}
}
