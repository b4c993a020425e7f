// Package bench holds the benchmarks that measure the built binary from outside, as a process of its own.
// They read /proc, so they run on Linux only. docs/performance.md has their commands and figures.
package bench
