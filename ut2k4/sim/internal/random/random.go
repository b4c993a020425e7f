// Package random provides the simulator's seeded random numbers.
package random

import "math/rand/v2"

// Source is one repeatable stream of random numbers.
type Source struct{ *rand.Rand }

// New returns a source. Sources with the same seed and different streams are independent.
func New(seed, stream uint64) Source { return Source{rand.New(rand.NewPCG(seed, stream))} }

// OnceIn returns true once in n calls, on average.
func (s Source) OnceIn(n float64) bool { return s.Float64()*n < 1 }

// Pick returns a random element of a list that is not empty.
func Pick[T any](s Source, list []T) T { return list[s.IntN(len(list))] }
