package logsource

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// Folder is the Source for a folder on this machine.
type Folder string

// List implements Source. It stats only the names that pass want, so a large folder is cheap while few are wanted.
// An entry whose stat fails has only its name, and Open then gives the error.
func (f Folder) List(dir string, want func(name string) bool) ([]File, error) {
	folder, err := os.Open(f.Path(dir))
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	var files []File
	for {
		names, err := folder.Readdirnames(1024)
		if errors.Is(err, io.EOF) {
			return files, nil
		} else if err != nil {
			return nil, err
		}
		for _, name := range names {
			if want(name) {
				file, _ := f.Stat(path.Join(dir, name))
				files = append(files, file)
			}
		}
	}
}

// Stat returns one entry, or the folder itself for "".
func (f Folder) Stat(name string) (File, error) {
	info, err := os.Stat(f.Path(name))
	if err != nil {
		return File{Name: name}, err
	}
	return File{Name: name, Size: info.Size(), Modified: info.ModTime(), IsDir: info.IsDir()}, nil
}

// Open implements Source.
func (f Folder) Open(file File, offset int64) (io.ReadCloser, error) {
	opened, err := OpenFile(f.Path(file.Name))
	if err != nil {
		return nil, err
	}
	return readCloser{io.NewSectionReader(opened, offset, file.Size-offset), opened}, nil
}

// Path implements Source.
func (f Folder) Path(name string) string { return filepath.Join(string(f), name) }

// Close does nothing, because a Folder holds nothing open.
func (Folder) Close() error { return nil }

type readCloser struct {
	io.Reader
	io.Closer
}

// OpenFile opens a log for reading in a way that lets the game go on writing to it and rename it.
// On Windows, os.Open does not allow the rename; os.Root does. Errors do not repeat the path.
func OpenFile(path string) (*os.File, error) {
	file, err := openShared(path)
	return file, withoutPath(err)
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func openShared(path string) (*os.File, error) {
	info, err := os.Lstat(path)
	switch {
	case err != nil:
		return nil, err
	case info.Mode()&fs.ModeSymlink != 0: // os.Root follows no link that leads out of its folder
		if _, err := os.Stat(path); err != nil { // Stat finds a loop of links much faster than EvalSymlinks
			return nil, err
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return nil, err
		}
		return openShared(path)
	case !info.Mode().IsRegular() && !info.IsDir(): // opening a pipe could block for ever; a folder gives its own error
		return nil, errors.New("not a regular file")
	}
	return os.OpenInRoot(filepath.Dir(path), filepath.Base(path))
}
