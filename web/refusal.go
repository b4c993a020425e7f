package web

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/fairfrag/fairfrag/ranks"
)

// brokenMessage is all that a visitor learns of a failure, whose text may name files or players.
const brokenMessage = "Something went wrong on our side. The cause is in fairfrag's log."

var errBusy = &refusal{http.StatusServiceUnavailable, "Too many people are connected. Try again in a moment."}

// refusal is an error that the visitor may read. It is also the data of its own page.
type refusal struct {
	Status  int    `json:"status"`
	Message string `json:"error"`
}

func (r *refusal) Error() string { return r.Message }

func (r *refusal) head() head { return head{Title: http.StatusText(r.Status), Description: r.Message} }

func notFound(message string) error { return &refusal{http.StatusNotFound, message} }

func badRequest(format string, args ...any) error {
	return &refusal{http.StatusBadRequest, fmt.Sprintf(format, args...)}
}

// ifMissing puts a refusal in the place of the store's ErrNotFound.
func ifMissing(err, refusal error) error {
	if errors.Is(err, ranks.ErrNotFound) {
		return refusal
	}
	return err
}

// fail answers with err: as JSON under /api, and as a page elsewhere.
func (s *Site) fail(w http.ResponseWriter, r *http.Request, err error) {
	answer, ok := errors.AsType[*refusal](err)
	if !ok {
		s.log.Error().Err(err).Str("path", r.URL.Path).Msg("cannot answer a request")
		answer = &refusal{http.StatusInternalServerError, brokenMessage}
	}
	if strings.HasPrefix(r.URL.Path, "/api/") {
		s.sendJSON(w, r, answer.Status, answer)
		return
	}
	s.render(w, r, answer.Status, s.sorry, answer)
}
