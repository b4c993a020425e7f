package logsource

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Limits of a Walk.
const (
	MaxDepth   = 32       // folders within folders
	MaxMembers = 500_000  // entries in an archive
	MaxMember  = 64 << 20 // bytes of one wanted file in an archive
	// MaxRatio is how many times its own size an archive may unpack to, beyond MaxMember. Logs shrink to about a tenth.
	MaxRatio = 250
)

// ErrUnsupported is wrapped by the error for an archive that Walk cannot open.
var ErrUnsupported = errors.New("unpack it first")

// Entry is a file that Walk has found, or an error that it has met at a path.
type Entry struct {
	Path  string // for a file in an archive, the archive's path and then its own
	Found bool   // it was found in a folder or archive, and not given by name
	// Open returns the unpacked content, or the error. It may be called more than once, after the Walk, and from any goroutine.
	Open func() (io.ReadCloser, error)
}

// Name returns the file's name, without its folder and without .gz.
func (e Entry) Name() string { return trimGzip(filepath.Base(e.Path)) }

// Walk yields the file at path or, for a folder or an archive (.zip, .tar, .tar.gz, .tgz), the files in it
// whose Name passes want. It enters subfolders and the archives in them, in order of name, and unpacks .gz files.
func Walk(path string, want func(name string) bool) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		w := walker{want: want, yield: yield}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			w.folder(path, []fs.FileInfo{info})
		} else {
			w.file(path, false)
		}
	}
}

type walker struct {
	want    func(name string) bool
	yield   func(Entry) bool
	stopped bool
}

func (w *walker) send(e Entry) { w.stopped = w.stopped || !w.yield(e) }

func (w *walker) fail(path string, found bool, err error) {
	w.send(Entry{path, found, func() (io.ReadCloser, error) { return nil, withoutPath(err) }})
}

// isMacAttributes reports whether a file is one in which macOS keeps the attributes of the file with the rest of its name.
func isMacAttributes(name string) bool { return strings.HasPrefix(name, "._") }

// folder walks dir, which is the last of parents.
func (w *walker) folder(dir string, parents []fs.FileInfo) {
	if len(parents) > MaxDepth {
		w.fail(dir, true, fmt.Errorf("over the limit of %d folders within folders: name it by itself", MaxDepth))
		return
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		w.fail(dir, len(parents) > 1, err)
	}
	for _, entry := range entries {
		if w.stopped {
			return
		}
		path := filepath.Join(dir, entry.Name())
		if !entry.Type().IsRegular() {
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				// A link can lead back to a folder that is being read.
				if !slices.ContainsFunc(parents, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }) {
					w.folder(path, append(parents, info))
				}
				continue
			}
		}
		if name := entry.Name(); !isMacAttributes(name) && (w.want(trimGzip(name)) || formatOf(name) != plain) {
			w.file(path, true)
		}
	}
}

func (w *walker) file(path string, found bool) {
	switch format := formatOf(path); format {
	case plain:
		w.send(Entry{path, found, gunzipping(path, func() (io.ReadCloser, error) { return OpenFile(path) })})
	case unsupported:
		w.fail(path, found, fmt.Errorf("only .zip, .tar, .tar.gz and .gz can be read: %w", ErrUnsupported))
	default:
		if err := w.archive(path, format); err != nil {
			w.fail(path, found, err)
		}
	}
}

func trimGzip(name string) string {
	if ext := filepath.Ext(name); strings.EqualFold(ext, ".gz") {
		return strings.TrimSuffix(name, ext)
	}
	return name
}

// gunzipping wraps open so that it unpacks the file, if name ends in .gz.
func gunzipping(name string, open func() (io.ReadCloser, error)) func() (io.ReadCloser, error) {
	if trimGzip(name) == name {
		return open
	}
	return func() (io.ReadCloser, error) {
		packed, err := open()
		if err != nil {
			return nil, err
		}
		unpacked, err := gzip.NewReader(packed)
		if err != nil {
			packed.Close()
			return nil, unpackError(err)
		}
		return readCloser{unpackingReader{unpacked}, packed}, nil
	}
}

// unpackingReader passes the errors of a reader of packed data through unpackError.
type unpackingReader struct{ io.Reader }

func (r unpackingReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = unpackError(err)
	}
	return n, err
}

// unpackError says what the admin can do about packed data that is damaged.
func unpackError(err error) error {
	switch {
	case errors.Is(err, errRatio):
		return err
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("cannot be unpacked, because it is cut short: copy it again")
	}
	return fmt.Errorf("cannot be unpacked (%w): copy it again, in binary mode if by FTP", err)
}
