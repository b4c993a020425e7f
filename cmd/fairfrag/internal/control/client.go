package control

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// pingTimeout applies to the first request only. Later ones may wait for a rebuild, which can take minutes.
const pingTimeout = 3 * time.Second

// A client is the Ranking of another process.
type client struct {
	database string
	http     http.Client
}

func newClient(database string) *client {
	dial := func(ctx context.Context, _, _ string) (net.Conn, error) {
		folder, err := folderOf(database)
		if err != nil {
			return nil, &net.OpError{Op: "dial", Net: "unix", Err: err}
		}
		return new(net.Dialer).DialContext(ctx, "unix", socketIn(folder))
	}
	return &client{database, http.Client{Transport: &http.Transport{DialContext: dial, DisableKeepAlives: true}}}
}

func address(endpoint string) string { return "http://fairfrag" + version + endpoint }

// ping returns nil if a run of this version answers.
func (c *client) ping() error {
	quick := http.Client{Transport: c.http.Transport, Timeout: pingTimeout}
	reply, err := quick.Get(address(""))
	if err == nil {
		if reply.Body.Close(); reply.StatusCode == http.StatusOK {
			return nil
		}
	} else if op, ok := errors.AsType[*net.OpError](err); ok && op.Op == "dial" || os.IsTimeout(err) {
		return err
	}
	return errOtherVersion // The first release did not speak HTTP.
}

// post sends body and passes the reply to read. It returns the error of the remote method, or else that of read.
func (c *client) post(endpoint string, body io.Reader, read func(io.Reader) error) error {
	lost := func(err error) error {
		return fmt.Errorf("lost the `fairfrag run` that holds %s (%w); it is safe to give the command again", c.database, err)
	}
	reply, err := c.http.Post(address(endpoint), "application/octet-stream", body)
	if err != nil {
		return lost(err)
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		return lost(errors.New(reply.Status))
	}
	if err = read(reply.Body); err == nil {
		_, err = io.Copy(io.Discard, reply.Body) // the trailer follows the body
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = lost(err)
	}
	return cmp.Or(decodeError(reply.Trailer.Get(errorTrailer)), err)
}

// call sends the arguments of a method and returns its result.
func call[Out, In any](c *client, endpoint string, in In) (out Out, err error) {
	var body bytes.Buffer
	if err := gob.NewEncoder(&body).Encode(in); err != nil {
		return out, err
	}
	err = c.post(endpoint, &body, func(r io.Reader) error { return gob.NewDecoder(r).Decode(&out) })
	return out, err
}

// do is call for a method that returns only an error.
func do[In any](c *client, endpoint string, in In) error {
	_, err := call[none](c, endpoint, in)
	return err
}

func (c *client) Add(results ...ranks.Result) (ranks.Added, error) {
	return call[ranks.Added](c, "add", results)
}

func (c *client) Import(export io.Reader) (added ranks.Added, err error) {
	err = c.post("import", io.NopCloser(export), func(r io.Reader) error { return gob.NewDecoder(r).Decode(&added) })
	return added, err
}

func (c *client) Overview() (ranks.Overview, error) {
	return call[ranks.Overview](c, "overview", none{})
}

func (c *client) Period(name string, now time.Time) (ranks.Span, error) {
	return call[ranks.Span](c, "period", pair[string, time.Time]{name, now})
}

func (c *client) Board(q ranks.BoardQuery) (ranks.Board, error) {
	return call[ranks.Board](c, "board", q)
}

func (c *client) Latest(n int) ([]ranks.Scoreboard, error) {
	return call[[]ranks.Scoreboard](c, "latest", n)
}

func (c *client) Lookup(who []ranks.Who, gameType string, now time.Time) ([]ranks.Standing, error) {
	return call[[]ranks.Standing](c, "lookup", lookupArgs{who, gameType, now})
}

func (c *client) Model() (*rating.Model, error) { return call[*rating.Model](c, "model", none{}) }

func (c *client) Each(visit func(ranks.Result, []ranks.PlayerID) error) error {
	return c.post("each", nil, func(r io.Reader) error {
		for in := gob.NewDecoder(r); ; {
			var next pair[ranks.Result, []ranks.PlayerID]
			if err := in.Decode(&next); errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			if err := visit(next.A, next.B); err != nil {
				return err
			}
		}
	})
}

func (c *client) Find(nameOrID string) ([]ranks.Candidate, error) {
	return call[[]ranks.Candidate](c, "find", nameOrID)
}

func (c *client) Review() ([]ranks.Candidate, error) {
	return call[[]ranks.Candidate](c, "review", none{})
}

func (c *client) Together(a, b ranks.PlayerID) (int, error) {
	return call[int](c, "together", [2]ranks.PlayerID{a, b})
}

func (c *client) Merge(from, into ranks.PlayerID) error {
	return do(c, "merge", [2]ranks.PlayerID{from, into})
}

func (c *client) Unmerge(id ranks.PlayerID) ([]ranks.PlayerID, error) {
	return call[[]ranks.PlayerID](c, "unmerge", id)
}

func (c *client) VoidPlayer(id ranks.PlayerID, void bool) error {
	return do(c, "void-player", pair[ranks.PlayerID, bool]{id, void})
}

func (c *client) Rate(id ranks.PlayerID, rating float64) error {
	return do(c, "rate", pair[ranks.PlayerID, float64]{id, rating})
}

func (c *client) VoidMatches(ids []ranks.MatchID, void bool) error {
	return do(c, "void-matches", pair[[]ranks.MatchID, bool]{ids, void})
}

func (c *client) Voided() ([]ranks.MatchInfo, error) {
	return call[[]ranks.MatchInfo](c, "voided", none{})
}

func (c *client) Hide(id ranks.PlayerID) error { return do(c, "hide", id) }
func (c *client) Show(id ranks.PlayerID) error { return do(c, "show", id) }
func (c *client) Sync() error                  { return do(c, "sync", none{}) }
func (c *client) Close() error                 { return nil }
