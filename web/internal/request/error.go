package request

import (
	"fmt"
	"net/http"
)

// Error is an error that the visitor may read, with its HTTP status.
type Error struct {
	Status  int    `json:"status"`
	Message string `json:"error"`
}

func (e *Error) Error() string { return e.Message }

// NotFound returns an Error with status 404.
func NotFound(message string) error { return &Error{http.StatusNotFound, message} }

// Refuse notes a bad parameter in Err, unless an earlier one is there.
func (r *Request) Refuse(format string, args ...any) {
	if r.Err == nil {
		r.Err = &Error{http.StatusBadRequest, fmt.Sprintf(format, args...)}
	}
}
