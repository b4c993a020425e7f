//go:build !windows

package setup

// keepPrivate has nothing to add to a file's mode.
func keepPrivate(string) error { return nil }
