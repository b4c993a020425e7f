package importer

import (
	"os"
	"path/filepath"

	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

// File is one file to import.
type File struct {
	Path  string
	Found bool // in a folder; nobody asked for it by name
}

// Files replaces each folder in paths by the logs in it, in order of name. Any other path stays,
// so that Import can say what is wrong with it.
func Files(paths []string) (files []File) {
	for _, pattern := range paths {
		for _, path := range expand(pattern) {
			files = append(files, filesAt(path)...)
		}
	}
	return files
}

func filesAt(path string) (files []File) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []File{{Path: path}}
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return []File{{Path: path}}
	}
	for _, entry := range entries {
		if !entry.IsDir() && statslog.IsLogName(entry.Name()) {
			files = append(files, File{Path: filepath.Join(path, entry.Name()), Found: true})
		}
	}
	return files
}

// expand does for a pattern such as *.log what the shells of Windows leave undone.
func expand(path string) []string {
	if _, err := os.Lstat(path); err != nil {
		if matches, _ := filepath.Glob(path); len(matches) > 0 {
			return matches
		}
	}
	return []string{path}
}
