package importer

import (
	"os"
	"path/filepath"

	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

// Files replaces each folder in paths by the logs in it, in order of name. Any other path stays,
// so that Import can say what is wrong with it.
func Files(paths []string) []string {
	var files []string
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			files = append(files, expand(path)...)
			continue
		}
		entries, err := os.ReadDir(path)
		if err != nil {
			files = append(files, path)
		}
		for _, entry := range entries {
			if !entry.IsDir() && statslog.IsLogName(entry.Name()) {
				files = append(files, filepath.Join(path, entry.Name()))
			}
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
