package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestFailureLeavesTheEarlierFileAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "copy")
	full, precious := errors.New("no space"), errors.New("precious")
	for _, step := range []struct {
		text               string
		objection, failure error
		want               string
	}{
		{"first", nil, nil, "first"},
		{"half", nil, full, "first"},
		{"refused", precious, nil, "first"},
		{"second", nil, nil, "second"},
	} {
		err := Write(path, func(string) error { return step.objection }, func(w *os.File) error {
			_, err := io.WriteString(w, step.text)
			return errors.Join(err, step.failure)
		})
		got, _ := os.ReadFile(path)
		files, _ := os.ReadDir(filepath.Dir(path))
		if string(got) != step.want || len(files) != 1 || (err == nil) != (step.text == step.want) {
			t.Errorf("%s: %q in one of %d files; %v", step.text, got, len(files), err)
		}
	}
}
