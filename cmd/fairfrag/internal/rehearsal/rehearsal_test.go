package rehearsal_test

import (
	"context"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/doctor"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/ini"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/rehearsal"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/setup"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func freePort() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	return port
}

func TestTheSetUpSatisfiesDoctor(t *testing.T) {
	dir, webAdminPort := filepath.Join(t.TempDir(), "try"), freePort()
	must(rehearsal.Prepare(dir))
	game := must(setup.Open(dir))
	if game.LogsOn() || game.WebAdminOn() {
		t.Fatal("there is nothing to rehearse")
	}
	must(game.Apply(append(game.Missing("hunter2"),
		ini.Setting{Section: "UWeb.WebServer", Key: "ListenPort", Value: webAdminPort},
		ini.Setting{Section: "UWeb.WebServer", Key: "ApplicationPaths[0]", Value: "/Other"})))
	cfg := config.Config{Database: filepath.Join(dir, "ranks.db"), Servers: []config.Server{{
		Name: "Main", UT2004Dir: dir, LogDir: game.LogDir,
		WebAdminURL: "http://127.0.0.1:" + webAdminPort + "/Other", WebAdminUser: "admin", WebAdminPassword: "hunter2",
		BridgeListen: "127.0.0.1:" + freePort(), BridgeSecret: "open-sesame",
	}}}
	must(setup.WriteMutatorIni(dir, cfg.Servers))
	if err := os.Remove(game.LogDir); err != nil { // an admin may delete it to start afresh
		t.Fatal(err)
	}

	ctx, stop := context.WithCancel(t.Context())
	done := make(chan error, 1)
	go func() { done <- rehearsal.Run(ctx, dir, 0, io.Discard) }()
	var printed strings.Builder
	for deadline := time.Now().Add(time.Minute); strings.Count(printed.String(), "gives") != 4; {
		if time.Now().After(deadline) {
			t.Errorf("not all links work:\n%s", &printed)
			break
		}
		printed.Reset()
		doctor.Examine(ctx, cfg, false).Print(&printed)
	}
	stop()
	select {
	case err := <-done:
		if err != nil {
			t.Error(err)
		}
	case <-time.After(2 * time.Minute):
		t.Fatal("Run did not return")
	}
}
