package web

import (
	"bytes"
	"net/http"

	"github.com/fairfrag/fairfrag/ut2k4"
	"github.com/fairfrag/fairfrag/web/internal/live"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

func (s *Site) newHub() *live.Hub {
	page := s.parse("live.html")
	return live.NewHub(live.Options{
		Log: s.log, PublicHost: s.PublicHost,
		RenderHTML: func(server live.Server) ([]byte, error) {
			var section bytes.Buffer
			err := page.ExecuteTemplate(&section, "server", server)
			return section.Bytes(), err
		},
		Refuse: func(w http.ResponseWriter, r *http.Request, status int, message string) {
			s.sendError(w, r, &request.Error{Status: status, Message: message})
		},
	})
}

// Publish shows v on /live, replacing the last view with the same Name. Servers are listed in the order of their first view.
// It never waits for a viewer. If views come faster than they can be sent, only the latest is sent.
func (s *Site) Publish(v ut2k4.View) { s.live.Publish(v) }
