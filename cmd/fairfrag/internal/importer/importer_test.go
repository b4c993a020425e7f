package importer

import (
	"archive/zip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

// idStore knows results by their ID alone, and fails with full if that is set.
type idStore struct {
	ids  map[ranks.MatchID]bool
	full error
}

func (s idStore) Add(results ...ranks.Result) (added ranks.Added, err error) {
	for _, r := range results {
		if s.ids[r.ID] {
			added.Duplicate++
		} else {
			s.ids[r.ID] = true
			added.New++
		}
	}
	return added, s.full
}

func (idStore) Import(io.Reader) (ranks.Added, error) { return ranks.Added{}, errors.ErrUnsupported }

func TestAnArchiveGivesWhatItsFolderDoes(t *testing.T) {
	logs, path := t.TempDir(), filepath.Join(t.TempDir(), "season.zip")
	const files = batchSize + 30
	if _, err := (sim.History{Matches: files}).Write(logs); err != nil {
		t.Fatal(err)
	}
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	archive := zip.NewWriter(file)
	if err := errors.Join(archive.AddFS(os.DirFS(logs)), archive.Close(), file.Close()); err != nil {
		t.Fatal(err)
	}
	im := Importer{Store: idStore{ids: map[ranks.MatchID]bool{}}, Settings: SettingsFor(config.Default())}
	sum, err := im.Import(t.Context(), []string{logs, path})
	if err != nil || sum.New <= batchSize || sum.Duplicate != sum.New || sum.Files != 2*files || sum.Failed > 0 {
		t.Errorf("%+v, %v", sum, err)
	}

	full := errors.New("no space left on device")
	im.Store = idStore{map[ranks.MatchID]bool{}, full}
	if sum, err := im.Import(t.Context(), []string{logs, path}); !errors.Is(err, full) || sum.New > 0 || sum.Files > files {
		t.Errorf("with a full disk: %+v, %v", sum, err)
	}
}

func TestABackupIsNamedAsOne(t *testing.T) {
	path := filepath.Join(t.TempDir(), "backup.db")
	store, err := ranks.Open(path, ranks.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if err := store.Close(); err != nil {
		t.Fatal(err)
	}
	var got error
	im := Importer{Settings: SettingsFor(config.Default()), Done: func(_ string, _ []*statslog.LineError, err error) { got = err }}
	if sum, err := im.Import(t.Context(), []string{path}); err != nil || sum.Failed != 1 || !strings.Contains(got.Error(), "fairfrag restore") {
		t.Errorf("%+v, %v, %v", sum, err, got)
	}
}
