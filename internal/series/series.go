// Package series holds the small statistics and arithmetic that the beat finder, the arranger and notation share.
package series

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"drumhero/internal/turn"
)

// Weighted is a value, and how much it counts.
type Weighted struct{ Value, Weight float64 }

// Median returns the value that halves the total weight, the upper of two. It sorts values.
func Median(values []Weighted) (float64, bool) {
	slices.SortFunc(values, func(a, b Weighted) int { return cmp.Compare(a.Value, b.Value) })
	var half float64
	for _, v := range values {
		half += v.Weight / 2
	}
	for _, v := range values {
		half -= v.Weight
		if half < 0 {
			return v.Value, true
		}
	}
	return 0, false
}

// Commonest returns the key with the greatest positive count, the least of equals.
func Commonest[K cmp.Ordered, N int | float64 | time.Duration](counts map[K]N) (best K, most N) {
	for key, count := range counts {
		if count > most || count == most && key < best {
			best, most = key, count
		}
	}
	return best, most
}

// Runs splits items wherever together is false of two neighbors.
func Runs[T any](items []T, together func(before, after T) bool) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for start, end := 0, 1; start < len(items); end++ {
			turn.GiveAt(end)
			if end == len(items) || !together(items[end-1], items[end]) {
				if !yield(items[start:end:end]) {
					return
				}
				start = end
			}
		}
	}
}

// GCD returns the greatest common divisor of two numbers.
func GCD[N int | int32](a, b N) N {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
