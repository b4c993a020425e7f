//go:build race

package ut2k4_test

func init() { raceDetector = true }
