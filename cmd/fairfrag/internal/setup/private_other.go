//go:build !windows

package setup

// keepPrivate does nothing here, because mode 0600 is enough.
func keepPrivate(string) error { return nil }
