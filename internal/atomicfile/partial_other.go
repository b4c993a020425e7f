//go:build !linux

package atomicfile

var createPartial = createNamed
