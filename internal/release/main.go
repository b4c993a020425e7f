// Command release builds the archives that admins download. Run it in the root of a checkout:
//
//	go run ./internal/release [-out DIR] [OS/ARCH ...]
package main

import (
	"crypto/sha256"
	"debug/buildinfo"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const program = "./cmd/fairfrag"

var allTargets = []string{"linux/amd64", "linux/arm64", "windows/amd64", "windows/arm64", "darwin/amd64", "darwin/arm64"}

func main() {
	out := flag.String("out", "dist", "`DIR` for the archives")
	flag.Parse()
	targets := flag.Args()
	if len(targets) == 0 {
		targets = allTargets
	}
	if err := release(*out, targets); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(out string, targets []string) error {
	if _, err := os.Stat(program); err != nil {
		return fmt.Errorf("%w: run this in the root of the checkout", err)
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var sums strings.Builder
	for _, name := range targets {
		goos, goarch, ok := strings.Cut(name, "/")
		if !ok {
			return fmt.Errorf("%q is not a target: write OS/ARCH, such as %s", name, allTargets[0])
		}
		file, archive, err := target{goos, goarch}.build()
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if err := os.WriteFile(filepath.Join(out, file), archive, 0o644); err != nil {
			return err
		}
		fmt.Println(filepath.Join(out, file))
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), file)
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), []byte(sums.String()), 0o644)
}

type target struct{ os, arch string }

func (t target) goCommand(args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+t.os, "GOARCH="+t.arch, "CGO_ENABLED=0")
	cmd.Stderr = os.Stderr
	return cmd.Output()
}

// build returns an archive and its file name, which holds the version that the binary reports.
func (t target) build() (name string, archive []byte, err error) {
	scratch, err := os.MkdirTemp("", "fairfrag-release")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(scratch)
	binary, pack, extension := filepath.Join(scratch, "fairfrag"), packTar, ".tar.gz"
	if t.os == "windows" {
		binary, pack, extension = binary+".exe", packZip, ".zip"
	}
	if _, err := t.goCommand("build", "-buildvcs=auto", "-trimpath", "-ldflags=-s -w", "-o", binary, program); err != nil {
		return "", nil, err
	}
	info, err := buildinfo.ReadFile(binary)
	if err != nil {
		return "", nil, err
	}
	files, err := t.contents(binary)
	if err != nil {
		return "", nil, err
	}
	archive, err = pack(files)
	return fmt.Sprintf("fairfrag_%s_%s_%s%s", strings.Trim(info.Main.Version, "()"), t.os, t.arch, extension), archive, err
}
