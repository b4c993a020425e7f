package doctor_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/doctor"
	"github.com/fairfrag/fairfrag/lobby"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
	"github.com/fairfrag/fairfrag/ut2k4/sim/filehost"
)

func withServers(t *testing.T, servers ...config.Server) config.Config {
	cfg := config.Default()
	cfg.Database, cfg.Web.Listen, cfg.Servers = filepath.Join(t.TempDir(), "ranks.db"), freeAddress(t), servers
	return cfg
}

func gameFolder(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// duel is a log in which Ann makes the only frags, and the game lists the players in this order at the end.
func duel(day int, order string) string {
	return fmt.Sprintf("0\tNG\t2024-3-%d 1:0:0\t0\tDM-Deck\t\t\tXGame.xDeathMatch\tDM\n0\tSI\tArena\n"+
		"1\tC\t1\t%s\n1\tG\tNameChange\t1\tAnn\n1\tC\t2\t%s\n1\tG\tNameChange\t2\tBob\n10\tSG\n"+
		"20\tS\t1\t1\tfrag\n30\tS\t1\t1\tfrag\n40\tS\t1\t1\tfrag\n610\tEG\ttimelimit\t%s\n",
		day, strings.Repeat("a", 32), strings.Repeat("b", 32), order)
}

func TestARentedServer(t *testing.T) {
	t.Parallel()
	dir := gameFolder(t, map[string]string{
		"System/UT2004.ini":         "[Engine.GameInfo]\nbEnableStatLogging=True\n",
		"UserLogs/Stats_7777_1.log": duel(1, "1\t2"), "UserLogs/Stats_7777_2.log": duel(2, "2\t1"), "UserLogs/Stats_7777_3.log": duel(3, "2\t1"),
		"UserLogs/Stats_8888_1.log": duel(4, "1\t2"),
	})
	host, err := filehost.Start(filehost.Config{Dir: dir, Scheme: "sftp", User: "ut", Password: "hunter2"})
	if err != nil {
		t.Fatal(err)
	}
	defer host.Close()
	good := config.Server{Name: "Good", Address: "ut.example.org:7777", LogURL: host.URL() + "UserLogs", LogPassword: "hunter2", LogHostKey: host.HostKey()}
	examine(t, withServers(t, good), false, 0, "lacks bLocalLog=True", "was begun 2024-03-03", "in 2 of the last 3 matches, the scores rebuilt")

	password, key, folder := good, good, good
	password.LogPassword, key.LogHostKey, folder.LogURL, folder.Address = "hunter3", "SHA256:old", host.URL()+"nowhere", ""
	cfg := withServers(t, password, key, folder)
	diagnosis := examine(t, cfg, false, 3, "log_password or log_key_file", "key has changed", "correct log_url", "lobby will give no link")
	var printed strings.Builder
	diagnosis.Print(&printed)
	if report := doctor.Report("v1", cfg, diagnosis); strings.Contains(printed.String()+report, "hunter") || strings.Contains(report, "127.") {
		t.Errorf("something private is in:\n%s%s", &printed, report)
	}
}

func TestAMapChangeIsNoFault(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		refusals int64
		want     string
	}{"short": {2, "the password works"}, "long": {1000, "the map is loading"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			game := sim.New(sim.Config{AdminPassword: "pw"})
			defer game.Close()
			var requests atomic.Int64
			admin := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if requests.Add(1) <= c.refusals {
					panic(http.ErrAbortHandler)
				}
				game.ServeHTTP(w, r)
			}))
			defer admin.Close()
			logs := gameFolder(t, map[string]string{"Stats_7777_1.log": duel(1, "1\t2")})
			examine(t, withServers(t, config.Server{Name: "Main", LogDir: logs, WebAdminURL: admin.URL + "/ServerAdmin", WebAdminPassword: "pw"}), false, 0, c.want)
		})
	}
}

func TestAVoteThatUnloadsTheBridge(t *testing.T) {
	t.Parallel()
	_, cfg := setUp(t)
	cfg.Servers[0].UT2004Dir = gameFolder(t, map[string]string{
		"System/UT2004.ini": "[Engine.GameEngine]\n[xVoting.xVotingHandler]\nGameConfig=(GameName=\"Instagib\",Mutators=\"XGame.MutInstaGib\")\n",
	})
	examine(t, cfg, false, 0, "leave it out: Instagib")
}

func TestAMistypedLobbyMapIsNamed(t *testing.T) {
	t.Parallel()
	dir := gameFolder(t, map[string]string{"System/UT2004.ini": "[Engine.GameEngine]\n", "maps/ctf-maul.UT2": "", "maps/CTF-Citadel.ut2": ""})
	games := lobby.Games{{Type: "CTF", Maps: []string{"CTF-Maul", "CTF-Citadell", "CTF-Citadel"}}}
	examine(t, withServers(t, config.Server{Name: "Main", UT2004Dir: dir, Games: games}), false, 0, "Maps folder: CTF-Citadell\n")
}
