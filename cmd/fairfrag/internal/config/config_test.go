package config_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
)

func load(t *testing.T, dir, saved string) (config.Config, error) {
	t.Helper()
	path := filepath.Join(dir, "config.toml")
	if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
		t.Fatal(err)
	}
	return config.Load(path)
}

func TestExampleHoldsTheDefaults(t *testing.T) {
	got, err := config.Load("../../../../config.example.toml")
	if err != nil {
		t.Fatal(err)
	}
	got.Servers, got.Database = nil, filepath.Base(got.Database)
	if diff := cmp.Diff(config.Default(), got); diff != "" {
		t.Error(diff)
	}
}

const twoServers = `
[[server]]
name = "Café"
log_dir = "logs"
[server.balance]
min_players_per_team = 3

[[server]]
webadmin_url = "http://127.0.0.1:8075/ServerAdmin"
webadmin_password = "${FAIRFRAG_TEST_PASSWORD}"

[balance]
strategy = "snake"
`

func TestPathsAsTyped(t *testing.T) {
	dir := t.TempDir()
	home, err := os.UserHomeDir()
	if err != nil {
		t.Skip(err)
	}
	cfg, err := load(t, dir, "database = 'a.db'\r[[server]]\rlog_dir = '~/.ut2004/UserLogs'\r")
	if err != nil || cfg.Database != filepath.Join(dir, "a.db") || cfg.Servers[0].LogDir != filepath.Join(home, ".ut2004", "UserLogs") {
		t.Errorf("got %+v, %v", cfg, err)
	}
}

func TestServersInheritAndOverride(t *testing.T) {
	dir := t.TempDir()
	cfg, err := load(t, dir, twoServers)
	if err != nil {
		t.Fatal(err)
	}
	first, second := cfg.Servers[0], cfg.Servers[1]
	if first.Balance.Strategy != balancer.Snake || first.Balance.MinPlayersPerTeam != 3 || second.Balance.MinPlayersPerTeam != 0 {
		t.Errorf("got %+v and %+v", first.Balance, second.Balance)
	}
	if first.LogDir != filepath.Join(dir, "logs") || cfg.Database != filepath.Join(dir, "fairfrag.db") {
		t.Errorf("got %s and %s", first.LogDir, cfg.Database)
	}
	if _, err := second.WithSecrets(); err == nil || !strings.Contains(err.Error(), "FAIRFRAG_TEST_PASSWORD") {
		t.Errorf("an unset variable gave %v", err)
	}
	t.Setenv("FAIRFRAG_TEST_PASSWORD", "pa$$")
	if got, err := second.WithSecrets(); got.WebAdminPassword != "pa$$" || err != nil {
		t.Errorf("got %q, %v", got.WebAdminPassword, err)
	}
}

func TestAsPeopleSaveIt(t *testing.T) {
	dir := t.TempDir()
	want, _ := load(t, dir, twoServers)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(twoServers)
	for name, saved := range map[string]string{
		"Notepad":     "\ufeff" + strings.ReplaceAll(twoServers, "\n", "\r\n"),
		"Latin-1":     strings.ReplaceAll(twoServers, "é", "\xe9"),
		"UTF-16":      utf16,
		"letter case": strings.NewReplacer("snake", "Snake", "log_dir", "Log_Dir", "[balance]", "[Balance]").Replace(twoServers),
	} {
		got, err := load(t, dir, saved)
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%s: %v %s", name, err, diff)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for saved, want := range map[string]string{
		"[balance]\nstratgy = 'fair'":                               "balance.stratgy: did you mean balance.strategy?",
		"[balance]\nMinPlayersPerTeam = 2":                          "did you mean balance.min_players_per_team?",
		"[[server]]\nstrategy = 'fair'":                             "did you mean server.balance.strategy?",
		"[[servers]]":                                               "did you mean server?",
		"colour_of_the_sky = 1":                                     "unknown key colour_of_the_sky",
		"[server]\nname = 'x'":                                      "[[server]]",
		`database = "C:\UT2004\ranks.db"`:                           "single quotes",
		`database = "C:\temp\ranks.db"`:                             "single quotes",
		"[lobby]\nenabled = 'true'":                                 "without quotes",
		"[[server]]\nbalance.max_team_diff = '2'":                   "without quotes",
		"[[server]]\nwebadmin_password = 1234":                      "in quotes",
		"[[clan]]\ntag = 'X'\nmembers = 'Ann, Bob'":                 "in brackets",
		"[web]\ntitle = “Ours”":                                     "line 2 has a curly quote",
		"[web]\ntitle = \"Ours”":                                    "line 2 has a curly quote",
		`database = "C:\Users\Bob’s PC\ranks.db"`:                   "single quotes",
		"[lobby]\nenabled = True":                                   "small letters",
		"[balance]\nstrategy = 'best'":                              "strategy",
		"[balance]\nmin_play_seconds = nan":                         "min_play_seconds",
		"[web]\nlisten = '8080'":                                    "web.listen",
		"[[server]]\nbridge_listen = '127.0.0.1:7790'":              "bridge_secret",
		"[[server]]\nbridge_listen = '0.0.0.0:7790'":                "bridge_allow",
		"[[server]]\nwebadmin_url = '127.0.0.1:8075'":               "webadmin_url",
		"[[server]]\nname = 'a'\n[[server]]\nname = 'a'":            "a name of its own",
		"[[server]]\nwebadmin_password = hunter2":                   "line 2",
		"[[server]]\n[server.balance]\nplayer_rank_min_games = 1\n": "share one ranking",
	} {
		if _, err := load(t, t.TempDir(), saved); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter") {
			t.Errorf("%q: got %v, want %q", saved, err, want)
		}
	}
}

func TestASeasonStartsAtLocalMidnightHoweverItsDateIsWritten(t *testing.T) {
	for _, from := range []string{`2027-03-01`, `"2027-3-1"`, `'2027/03/01'`, `2027-03-01T00:00:00`} {
		cfg, err := load(t, t.TempDir(), "[[season]]\nname = 'Spring'\nfrom = "+from)
		if err != nil {
			t.Fatal(err)
		}
		if got := cfg.RankOptions().Seasons[0].From; !got.Equal(time.Date(2027, 3, 1, 0, 0, 0, 0, time.Local)) {
			t.Errorf("%s gave %v", from, got)
		}
	}
	for _, from := range []string{`01/03/2027`, `"1.3.2027"`} {
		if _, err := load(t, t.TempDir(), "[[season]]\nname = 'Spring'\nfrom = "+from); err == nil || !strings.Contains(err.Error(), "year first") {
			t.Errorf("%s gave %v", from, err)
		}
	}
}

// FuzzLoad checks that no file makes the advice on its errors panic.
func FuzzLoad(f *testing.F) {
	f.Add(twoServers)
	f.Add("[[season]]\nname = 'a'\nfrom = 2027-03-01\n[[server]]\nlog_url = ftp://x\n\"\" = 1")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, saved string) {
		if cfg, err := load(t, dir, saved); err == nil && cfg.Database == "" {
			t.Errorf("%q loads without a database", saved)
		}
	})
}
