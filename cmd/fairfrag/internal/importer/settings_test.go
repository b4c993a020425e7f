package importer

import (
	"path/filepath"
	"testing"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
)

func TestALogIsReadByTheSettingsOfItsServer(t *testing.T) {
	shared, own := t.TempDir(), t.TempDir()
	cfg := config.Default()
	server := func(dir, address string, seconds float64) config.Server {
		return config.Server{LogDir: dir, Address: address, Balance: config.Balance{MinPlaySeconds: seconds}}
	}
	cfg.Servers = []config.Server{server("", "", 4), server(shared, "ut.example:7777", 1), server(shared, "ut.example:8888", 2), server(own, "", 3)}
	t.Chdir(own)
	for path, want := range map[string]float64{
		filepath.Join(shared, "Stats_8888_2024.log"):                    2,
		filepath.Join(shared, "Stats_7777_2024.log"):                    1,
		filepath.Join(shared, "match.log"):                              1,
		filepath.Join(shared, "2019", "old.zip", "Stats_8888_2019.log"): 2,
		"Stats_8888_2024.log":                                           3,
		filepath.Join("..", "Stats_8888_2024.log"):                      60,
	} {
		if got := SettingsFor(cfg)(path).Rules.MinPlaySeconds; got != want {
			t.Errorf("%s: got %v, want %v", path, got, want)
		}
	}
	cfg.Servers[2].TimeZone = "Asia/Tokyo"
	for _, dir := range []string{shared, t.TempDir()} {
		if zone := SettingsFor(cfg)(filepath.Join(dir, "Stats_8888_2024.log")).Zone; zone.String() != "Asia/Tokyo" {
			t.Errorf("%s: the zone is %s", dir, zone)
		}
	}
}
