package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"testing"
)

func TestTheCheckoutHasWhatIsShipped(t *testing.T) {
	files, err := readExtras(os.DirFS("../.."))
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"config.example.toml", "install.md", "MutFairFrag.uc", "fairfrag.service"} {
		if !slices.ContainsFunc(files, func(f file) bool { return path.Base(f.name) == want }) {
			t.Errorf("%s is not shipped", want)
		}
	}
}

var binary = file{"fairfrag/fairfrag", 0o755, []byte("code")}

func TestTarKeepsTheBinaryExecutable(t *testing.T) {
	packed, err := packTar([]file{binary})
	if err != nil {
		t.Fatal(err)
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	archive := tar.NewReader(unzipped)
	header, err := archive.Next()
	if err != nil {
		t.Fatal(err)
	}
	if content, _ := io.ReadAll(archive); header.Name != binary.name || header.Mode != 0o755 || string(content) != "code" {
		t.Errorf("got %s, mode %o, with %q", header.Name, header.Mode, content)
	}
}

func TestZipReadsBack(t *testing.T) {
	packed, err := packZip([]file{binary})
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		t.Fatal(err)
	}
	if content, err := fs.ReadFile(archive, binary.name); err != nil || string(content) != "code" {
		t.Errorf("got %q, %v", content, err)
	}
}
