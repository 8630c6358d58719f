package main

import "golang.org/x/sys/cpu"

// Nearly all of training is matrix products, which vectors make some twenty times as fast.
func init() {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		multiplyTile = vectorTile
	}
}

//go:noescape
func vectorTile(product, a, b []float32, depth, rowStride, columnStride, width int)
