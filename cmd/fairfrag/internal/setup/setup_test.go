package setup

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/ut2k4/logsource/remote"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// install makes a game folder with these files in its System folder, given as name, content, name, content.
func install(t *testing.T, files ...string) string {
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "system"), 0o700); err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(files); i += 2 {
		if err := os.WriteFile(filepath.Join(dir, "system", files[i]), []byte(files[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func written(t *testing.T, dir string) config.Config {
	path := filepath.Join(t.TempDir(), "config.toml")
	if err := must(must(Open(dir)).Draft(remote.Options{}, nil)).Write(path); err != nil {
		t.Fatal(err)
	}
	return must(config.Load(path))
}

const (
	before = "[engine.gameinfo]\nbenablestatlogging = false\n;bEnableStatLogging=False\n\n" +
		"[Engine.GameReplicationInfo]\nServerName=\x1b\x01\x40\x40René's \"Inn\"\\\n" +
		"[Engine.GameEngine]\nServerActors=IpDrv.MasterServerUplink\nServerPackages=Core\nnot a setting\n" +
		"[Engine.AccessControl]\nAdminPassword=`a;b#é\n" +
		"[UWeb.WebServer]\nListenPort=8080\n\n" +
		"[ENGINE.GAMEINFO]\nbEnableStatLogging=False"
	after = "[engine.gameinfo]\nbenablestatlogging =True\n;bEnableStatLogging=False\n\n" +
		"[Engine.GameReplicationInfo]\nServerName=\x1b\x01\x40\x40René's \"Inn\"\\\n" +
		"[Engine.GameEngine]\nServerActors=IpDrv.MasterServerUplink\nServerActors=UWeb.WebServer\nServerPackages=Core\nnot a setting\n" +
		"[Engine.AccessControl]\nAdminPassword=`a;b#é\n" +
		"[UWeb.WebServer]\nListenPort=8080\nbEnabled=True\n\n" +
		"[ENGINE.GAMEINFO]\nbEnableStatLogging=True\n\n[Engine.GameStats]\nbLocalLog=True\n"
)

func TestEachWayOfSavingIsReadAndKept(t *testing.T) {
	crlf := func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") }
	for name, save := range map[string]func(string) string{
		"UTF-8":         func(s string) string { return s },
		"UTF-8, BOM":    func(s string) string { return "\ufeff" + s },
		"Latin-1, CRLF": func(s string) string { return must(charmap.ISO8859_1.NewEncoder().String(crlf(s))) },
		"UTF-16LE, CRLF": func(s string) string {
			return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf(s)))
		},
		"UTF-16BE": func(s string) string {
			return must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(s))
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := install(t, "ut2004.INI", save(before))
			cfg := written(t, dir)
			server := cfg.Servers[0]
			got := []string{server.Name, server.WebAdminURL, server.WebAdminPassword, server.LogDir, server.BridgeListen, cfg.Web.Listen}
			want := []string{
				`René's "Inn"\`, "http://127.0.0.1:8080/ServerAdmin", "`a;b#é", filepath.Join(dir, "UserLogs"), "127.0.0.1:7790", "127.0.0.1:8081",
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}

			game := must(Open(dir))
			backup := must(game.Apply(game.Missing("")))
			if diff := cmp.Diff(save(after), string(must(os.ReadFile(game.IniPath)))); diff != "" {
				t.Errorf("the ini (-want +got):\n%s", diff)
			}
			if string(must(os.ReadFile(backup))) != save(before) {
				t.Error("the copy differs from the old ini")
			}
			if missing := must(Open(dir)).Missing(""); len(missing) > 0 {
				t.Errorf("still missing: %v", missing)
			}
		})
	}
}

func TestRealInis(t *testing.T) {
	for name, url := range map[string]string{"linux-latin1.ini": "http://127.0.0.1:8000/ServerAdmin", "windows-crlf.ini": "http://127.0.0.1:8076/ServerAdmin"} {
		saved, err := os.ReadFile(filepath.Join("../../../../../shared/data/ini", name))
		if err != nil {
			t.Skip(err)
		}
		dir := install(t, "UT2004.ini", string(saved))
		if got := written(t, dir).Servers[0].WebAdminURL; got != url {
			t.Errorf("%s: WebAdmin at %q", name, got)
		}
		game := must(Open(dir))
		if got := Format(game.Missing("")); got != "[Engine.GameInfo]\nbEnableStatLogging=True\n[Engine.GameStats]\nbLocalLog=True\n" {
			t.Errorf("%s: missing\n%s", name, got)
		}
		must(game.Apply(game.Missing("")))
		kept := strings.NewReplacer("StatLogging=false", "StatLogging=True", "StatLogging=False", "StatLogging=True").Replace(string(saved))
		if !strings.HasPrefix(string(must(os.ReadFile(game.IniPath))), kept) {
			t.Errorf("%s: other bytes changed", name)
		}
	}
}

func TestAdminAccounts(t *testing.T) {
	const ini = "[Engine.GameInfo]\nAccessControlClass=xadmin.AccessControlIni\n[Engine.AccessControl]\nAdminPassword=unused\n"
	game := must(Open(install(t, "UT2004.ini", ini)))
	if missing := Format(game.Missing("new")); strings.Contains(missing, "WebServer") || len(game.Warnings()) != 1 {
		t.Errorf("with no account, WebAdmin must stay off: missing\n%swarnings %q", missing, game.Warnings())
	}
	const admins = "[XAdmin.xAdminConfigIni]\nAdminUsers=(AdminName=\"Boss\",Password=\"s3\",Privileges=\"\",Groups=(\"Admin\"))\n"
	if server := written(t, install(t, "UT2004.ini", ini, "XADMIN.ini", admins)).Servers[0]; server.WebAdminUser != "Boss" || server.WebAdminPassword != "s3" {
		t.Errorf("got the account %q, %q", server.WebAdminUser, server.WebAdminPassword)
	}
}

func TestTheOldBalancersSettingsAreTakenOver(t *testing.T) {
	dir := install(t, "UT2004.ini", "[Engine.GameInfo]\n", "skillbalancer.ini", "[SkillBalancerB8.MutSkillBalancer]\r\n"+
		"MinPlayersPerTeam=3\r\naddbotscalefactor=2,5\r\nInitialPlayerSkill=12.000000\r\niMaxTeamDiff=1.5\r\n"+
		"bOnlyAdminBalance=True ; ours\r\nPlayerRankMinGames=5\r\nbDebug=true\r\nAddBotThreshold=9\r\n")
	want := config.Default().Balance
	want.MinPlayersPerTeam, want.AddBotScaleFactor, want.InitialPlayerSkill, want.OnlyAdminBalance, want.PlayerRankMinGames = 3, 2.5, 12, true, 5
	if cfg := written(t, dir); cfg.Balance != want || cfg.LogLevel != "debug" {
		t.Errorf("got %+v at level %s", cfg.Balance, cfg.LogLevel)
	}
	if notes := must(must(Open(dir)).Draft(remote.Options{}, nil)).Notes; !strings.Contains(notes[0], `iMaxTeamDiff="1.5"`) {
		t.Errorf("the unusable setting is not named: %q", notes)
	}
}

func TestTheConfigurationIsPrivateAndNeverReplaced(t *testing.T) {
	game, path := must(Open(install(t, "UT2004.ini", before))), filepath.Join(t.TempDir(), "new", "config.toml")
	first, second := must(game.Draft(remote.Options{}, nil)), must(game.Draft(remote.Options{}, nil))
	if err := errors.Join(first.Write(path), second.Write(path)); !errors.Is(err, fs.ErrExist) {
		t.Errorf("writing twice: %v", err)
	}
	if secret := must(config.Load(path)).Servers[0].BridgeSecret; secret != first.Server.BridgeSecret || secret == second.Server.BridgeSecret {
		t.Errorf("the secret is %q", secret)
	}
	if mode := must(os.Stat(path)).Mode(); runtime.GOOS != "windows" && mode != 0o600 {
		t.Errorf("the mode is %v", mode)
	}
}

func TestWarnings(t *testing.T) {
	game := must(Open(install(t, "UT2004.ini", "[Engine.GameEngine]\nServerActors=TitanTeamFix.TitanTeamFix\n;ServerActors=SkillBalancer.Old\n"+
		"[XVoting.xVotingHandler]\nGameConfig=(Mutators=\"EvenMatchV2a8.MutTeamBalance\",Options=\"VsBots=true\")\n")))
	got := strings.Join(game.Warnings(), "\n")
	for word, want := range map[string]bool{"TitanTeamFix": true, "EvenMatch": true, "VsBots": true, "SkillBalancer": false} {
		if strings.Contains(got, word) != want {
			t.Errorf("%s in the warnings: want %v\n%s", word, want, got)
		}
	}
}
