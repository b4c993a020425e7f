package web

import (
	"encoding/json"
	"net/http"
)

func (s *Site) sendJSON(w http.ResponseWriter, r *http.Request, status int, value any) {
	body, err := json.Marshal(value)
	if err != nil {
		s.fail(w, r, err)
		return
	}
	w.Header().Set("Access-Control-Allow-Origin", "*") // public data, for a clan's own site to show
	respond(w, status, "application/json", append(body, '\n'))
}
