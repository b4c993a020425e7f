package control

import (
	"errors"
	"net/url"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
)

// Each method of Ranking is a POST to a path of its own. The arguments and the result are encoded with gob; imports,
// exports and backups are sent as they are. An error is sent in an HTTP trailer, since it may come after half of a reply.

// version starts every path. It must rise with any change to the arguments or results.
const version = "/v3/"

const (
	exportPath = "export"
	backupPath = "backup"

	errorTrailer = "Fairfrag-Error"
)

var errOtherVersion = errors.New("it is another version of fairfrag; restart it, so that both are the same")

type none = struct{}

type pair[A, B any] struct {
	A A
	B B
}

type lookupArgs struct {
	Who      []ranks.Who
	GameType string
	Now      time.Time
}

// errorKinds are the errors that the client can test for with errors.Is.
var errorKinds = map[string]error{
	"newer": ranks.ErrNewer, "damaged": ranks.ErrDamaged, "bug": ranks.ErrBug, "not-found": ranks.ErrNotFound, "invalid": ranks.ErrInvalid,
}

func encodeError(err error) string {
	values := url.Values{"message": {err.Error()}}
	for name, kind := range errorKinds {
		if errors.Is(err, kind) {
			values.Set("kind", name)
		}
	}
	return values.Encode()
}

func decodeError(text string) error {
	values, err := url.ParseQuery(text)
	if err != nil || text == "" {
		return err
	}
	return &remoteError{values.Get("message"), errorKinds[values.Get("kind")]}
}

type remoteError struct {
	message string
	kind    error
}

func (e *remoteError) Error() string { return e.message }

func (e *remoteError) Unwrap() error { return e.kind }
