package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// file is one member of an archive.
type file struct {
	name    string // with slashes
	mode    fs.FileMode
	content []byte
}

// extra is a file or folder of the checkout that is shipped beside the binary.
type extra struct{ from, to string }

var extras = []extra{
	{"README.md", "README.md"},
	{"CHANGELOG.md", "CHANGELOG.md"},
	{"config.example.toml", "config.example.toml"},
	{"docs", "docs"},
	{"ut2k4/bridge/Classes", "bridge/FairFrag/Classes"},
	{"internal/release/fairfrag.service", "fairfrag.service"},
}

// contents gathers an archive's files, all in one folder so that unpacking creates only that.
func (t target) contents(binary string) ([]file, error) {
	program, err := os.ReadFile(binary)
	if err != nil {
		return nil, err
	}
	notices, err := t.notices()
	if err != nil {
		return nil, err
	}
	files, err := readExtras(os.DirFS("."))
	files = append(files, file{filepath.Base(binary), 0o755, program}, file{"THIRD-PARTY-NOTICES.txt", 0o644, notices})
	for i := range files {
		files[i].name = path.Join("fairfrag", files[i].name)
	}
	return files, err
}

func readExtras(checkout fs.FS) (files []file, err error) {
	for _, e := range extras {
		err := fs.WalkDir(checkout, e.from, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || path.Ext(name) == ".go" {
				return err
			}
			content, err := fs.ReadFile(checkout, name)
			files = append(files, file{e.to + strings.TrimPrefix(name, e.from), 0o644, content})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// notices joins the licences of the modules in the binary, which must be distributed with it.
func (t target) notices() ([]byte, error) {
	listed, err := t.goCommand("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", program)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(listed)))) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			name, _, _ := strings.Cut(strings.ToUpper(entry.Name()), ".")
			if entry.IsDir() || !slices.Contains([]string{"LICENSE", "LICENCE", "COPYING", "NOTICE"}, name) {
				continue
			}
			licence, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(&out, "==== %s: %s\n\n%s\n", module, entry.Name(), licence)
		}
	}
	return out.Bytes(), nil
}
