package lobby

import "fmt"

// Code tells programs why a request was refused.
type Code string

// The error codes of the protocol.
const (
	BadMessage    Code = "bad_message" // not a JSON object, or a field of the wrong kind
	UnknownType   Code = "unknown_type"
	BadRequest    Code = "bad_request" // a field is missing or out of range
	HelloFirst    Code = "hello_first"
	BadToken      Code = "bad_token"
	Busy          Code = "busy"          // already in a match or a queue
	NoSuchMatch   Code = "no_such_match" // also for a match that the sender may not enter, so as not to reveal it
	NoSuchPlayer  Code = "no_such_player"
	NotController Code = "not_controller"
	NotWaiting    Code = "not_waiting" // nothing to cancel
	NotStarted    Code = "not_started"
	MatchFull     Code = "match_full"
	LimitReached  Code = "limit_reached" // of guests, friends or invitees
	TooLarge      Code = "too_large"
	TooFast       Code = "too_fast"
	Replaced      Code = "replaced" // the same player connected again elsewhere
	Idle          Code = "idle"     // the lobby is full, and this guest's connection was given to someone else
	InternalError Code = "internal_error"
)

// Error says why a request was refused. A refused request changes nothing. Error is also the Message that is sent to
// the client.
type Error struct {
	Code Code   `json:"code"`
	Text string `json:"message"` // for people
}

// Errorf returns an Error with a formatted text.
func Errorf(code Code, format string, args ...any) error {
	return &Error{Code: code, Text: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string { return e.Text }

func (*Error) kind() string { return "error" }
