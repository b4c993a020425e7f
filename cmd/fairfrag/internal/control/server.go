package control

import (
	"bufio"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"net"
	"sync"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
)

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

// Serve answers commands until ctx is done. When it returns, the socket is gone and the store is no longer in use.
func (l *Listener) Serve(ctx context.Context, store Ranking) {
	defer removeFolder(l.folder)
	var calls sync.WaitGroup
	defer calls.Wait()
	context.AfterFunc(ctx, func() { l.socket.Close() })
	for {
		conn, err := l.socket.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil { // out of file descriptors, for now
			time.Sleep(100 * time.Millisecond)
			continue
		}
		calls.Go(func() {
			defer conn.Close()
			defer context.AfterFunc(ctx, func() { conn.Close() })()
			answer(impatient{conn}, store)
		})
	}
}

// answer serves one call. If the connection fails there is nobody to tell; the command reports it.
func answer(conn io.ReadWriter, store Ranking) {
	in, out := bufio.NewReader(conn), sender{gob.NewEncoder(conn)}
	var q request
	if out.Encode(version) != nil || gob.NewDecoder(in).Decode(&q) != nil {
		return
	}
	r, err := perform(q, store, in, out)
	if r.Done = true; err != nil {
		r.Err = err.Error()
	}
	_ = out.Encode(r)
}

func perform(q request, store Ranking, in io.Reader, out sender) (r reply, err error) {
	switch q.Op {
	case opHello:
	case opAdd:
		r.Added, err = store.Add(q.Results...)
	case opImport:
		r.Added, err = store.Import(in)
		_, _ = io.Copy(io.Discard, in) // the command reads no reply until it has sent everything
	case opTop:
		r.Rows, err = store.Top(q.N)
	case opEveryone:
		r.Rows, err = store.Everyone()
	case opLatest:
		r.Matches, err = store.Latest(q.N)
	case opLookup:
		r.Standings, err = store.Lookup(q.Who, q.Text, q.Now)
	case opChance:
		r.Chance, err = store.Chance(q.Text, q.Teams[0], q.Teams[1])
	case opEach:
		err = store.Each(func(result ranks.Result, players []ranks.PlayerID) error {
			return out.Encode(reply{Result: &result, IDs: players})
		})
	case opFind:
		r.Candidates, err = store.Find(q.Text)
	case opMerge:
		err = store.Merge(q.ID, q.Into)
	case opUnmerge:
		r.IDs, err = store.Unmerge(q.ID)
	case opHide:
		err = store.Hide(q.ID)
	case opShow:
		err = store.Show(q.ID)
	case opBackup:
		err = store.Backup(out)
	case opExport:
		err = store.Export(out)
	default:
		err = errOtherVersion
	}
	return r, err
}

// sender sends what is written to it as replies.
type sender struct{ *gob.Encoder }

func (s sender) Write(b []byte) (int, error) {
	if err := s.Encode(reply{Data: b}); err != nil {
		return 0, err
	}
	return len(b), nil
}

// impatient gives up on a command that neither sends nor takes anything.
type impatient struct{ conn net.Conn }

func (c impatient) Read(b []byte) (int, error) {
	_ = c.conn.SetDeadline(time.Now().Add(stallTimeout)) // fails only where Read does too
	return c.conn.Read(b)
}

func (c impatient) Write(b []byte) (int, error) {
	_ = c.conn.SetDeadline(time.Now().Add(stallTimeout))
	return c.conn.Write(b)
}
