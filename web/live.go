package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/rs/zerolog"

	"github.com/fairfrag/fairfrag/internal/socket"
	"github.com/fairfrag/fairfrag/ut2k4"
	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/pages"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

// live holds the latest view of each server, and passes changes on to the viewers.
type live struct {
	log       zerolog.Logger
	pool      *socket.Pool // of both feeds
	fragments *feed        // HTML for the page, so that one template draws it with and without JavaScript
	objects   *feed        // JSON for programs

	mu      sync.Mutex
	servers []liveServer
	changed []int // indexes of servers that the feeds have yet to hear of, oldest first
	pushing bool
}

func newLive(s *Site) *live {
	// Viewers have nothing to say, and share the bytes of their backlog, so each costs little more than its connection.
	pool := socket.NewPool(socket.Options{
		Connections: 5000, MessageBytes: 128, BacklogBytes: 1 << 20, Log: s.log,
		PublicHost: s.PublicHost,
		Refuse: func(w http.ResponseWriter, r *http.Request, status int, message string) {
			s.fail(w, r, &request.Error{Status: status, Message: message})
		},
	})
	l, page := &live{log: s.log, pool: pool}, s.parse("live.html")
	l.fragments = l.newFeed(heartbeatEvery, func(server liveServer) ([]byte, error) {
		var fragment bytes.Buffer
		err := page.ExecuteTemplate(&fragment, "server", server)
		return fragment.Bytes(), err
	})
	l.objects = l.newFeed(0, func(server liveServer) ([]byte, error) { return json.Marshal(server) })
	return l
}

// Publish shows v on /live in place of the last view with its Name. Servers appear in the order of their first view.
// It never waits for a viewer: of views that come faster than they can be sent, the latest is sent.
func (s *Site) Publish(v ut2k4.View) {
	server, l := newLiveServer(v), s.live
	l.mu.Lock()
	defer l.mu.Unlock()
	server.Index = slices.IndexFunc(l.servers, func(known liveServer) bool { return known.Name == v.Name })
	if server.Index < 0 {
		server.Index, l.servers = len(l.servers), append(l.servers, liveServer{})
	}
	l.servers[server.Index] = server
	if !slices.Contains(l.changed, server.Index) {
		l.changed = append(l.changed, server.Index)
	}
	if !l.pushing {
		l.pushing = true
		go l.push()
	}
}

func (l *live) push() {
	for {
		server, ok := l.nextChanged()
		if !ok {
			return
		}
		l.fragments.send(server)
		l.objects.send(server)
	}
}

func (l *live) nextChanged() (liveServer, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.pushing = len(l.changed) > 0; !l.pushing {
		return liveServer{}, false
	}
	server := l.servers[l.changed[0]]
	l.changed = l.changed[1:]
	return server, true
}

func (l *live) current() []liveServer {
	l.mu.Lock()
	defer l.mu.Unlock()
	return append([]liveServer{}, l.servers...)
}

type livePage struct{ Servers []liveServer }

func (p livePage) Head() pages.Head {
	var lines []string
	for _, server := range p.Servers {
		if server.Phase != ut2k4.Offline {
			lines = append(lines, fmt.Sprintf("%s: %s on %s.", server.Name, format.Plural(server.humans(), "player", "players"), server.Map))
		}
	}
	if lines == nil {
		lines = []string{"Who is playing right now, and how even the teams are."}
	}
	return pages.Head{Title: "Live", Description: strings.Join(lines, " "), Section: "/live", Script: "live.js"}
}
