package request

import (
	"fmt"
	"net/http"
)

// An Error is an error that is safe to show to the visitor, with its HTTP status.
type Error struct {
	Status  int    `json:"status"`
	Message string `json:"error"`
}

func (e *Error) Error() string { return e.Message }

// NotFound returns an Error with status 404.
func NotFound(message string) error { return &Error{http.StatusNotFound, message} }

// Reject records a bad parameter in r.Err, as an Error with status 400. Only the first is kept.
func (r *Request) Reject(format string, args ...any) {
	if r.Err == nil {
		r.Err = &Error{http.StatusBadRequest, fmt.Sprintf(format, args...)}
	}
}
