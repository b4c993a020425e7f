// Package atomicfile writes a file completely or not at all.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Write puts what fill writes at path, readable by its owner only. A file that it replaces keeps its owner.
// A file that is already there, unless it is empty, is replaced only if replaceable returns nil.
// While fill runs, the new file can be opened by its Name.
func Write(path string, replaceable func(path string) error, fill func(*os.File) error) error {
	if info, err := os.Stat(path); err == nil {
		switch {
		case !info.Mode().IsRegular():
			err = fmt.Errorf("%s is a folder or a device", path)
		case info.Size() > 0:
			err = replaceable(path)
		}
		if err != nil {
			return fmt.Errorf("%w: give another file name", err)
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	if err := write(path, fill); err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err // its path is that of the temporary file
		}
		return fmt.Errorf("%s was not written: %w", path, err)
	}
	return nil
}

// partialPrefix starts the name of a file that is being written.
const partialPrefix = ".fairfrag-partial-"

func write(path string, fill func(*os.File) error) error {
	dir := filepath.Dir(path)
	removeAbandoned(dir)
	file, giveName, err := createPartial(dir)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	defer file.Close() // runs before Remove, because Windows cannot remove an open file
	if err := fill(file); err != nil {
		return err
	}
	keepOwner(file, path)
	if err := file.Sync(); err != nil {
		return err
	}
	name, err := giveName()
	if err != nil {
		return err
	}
	defer os.Remove(name)
	if err := file.Close(); err != nil {
		return err
	}
	if err := os.Rename(name, path); err != nil {
		return err
	}
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync() // makes the rename survive a power cut; not every system supports it
		folder.Close()
	}
	return nil
}

// createNamed is createPartial for systems that cannot create a file without a name.
func createNamed(dir string) (file *os.File, giveName func() (string, error), err error) {
	file, err = os.CreateTemp(dir, partialPrefix)
	return file, func() (string, error) { return file.Name(), nil }, err
}

// removeAbandoned removes the partial files that killed processes have left.
func removeAbandoned(dir string) {
	entries, _ := os.ReadDir(dir) // creating the file will report a bad folder
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), partialPrefix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > time.Hour {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// Same reports whether two paths lead to one existing file or folder.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
