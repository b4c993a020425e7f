package config_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
)

func TestReloadKeepsAndNamesWhatNeedsARestart(t *testing.T) {
	old := config.Default()
	old.Servers = []config.Server{{Name: "Main", LogDir: "logs"}, {Name: "Gone"}}
	next := config.Default()
	next.Web.Listen, next.Web.Title = ":80", "Our ranks"
	next.Servers = []config.Server{{Name: "New"}, {Name: "Main", LogDir: "elsewhere", Balance: config.Balance{OnlyAdminBalance: true}}}

	got, needRestart := old.Reloaded(next)
	want := old
	want.Web.Title = "Our ranks"
	want.Servers = []config.Server{{Name: "Main", LogDir: "logs", Balance: config.Balance{OnlyAdminBalance: true}}, {Name: "Gone"}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	named := []string{"web.listen", `log_dir of server "Main"`, `the removal of server "Gone"`, `the new server "New"`}
	if diff := cmp.Diff(named, needRestart); diff != "" {
		t.Error(diff)
	}
}

func TestWatchWaitsUntilAFileIsSaved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(context.Background())
		defer stop()
		path, signals := filepath.Join(t.TempDir(), "config.toml"), make(chan os.Signal)
		var reloads atomic.Int32
		go config.Watch(ctx, path, []byte("old"), signals, func() { reloads.Add(1) })
		time.Sleep(time.Millisecond)
		for _, step := range []struct {
			content string
			lasts   time.Duration
			want    int32
		}{{"old", time.Minute, 0}, {"", time.Minute, 0}, {"ne", time.Second / 2, 0}, {"new", time.Minute, 1}} {
			if err := os.WriteFile(path, []byte(step.content), 0o600); err != nil {
				t.Fatal(err)
			}
			if time.Sleep(step.lasts); reloads.Load() != step.want {
				t.Errorf("%d reloads after %q", reloads.Load(), step.content)
			}
		}
		signals <- syscall.SIGHUP
		if time.Sleep(time.Minute); reloads.Load() != 2 {
			t.Errorf("%d reloads after a signal", reloads.Load())
		}
	})
}

func TestSecretsReachNoMessage(t *testing.T) {
	for _, source := range []string{
		"[discord]\nwebhook_url = 'discord.com/api/webhooks/1/hunter2'",
		"[discord]\nwebhook_url = https://discord.com/api/webhooks/1/hunter2",
		"[discord]\nwebhook = 'https://discord.com/api/webhooks/1/hunter2'",
		"[[server]]\nlog_url: ftp://me:hunter2@example.org/logs",
		"[[server]]\nwebadmin_password hunter2",
		"[[server]]\nWebAdmin_Password = hunter2",
		"[[server]]\nlog_dir = 'ftp://me:hunter2@example.org/logs'",
		"[[server]]\nlog_url = 'ftp//me:hunter2@example.org/logs'",
		"[[server]]\nlog_url = \"ftp://me:hunter2\\q@example.org/logs\"",
	} {
		if _, err := load(t, t.TempDir(), source); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s\ngave %v", source, err)
		}
	}
}

func TestAServerOverridesTheDiscordTable(t *testing.T) {
	t.Setenv("FAIRFRAG_TEST_HOOK", "https://example.org/shared")
	cfg, err := load(t, t.TempDir(), `
[discord]
webhook_url = "${FAIRFRAG_TEST_HOOK}"
filling = false
[[server]]
[[server]]
discord.webhook_url = "https://example.org/own"`)
	if err != nil {
		t.Fatal(err)
	}
	posts, err := cfg.DiscordConfig()
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"https://example.org/shared", "https://example.org/shared", "https://example.org/own"} {
		if got := posts.Targets[i]; got.WebhookURL != want || got.Filling || !got.Matches {
			t.Errorf("target %d is %+v", i, got)
		}
	}
}
