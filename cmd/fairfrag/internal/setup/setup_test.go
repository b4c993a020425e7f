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
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/ini"
	"github.com/fairfrag/fairfrag/ut2k4/logsource/remote"
	"github.com/fairfrag/fairfrag/ut2k4/sim/filehost"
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
		if got := ini.Format(game.Missing("")); got != "[Engine.GameInfo]\nbEnableStatLogging=True\n[Engine.GameStats]\nbLocalLog=True\n" {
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
	const content = "[Engine.GameInfo]\nAccessControlClass=xadmin.AccessControlIni\n[Engine.AccessControl]\nAdminPassword=unused\n"
	game := must(Open(install(t, "UT2004.ini", content)))
	if missing := ini.Format(game.Missing("new")); strings.Contains(missing, "WebServer") || len(game.Warnings()) != 1 {
		t.Errorf("with no account, WebAdmin must stay off: missing\n%swarnings %q", missing, game.Warnings())
	}
	const admins = "[XAdmin.xAdminConfigIni]\nAdminUsers=(AdminName=\"Boss\",Password=\"s3\",Privileges=\"\",Groups=(\"Admin\"))\n"
	if server := written(t, install(t, "UT2004.ini", content, "XADMIN.ini", admins)).Servers[0]; server.WebAdminUser != "Boss" || server.WebAdminPassword != "s3" {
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

func TestABalancerThatIsSwitchedOffIsNoConflict(t *testing.T) {
	const vote = "[Engine.GameEngine]\n[xVoting.xVotingHandler]\nGameConfig=(GameClass=\"3SPNvX.TeamArenaMaster\",Mutators=\"\")\n"
	for rest, warnings := range map[string]int{
		"": 0,
		"[3SPNvX.TeamArenaMaster]\nAutoBalanceTeams=False\nAutoBalanceOnJoins=True": 0,
		"[3SPNvX.TeamArenaMaster]\nAutoBalanceTeams=True":                           1,
		"bMapVote=False\nGameConfig=(Mutators=\"EvenMatch.MutTeamBalance\")":        0,
	} {
		if got := must(Open(install(t, "UT2004.ini", vote+rest))).Warnings(); len(got) != warnings {
			t.Errorf("with %q: %q", rest, got)
		}
	}
}

func TestVotesWithoutBridge(t *testing.T) {
	game := must(Open(install(t, "UT2004.ini", `[Engine.GameEngine]
[xVoting.xVotingHandler]
GameConfig=(GameName="Plain",Mutators="")
GameConfig=(GameName="Instagib",Mutators="XGame.MutInstaGib")
GameConfig=(GameName="Both",Mutators="XGame.MutInstaGib,fairfrag.MutFairFrag")`)))
	if diff := cmp.Diff([]string{"Instagib"}, game.VotesWithoutBridge()); diff != "" {
		t.Error(diff)
	}
}

func TestABrokenHeaderCostsOnlyItsSection(t *testing.T) {
	const broken = "[Evening\n   Maps MaplistRecord]\nListenPort=1\n"
	game := must(Open(install(t, "UT2004.ini", "[UWeb.WebServer]\nListenPort=8141\n"+broken)))
	must(game.Apply(game.Missing("pw")))
	if saved := string(must(os.ReadFile(game.IniPath))); game.WebAdmin.Port != 8141 || !strings.Contains(saved, "8141\nbEnabled=True\n"+broken) {
		t.Errorf("port %d in\n%s", game.WebAdmin.Port, saved)
	}
}

func TestACommentIsNoPassword(t *testing.T) {
	for value, want := range map[string]string{
		" ;set me": "", ";set me": "", `"" ; set me`: "", " // set me": "", "\t# set me": "", "#1": "#1", "a;b": "a;b", `";a"`: ";a",
	} {
		game := must(Open(install(t, "UT2004.ini", "[Engine.GameEngine]\n[Engine.AccessControl]\nAdminPassword="+value+"\n")))
		must(game.Apply(game.Missing("new")))
		if got := must(Open(game.Dir)).WebAdmin.Password; game.WebAdmin.Password != want || want == "" && got != "new" {
			t.Errorf("%q is read as %q, and then as %q", value, game.WebAdmin.Password, got)
		}
	}
}

func TestAnotherGameIsNamed(t *testing.T) {
	for _, dir := range []string{
		install(t, "UnrealTournament.ini", ""),
		install(t, "UT2004.ini", "[URL]\nProtocol=unreal\n[Engine.GameEngine]\n"),
		install(t, "UT2004.ini", "[URL]\nMapExt=rom\n[Engine.GameEngine]\n"),
	} {
		if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), "another game") {
			t.Errorf("got %v", err)
		}
	}
}

func TestASecondServerKeepsTheConfigurationAsItWasSaved(t *testing.T) {
	const first = "# René's\r\n[[server]]\r\nname = \"Café\"\r\n[server.balance]\r\nmin_players_per_team = 3"
	game := must(Open(install(t, "UT2004.ini", "[Engine.GameEngine]\n[Engine.GameReplicationInfo]\nServerName=Café")))
	for _, saved := range []string{
		first, must(charmap.ISO8859_1.NewEncoder().String(first)), must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(first)),
	} {
		path := filepath.Join(install(t, "config.toml", saved), "system", "config.toml")
		draft := must(game.Draft(remote.Options{}, must(config.Load(path)).Servers))
		if err := draft.Append(path); err != nil {
			t.Fatal(err)
		}
		both := must(os.ReadFile(path))
		if servers := must(config.Load(path)).Servers; len(servers) != 2 || servers[1].Name != "Café 2" || !strings.HasPrefix(string(both), saved) {
			t.Errorf("got %+v", servers)
		}
		if err := draft.Append(path); err == nil || string(must(os.ReadFile(path))) != string(both) {
			t.Errorf("adding it again: %v", err)
		}
	}
}

func TestARentedServer(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	dir := install(t, "UT2004.ini", before, "second.ini", "[URL]\nPort=7787\n"+before)
	host := must(filehost.Start(filehost.Config{Dir: dir, Scheme: "sftp", User: "ut", Password: "hunter2"}))
	defer host.Close()
	var asked strings.Builder
	open := func(name, answers string, servers []config.Server) (*Game, remote.Options, error) {
		return OpenRemote(t.Context(), host.URL()+name, remote.Options{}, servers, NewPrompt(strings.NewReader(answers), &asked))
	}
	if _, _, err := open("", "hunter2\nno\n", nil); err == nil || host.Logins.Load() > 0 || !strings.Contains(asked.String(), host.HostKey()) {
		t.Fatalf("without trust: %v, after asking %q", err, &asked)
	}
	game, login, err := open("", "hunter2\r\nyes\r\n", nil)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "config.toml")
	if err := must(game.Draft(login, nil)).Write(path); err != nil {
		t.Fatal(err)
	}
	servers := must(config.Load(path)).Servers
	s := servers[0]
	if diff := cmp.Diff([]string{host.URL() + "UserLogs", "hunter2", host.HostKey(), "127.0.0.1:7777", ""},
		[]string{s.LogURL, s.LogPassword, s.LogHostKey, s.Address, s.LogDir + s.UT2004Dir}); diff != "" {
		t.Error(diff)
	}
	for name, want := range map[string]bool{"system": true, "system/second.ini": false} {
		game, _, err := open(name, "", servers) // the account is known, so nothing is asked
		if err != nil {
			t.Fatal(err)
		}
		if _, known := game.FindIn(servers); known != want {
			t.Errorf("%s: known is %v", name, known)
		}
	}
}
