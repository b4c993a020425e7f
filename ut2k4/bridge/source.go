package bridge

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Names that the admin's ini and command line need.
const (
	Package = "FairFrag"
	Mutator = Package + ".MutFairFrag"
	IniFile = Package + ".ini" // in the game's System folder
)

// source holds the mutator's classes, under Classes/.
//
//go:embed Classes/*.uc
var source embed.FS

// WriteSource writes the classes to FairFrag/Classes in the game's folder, where `ucc make` looks for them,
// and returns that folder.
func WriteSource(gameDir string) (string, error) {
	dir := filepath.Join(gameDir, Package, "Classes")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	return dir, fs.WalkDir(source, "Classes", func(path string, class fs.DirEntry, err error) error {
		if err != nil || class.IsDir() {
			return err
		}
		script, err := source.ReadFile(path)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, class.Name()), bytes.ReplaceAll(script, []byte("\n"), []byte("\r\n")), 0o644)
	})
}

// Ini returns the contents of the mutator's IniFile, which says where to connect to fairfrag.
func Ini(host string, port int, secret string) []byte {
	return fmt.Appendf(nil, "[%s]\r\nHost=%s\r\nPort=%d\r\nSecret=%s\r\n", Mutator, host, port, secret)
}
