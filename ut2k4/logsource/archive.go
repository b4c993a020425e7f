package logsource

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

type format int

const (
	plain format = iota // a single file, which may be gzipped
	zipped
	tarred
	tarredGzip
	unsupported // an archive of another kind
)

// tarGzName also matches what browsers call a second download, such as "logs.tar (1).gz".
var tarGzName = regexp.MustCompile(`\.tar[^./\\]*\.gz$`)

func formatOf(name string) format {
	switch name = strings.ToLower(name); filepath.Ext(name) {
	case ".zip":
		return zipped
	case ".tar":
		return tarred
	case ".tgz":
		return tarredGzip
	case ".7z", ".rar", ".bz2", ".xz", ".zst":
		return unsupported
	}
	if strings.HasSuffix(name, ".gz") && tarGzName.MatchString(name) {
		return tarredGzip
	}
	return plain
}

var (
	errMembers = fmt.Errorf("over the limit of %d files in an archive: unpack it first", MaxMembers)
	errMember  = fmt.Errorf("over the limit of %d MB for a log", MaxMember>>20)
	errRatio   = fmt.Errorf("over the limit: it unpacks to more than %d times its size, which no logs do", MaxRatio)
)

// archive yields the wanted files in an archive. If it returns an error, the files before the damage have been yielded.
func (w *walker) archive(path string, kind format) error {
	file, err := OpenFile(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	left := &budget{bytes: MaxMember + MaxRatio*info.Size()}
	switch kind {
	case zipped:
		return w.zip(path, io.NewSectionReader(file, 0, info.Size()), left)
	case tarredGzip:
		unpacked, err := gzip.NewReader(file)
		if err != nil {
			return unpackError(err)
		}
		return w.tar(path, left.limit(unpacked))
	default:
		return w.tar(path, file)
	}
}

func (w *walker) zip(path string, file *io.SectionReader, left *budget) error {
	archive, err := zip.NewReader(file, file.Size())
	if err != nil {
		return unpackError(err)
	} else if len(archive.File) > MaxMembers {
		return errMembers
	}
	for _, member := range archive.File {
		if !member.Mode().IsRegular() {
			continue
		}
		size := int64(min(member.UncompressedSize64, MaxMember+1))
		err := w.member(path, member.Name, size, func() (io.Reader, error) {
			if member.Flags&1 != 0 {
				return nil, errors.New("it is encrypted: unpack it first")
			}
			content, err := member.Open() // closing it would only recycle its buffers
			if err != nil {
				return nil, unpackError(err)
			}
			return left.limit(content), nil
		})
		if w.stopped || errors.Is(err, errRatio) {
			return err
		} else if err != nil { // each member is packed by itself, so the others may be intact
			w.fail(filepath.Join(path, cleanName(member.Name)), true, err)
		}
	}
	return nil
}

func (w *walker) tar(path string, stream io.Reader) error {
	archive := tar.NewReader(stream)
	for members := 0; !w.stopped; members++ {
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF):
			_, err = io.Copy(io.Discard, unpackingReader{stream}) // gzip's checksum comes last
			return err
		case err != nil:
			return unpackError(err)
		case members == MaxMembers:
			return errMembers
		case header.Typeflag == tar.TypeReg:
			if err := w.member(path, header.Name, header.Size, func() (io.Reader, error) { return archive, nil }); err != nil {
				return err
			}
		}
	}
	return nil
}

// member yields a file of an archive if it is wanted. It is held in memory, so that the archive can move on while it is parsed.
func (w *walker) member(archive, name string, size int64, open func() (io.Reader, error)) error {
	name = cleanName(name)
	shown := filepath.Join(archive, name)
	switch {
	case isMacAttributes(path.Base(name)):
	case formatOf(name) != plain:
		w.fail(shown, true, fmt.Errorf("an archive inside an archive: %w", ErrUnsupported))
	case !w.want(trimGzip(path.Base(name))):
	case size > MaxMember:
		w.fail(shown, true, errMember)
	default:
		content, err := open()
		if err != nil {
			return err
		}
		held := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		if _, err := held.ReadFrom(unpackingReader{content}); err != nil {
			return err
		}
		w.send(Entry{shown, true, gunzipping(name, func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(held.Bytes())), nil })})
	}
	return nil
}

// cleanName keeps a member's path inside its archive. Some Windows tools write it with backslashes.
func cleanName(name string) string { return path.Clean("/" + strings.ReplaceAll(name, `\`, "/")) }

// budget is how many bytes an archive may still unpack to.
type budget struct{ bytes int64 }

func (a *budget) limit(r io.Reader) io.Reader { return budgetReader{r, a} }

type budgetReader struct {
	io.Reader
	left *budget
}

func (r budgetReader) Read(p []byte) (int, error) {
	if r.left.bytes < 0 {
		return 0, errRatio
	}
	n, err := r.Reader.Read(p)
	r.left.bytes -= int64(n)
	return n, err
}
