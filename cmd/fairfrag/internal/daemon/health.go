package daemon

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/fairfrag/fairfrag/ut2k4"
	"github.com/fairfrag/fairfrag/ut2k4/logsource"
)

// Health is the body of /healthz.
type Health struct {
	Status string `json:"status"` // "ok", "degraded" or "failing"
	// Database is false once the file has been deleted, replaced or found damaged. The log says which.
	Database bool   `json:"database"`
	Links    []Link `json:"links"`
}

// Link is the state of a server's logs, WebAdmin or bridge. The cause of a fault can name paths and addresses, so it stays in the log.
type Link struct {
	Server string `json:"server"`
	Link   string `json:"link"`
	Up     bool   `json:"up"`     // a map change does not count as down
	InUse  bool   `json:"in_use"` // fairfrag is following the game through it now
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

func cannotReadLogs(s *server) bool {
	if s.folder == nil {
		return false
	}
	err := s.folder.follower.Status().Err
	return err != nil && !errors.Is(err, logsource.ErrConnection)
}

// health fails only while results cannot be read or stored. A restart of fairfrag would not help
// with a game server or a remote folder that is down, so those only degrade it.
func (d *Daemon) health(w http.ResponseWriter) {
	// This query finds most faults that would make a page fail. Check adds the damage that earlier queries have found.
	_, err := d.store.Top(1)
	// Anyone can ask for this page, so an error is logged only when it is new.
	if err = cmp.Or(d.store.Check(), err); d.lastDatabaseError.Swap(fmt.Sprint(err)) != fmt.Sprint(err) && err != nil {
		d.opts.Log.Error().Msg(err.Error())
	}
	report, code := Health{Status: "ok", Database: err == nil, Links: d.links()}, http.StatusOK
	switch {
	case err != nil || slices.ContainsFunc(d.servers, cannotReadLogs):
		report.Status, code = "failing", http.StatusServiceUnavailable
	case slices.ContainsFunc(report.Links, func(l Link) bool { return !l.Up }):
		report.Status = "degraded"
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(code)
	_ = json.NewEncoder(w).Encode(report) // this fails only if the client has gone
}
