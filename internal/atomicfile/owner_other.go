//go:build !unix

package atomicfile

import "os"

// keepOwner has nothing to do where a new file takes the permissions of its folder.
func keepOwner(*os.File, string) {}
