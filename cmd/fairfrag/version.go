package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// version is what the Go toolchain stamped into the binary: the commit's tag, or its date and hash.
func version() string {
	stamp := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		stamp = info.Main.Version
	}
	return fmt.Sprintf("%s %s/%s", stamp, runtime.GOOS, runtime.GOARCH)
}
