package daemon

import (
	"encoding/json"
	"net/http"

	"github.com/fairfrag/fairfrag/ut2k4"
)

// Health is the body of /healthz.
type Health struct {
	Status string `json:"status"` // "ok", "degraded" or "failing"
	Links  []Link `json:"links"`
}

// Link is how one way to a server is doing. The cause of a fault can name paths and addresses, so it stays in the log.
type Link struct {
	Server string `json:"server"`
	Link   string `json:"link"`
	Up     bool   `json:"up"`     // has no fault; a map change is none
	InUse  bool   `json:"in_use"` // it is what shows fairfrag the game just now
	// Outdated is true for a mutator that lacks abilities of the one that `fairfrag bridge` writes.
	Outdated bool `json:"outdated,omitempty"`
}

const logsLink = "logs"

func (d *Daemon) links() []Link {
	links := []Link{}
	for _, s := range d.servers {
		status, inUse := s.sidecar.Status(), s.sidecar.View().Link
		if s.folder != nil {
			links = append(links, Link{s.Name, logsLink, s.folder.follower.Status().Err == nil, len(s.logs()) > 0, false})
		}
		if s.WebAdminURL != "" {
			links = append(links, Link{s.Name, string(ut2k4.WebAdmin), status.WebAdminErr == nil, inUse == ut2k4.WebAdmin, false})
		}
		if s.bridge != nil {
			links = append(links, Link{s.Name, string(ut2k4.Bridge), status.BridgeErr == nil, inUse == ut2k4.Bridge, status.BridgeOutdated})
		}
	}
	return links
}

// health fails only while results cannot be read or stored. A game server that is down is not fairfrag's illness,
// and a restart would not cure it.
func (d *Daemon) health(w http.ResponseWriter) {
	report := Health{"ok", d.links()}
	code := http.StatusOK
	for _, l := range report.Links {
		switch {
		case !l.Up && l.Link == logsLink:
			report.Status, code = "failing", http.StatusServiceUnavailable
		case !l.Up && code == http.StatusOK:
			report.Status = "degraded"
		}
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(code)
	_ = json.NewEncoder(w).Encode(report) // the caller has gone
}
