package control

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// client is the Ranking of another process. The store's errors reach it as text only.
type client struct{ database string }

// call sends q and then upload, if any, and gives each reply but the last to piece.
func (c *client) call(q request, upload io.Reader, piece func(reply) error) (reply, error) {
	conn, replies, err := c.dial()
	if err != nil {
		return reply{}, fmt.Errorf("cannot reach the `fairfrag run` that holds %s: %w", c.database, err)
	}
	defer conn.Close()
	if err = gob.NewEncoder(conn).Encode(q); err == nil && upload != nil {
		_, err = io.Copy(conn, upload)
		err = errors.Join(err, conn.CloseWrite())
	}
	for err == nil {
		var r reply
		switch err = replies.Decode(&r); {
		case err != nil:
		case r.Err != "":
			return r, errors.New(r.Err)
		case r.Done:
			return r, nil
		default:
			if err := piece(r); err != nil {
				return reply{}, err
			}
		}
	}
	return reply{}, fmt.Errorf("lost the `fairfrag run` that holds %s (%w); it is safe to give the command again", c.database, err)
}

func (c *client) dial() (*net.UnixConn, *gob.Decoder, error) {
	folder, err := folderOf(c.database)
	if err != nil {
		return nil, nil, err
	}
	conn, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: socketIn(folder), Net: "unix"})
	if err != nil {
		return nil, nil, err
	}
	replies := gob.NewDecoder(conn)
	var theirs int
	// The deadline is for the greeting alone: a rebuild of a large ranking can take a while.
	err = errors.Join(conn.SetDeadline(time.Now().Add(helloTimeout)), replies.Decode(&theirs), conn.SetDeadline(time.Time{}))
	if err == nil && theirs != version {
		err = errOtherVersion
	}
	if err != nil {
		conn.Close()
		return nil, nil, err
	}
	return conn, replies, nil
}

func (c *client) ask(q request) (reply, error) { return c.call(q, nil, nil) }

func (c *client) order(q request) error {
	_, err := c.ask(q)
	return err
}

func (c *client) download(what op, w io.Writer) error {
	_, err := c.call(request{Op: what}, nil, func(r reply) error {
		_, err := w.Write(r.Data)
		return err
	})
	return err
}

func (c *client) Add(results ...ranks.Result) (ranks.Added, error) {
	r, err := c.ask(request{Op: opAdd, Results: results})
	return r.Added, err
}

func (c *client) Import(export io.Reader) (ranks.Added, error) {
	r, err := c.call(request{Op: opImport}, export, nil)
	return r.Added, err
}

func (c *client) Top(n int) ([]ranks.Row, error) {
	r, err := c.ask(request{Op: opTop, N: n})
	return r.Rows, err
}

func (c *client) Everyone() ([]ranks.Row, error) {
	r, err := c.ask(request{Op: opEveryone})
	return r.Rows, err
}

func (c *client) Latest(n int) ([]ranks.Scoreboard, error) {
	r, err := c.ask(request{Op: opLatest, N: n})
	return r.Matches, err
}

func (c *client) Lookup(who []ranks.Who, gameType string, now time.Time) ([]ranks.Standing, error) {
	r, err := c.ask(request{Op: opLookup, Who: who, Text: gameType, Now: now})
	return r.Standings, err
}

func (c *client) Chance(gameType string, red, blue []rating.Estimate) (float64, error) {
	r, err := c.ask(request{Op: opChance, Text: gameType, Teams: [2][]rating.Estimate{red, blue}})
	return r.Chance, err
}

func (c *client) Each(visit func(ranks.Result, []ranks.PlayerID) error) error {
	_, err := c.call(request{Op: opEach}, nil, func(r reply) error { return visit(*r.Result, r.IDs) })
	return err
}

func (c *client) Find(nameOrID string) ([]ranks.Candidate, error) {
	r, err := c.ask(request{Op: opFind, Text: nameOrID})
	return r.Candidates, err
}

func (c *client) Unmerge(id ranks.PlayerID) ([]ranks.PlayerID, error) {
	r, err := c.ask(request{Op: opUnmerge, ID: id})
	return r.IDs, err
}

func (c *client) Merge(from, into ranks.PlayerID) error {
	return c.order(request{Op: opMerge, ID: from, Into: into})
}

func (c *client) Hide(id ranks.PlayerID) error { return c.order(request{Op: opHide, ID: id}) }
func (c *client) Show(id ranks.PlayerID) error { return c.order(request{Op: opShow, ID: id}) }
func (c *client) Backup(w io.Writer) error     { return c.download(opBackup, w) }
func (c *client) Export(w io.Writer) error     { return c.download(opExport, w) }
func (c *client) Close() error                 { return nil }
