// Package atomicfile writes a file completely or not at all.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write puts what fill writes at path, readable by its owner only.
// A file that is already there, unless it is empty, is replaced only if replaceable has no objection.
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

func write(path string, fill func(*os.File) error) error {
	file, err := os.CreateTemp(filepath.Dir(path), ".fairfrag-partial-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(fill(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// Same says whether two paths lead to one existing file or folder.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
