package control

import (
	"cmp"
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// writeTimeout keeps a command that has stopped reading from holding a transaction open.
const writeTimeout = 30 * time.Second

// Listener is the socket of one database.
type Listener struct {
	socket net.Listener
	folder string
}

// Listen makes the socket for a database that the caller has open for writing. Call Serve next.
func Listen(database string) (*Listener, error) {
	l, err := listen(database)
	if err != nil {
		return nil, fmt.Errorf("cannot make the socket through which other commands use %s: %w", database, err)
	}
	return l, nil
}

func listen(database string) (*Listener, error) {
	folder, err := folderOf(database)
	if err != nil {
		return nil, err
	}
	path, err := makeFolder(folder)
	if err != nil {
		return nil, err
	}
	socket, err := net.Listen("unix", path)
	if err != nil {
		removeFolder(folder)
		return nil, err
	}
	return &Listener{socket, folder}, nil
}

// Serve answers commands until ctx is done. When it returns, the socket is gone.
// A call that is still under way ends when the store is closed.
func (l *Listener) Serve(ctx context.Context, store *ranks.Store) {
	defer removeFolder(l.folder)
	server := &http.Server{Handler: routes(store), ReadHeaderTimeout: pingTimeout}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	_ = server.Serve(l.socket) // It retries by itself, and so ends only when it is closed.
}

func routes(s *ranks.Store) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+version+"{$}", func(http.ResponseWriter, *http.Request) {})
	for path, serve := range map[string]endpoint{
		"add":  method(func(results []ranks.Result) (ranks.Added, error) { return s.Add(results...) }),
		"sync": action(func(none) error { return s.Sync() }),

		"overview": method(func(none) (ranks.Overview, error) { return s.Overview() }),
		"period":   method(func(in pair[string, time.Time]) (ranks.Span, error) { return s.Period(in.A, in.B.Local()) }),
		"board":    method(s.Board),
		"latest":   method(s.Latest),
		"lookup":   method(func(in lookupArgs) ([]ranks.Standing, error) { return s.Lookup(in.Who, in.GameType, in.Now) }),
		"model": method(func(none) (*rating.Model, error) {
			model, err := s.Model()
			return cmp.Or(model, new(rating.Model)), err // gob cannot send nil
		}),

		"find":         method(s.Find),
		"review":       method(func(none) ([]ranks.Candidate, error) { return s.Review() }),
		"together":     method(func(ids [2]ranks.PlayerID) (int, error) { return s.Together(ids[0], ids[1]) }),
		"merge":        action(func(ids [2]ranks.PlayerID) error { return s.Merge(ids[0], ids[1]) }),
		"unmerge":      method(s.Unmerge),
		"hide":         action(s.Hide),
		"show":         action(s.Show),
		"void-player":  action(func(in pair[ranks.PlayerID, bool]) error { return s.VoidPlayer(in.A, in.B) }),
		"rate":         action(func(in pair[ranks.PlayerID, float64]) error { return s.Rate(in.A, in.B) }),
		"void-matches": action(func(in pair[[]ranks.MatchID, bool]) error { return s.VoidMatches(in.A, in.B) }),
		"voided":       method(func(none) ([]ranks.MatchInfo, error) { return s.Voided() }),

		exportPath: func(w io.Writer, _ io.Reader) error { return s.Export(w) },
		backupPath: func(w io.Writer, _ io.Reader) error { return s.Backup(w) },
		"import": func(w io.Writer, r io.Reader) error {
			added, err := s.Import(r)
			_, _ = io.Copy(io.Discard, r) // Otherwise the client would fail to send the rest, and never see err.
			return cmp.Or(err, gob.NewEncoder(w).Encode(added))
		},
		"each": func(w io.Writer, _ io.Reader) error {
			out := gob.NewEncoder(w)
			return s.Each(func(r ranks.Result, players []ranks.PlayerID) error {
				return out.Encode(pair[ranks.Result, []ranks.PlayerID]{r, players})
			})
		},
	} {
		mux.Handle("POST "+version+path, serve)
	}
	return mux
}

// An endpoint reads a request's body and writes the reply's.
type endpoint func(w io.Writer, r io.Reader) error

func (e endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Trailer", errorTrailer)
	if err := e(deadlineWriter{w}, r.Body); err != nil {
		_, _ = w.Write(nil) // This sends the header, so that the error goes in the trailer.
		w.Header().Set(errorTrailer, encodeError(err))
	}
}

// method serves a function whose argument and result travel in gob.
func method[In, Out any](f func(In) (Out, error)) endpoint {
	return func(w io.Writer, r io.Reader) error {
		var in In
		if err := gob.NewDecoder(r).Decode(&in); err != nil {
			return err
		}
		out, err := f(in)
		return cmp.Or(err, gob.NewEncoder(w).Encode(out))
	}
}

// action is method for a function that returns only an error.
func action[In any](f func(In) error) endpoint {
	return method(func(in In) (none, error) { return none{}, f(in) })
}

type deadlineWriter struct{ http.ResponseWriter }

func (w deadlineWriter) Write(b []byte) (int, error) {
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(writeTimeout)) // fails only where Write does too
	return w.ResponseWriter.Write(b)
}
