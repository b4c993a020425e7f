package rehearsal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/setup"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

// frame is how often the simulated server is advanced.
const frame = 100 * time.Millisecond

// Run plays the server of a folder that Prepare made, in real time and on loopback, until ctx is done.
// As the game does, it reads the inis once. Crowd is about how many people are on the server.
func Run(ctx context.Context, dir string, crowd int, out io.Writer) error {
	game, err := setup.Open(dir)
	if err != nil {
		return err
	}
	cfg, err := configure(game, crowd)
	if err != nil {
		return err
	}
	var listener net.Listener
	if game.WebAdminOn() {
		if listener, err = net.Listen("tcp", loopback(game.WebAdmin.Port)); err != nil {
			return fmt.Errorf("%w: is it running already? Or set another ListenPort in %s", err, game.IniPath)
		}
	}
	server := sim.New(cfg)
	if listener != nil {
		webAdmin := http.Server{Handler: webAdminAt(game.WebAdmin.Path, server), ReadHeaderTimeout: time.Minute}
		go func() { _ = webAdmin.Serve(listener) }() // doctor and run report a WebAdmin that has failed
		defer webAdmin.Close()
	}
	fmt.Fprintf(out, "%q is running, with stats logs %s, WebAdmin %s and the mutator %s. Ctrl-C stops it; restart it after changing an ini.\n",
		game.Name, onOff(cfg.LogDir != ""), onOff(listener != nil), onOff(cfg.Bridge.Dial != nil))
	frames := time.NewTicker(frame)
	defer frames.Stop()
	for ; ctx.Err() == nil; <-frames.C {
		server.Advance(frame)
		for _, event := range server.TakeEvents() {
			if line := describe(event); line != "" {
				fmt.Fprintln(out, time.Now().Format(time.TimeOnly), line)
			}
		}
	}
	return server.Close()
}

// configure follows the inis. It loads the mutator if `fairfrag bridge` has written its ini, as there is no script compiler here.
func configure(game *setup.Game, crowd int) (sim.Config, error) {
	cfg := sim.Config{
		Seed: rand.Uint64(), Now: time.Now, Name: game.Name, Port: game.Port, AdminPassword: game.WebAdmin.Password,
		Maps:  sim.MapsOf(sim.TeamDeathmatch), // rarely goes into overtime
		Rules: sim.Rules{TimeLimit: 3, FreeSwitching: game.PlayersCanSwitch()},
		Crowd: crowd, People: people(), Chatter: []string{"nice shot", "!ranks 3", "mutate skills"},
	}
	if game.LogsOn() {
		cfg.LogDir = game.LogDir
		if err := os.MkdirAll(cfg.LogDir, 0o755); err != nil { // the simulator would report a missing folder only when it stops
			return cfg, err
		}
	}
	switch port, secret, err := game.Mutator(); {
	case err == nil:
		cfg.Bridge = sim.Bridge{Dial: sim.DialTCP(loopback(port)), Secret: secret}
	case !errors.Is(err, fs.ErrNotExist):
		return cfg, err
	}
	return cfg, nil
}

func loopback(port int) string { return fmt.Sprint("127.0.0.1:", port) }

// webAdminAt serves WebAdmin at the path from the ini. The simulator itself only knows /ServerAdmin.
func webAdminAt(path string, server *sim.Server) http.Handler {
	return http.StripPrefix("/"+strings.Trim(path, "/"), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.URL.Path = "/ServerAdmin" + r.URL.Path
		server.ServeHTTP(w, r)
	}))
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}
