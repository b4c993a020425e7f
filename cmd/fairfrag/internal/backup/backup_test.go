package backup

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
)

func TestRestoreSparesADatabaseInUse(t *testing.T) {
	dir := t.TempDir()
	database, saved := filepath.Join(dir, "ranks.db"), filepath.Join(dir, "saved.db")
	store, err := ranks.Open(database, ranks.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	var copied bytes.Buffer
	if err := errors.Join(store.Backup(&copied), os.WriteFile(saved, copied.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	_, err = Restore(saved, database, time.Now())
	if files, _ := os.ReadDir(dir); !errors.Is(err, ranks.ErrLocked) || len(files) != 2 {
		t.Errorf("got %v, and the files %v", err, files)
	}
}
