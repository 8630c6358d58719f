package main

import (
	"math"
	"math/rand/v2"
)

// random makes every random choice in training, from fixed seeds.
type random struct{ *rand.Rand }

func newRandom(seed uint64) random { return random{rand.New(rand.NewPCG(seed, 0x6472756d))} }

func (d random) chance(p float64) bool { return d.Float64() < p }

func (d random) between(low, high float64) float64 { return low + (high-low)*d.Float64() }

// around is even on a logarithmic scale, which suits times and frequencies.
func (d random) around(low, high float64) float64 { return low * math.Pow(high/low, d.Float64()) }

func (d random) noise() float64 { return d.between(-1, 1) }

func oneOf[T any](d random, choices ...T) T { return choices[d.IntN(len(choices))] }
