// Package remote reads a folder on another machine by SFTP, FTPS or FTP.
package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/textproto"
	"os"
	"path"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ut2k4/logsource"
)

// DefaultTimeout is longer than a statslog.Follower's pause between two listings,
// because an idle SSH connection has a read pending, which would otherwise time out.
const DefaultTimeout = 45 * time.Second

// Options say how to log in.
type Options struct {
	Password string        // the account's, or the passphrase of KeyFile; by default the one in the Address
	KeyFile  string        // a private key, for SFTP
	HostKey  string        // the fingerprint of the one SSH key or certificate to trust; see KeyError
	Timeout  time.Duration // how long the server may send nothing; DefaultTimeout if zero

	noMLSD bool // list with LIST, because the server has refused MLSD
}

// Folder is the logsource.Source for an Address. It keeps one connection, and makes a new one when that has failed.
type Folder struct {
	address    Address
	opts       Options
	ctx        context.Context // done after Close
	close      context.CancelFunc
	session    session // nil while there is no connection
	disconnect context.CancelFunc
}

// session is one login. An error that concerns only the file asked for is a fileError; any other ends the session.
type session interface {
	list(dir string) ([]logsource.File, error)
	open(path string, offset, size int64) (io.ReadCloser, error)
}

type fileError struct{ error }

func (e fileError) Unwrap() error { return e.error }

// New returns the folder at address, and connects when it is first used.
func New(address Address, opts Options) *Folder {
	opts.Password = cmp.Or(opts.Password, address.Password())
	opts.Timeout = cmp.Or(opts.Timeout, DefaultTimeout)
	f := &Folder{address: address, opts: opts}
	f.ctx, f.close = context.WithCancel(context.Background())
	return f
}

// List implements logsource.Source.
func (f *Folder) List(dir string, want func(name string) bool) ([]logsource.File, error) {
	reused := f.session != nil
	if err := f.connect(); err != nil {
		return nil, err
	}
	all, err := f.session.list(f.address.Join(dir).serverPath())
	if err != nil {
		refusedMLSD := errors.Is(err, errNoMLSD)
		f.opts.noMLSD = f.opts.noMLSD || refusedMLSD
		if err = f.fail(err); refusedMLSD || reused && f.session == nil { // servers and routers drop idle connections
			return f.List(dir, want)
		}
		return nil, err
	}
	var files []logsource.File
	for _, file := range all {
		if name := path.Base(file.Name); name != "." && name != ".." && file.Size >= 0 && want(name) {
			file.Name = path.Join(dir, name)
			files = append(files, file)
		}
	}
	return files, nil
}

// Open implements logsource.Source. A transfer that ends before the listed size is an error.
func (f *Folder) Open(file logsource.File, offset int64) (io.ReadCloser, error) {
	if err := f.connect(); err != nil {
		return nil, err
	}
	content, err := f.session.open(f.address.Join(file.Name).serverPath(), offset, file.Size)
	if err != nil {
		return nil, f.fail(err)
	}
	return &transfer{folder: f, content: content, missing: file.Size - offset}, nil
}

// Path implements logsource.Source.
func (f *Folder) Path(name string) string { return f.address.Join(name).String() }

// Close implements logsource.Source.
func (f *Folder) Close() error {
	f.close()
	return nil
}

func (f *Folder) connect() (err error) {
	if f.session != nil {
		return nil
	}
	login := loginFTP
	if f.address.Scheme == SFTP {
		login = loginSFTP
	}
	var ctx context.Context
	ctx, f.disconnect = context.WithCancel(f.ctx)
	f.session, err = login(ctx, f.address, f.opts)
	if errors.Is(err, os.ErrDeadlineExceeded) && !isDialError(err) { // a server of another protocol waits for us, as we do for it
		err = fmt.Errorf("the server does not answer by %s (%w): check the protocol and the port; FTPS with implicit TLS works only on port %d",
			strings.ToUpper(f.address.Scheme), err, implicitTLSPort)
	}
	if err != nil {
		return f.fail(err)
	}
	return nil
}

func isDialError(err error) bool {
	op, ok := errors.AsType[*net.OpError](err)
	return ok && op.Op == "dial"
}

// fail ends the session unless err is a fileError, and returns err in a form that is safe to show.
func (f *Folder) fail(err error) error {
	if _, ok := errors.AsType[fileError](err); !ok {
		f.disconnect()
		f.session = nil
		if key, ok := errors.AsType[*KeyError](err); ok {
			return fmt.Errorf("%w: %w", logsource.ErrLogin, key)
		} else if !errors.Is(err, logsource.ErrLogin) {
			err = fmt.Errorf("%w: %w", logsource.ErrConnection, err)
		}
	}
	message := err.Error()
	if reply, ok := errors.AsType[*textproto.Error](err); ok && f.opts.Password != "" { // an FTP server may quote the PASS command
		masked := textproto.Error{Code: reply.Code, Msg: strings.ReplaceAll(reply.Msg, f.opts.Password, "***")}
		message = strings.ReplaceAll(message, reply.Error(), masked.Error())
	} else if _, garbled := errors.AsType[textproto.ProtocolError](err); garbled { // its text is whatever the server sent
		message = logsource.ErrConnection.Error() + ": the server's reply is not FTP"
	}
	return redactedError{text.Plain(strings.ReplaceAll(message, "\n", "; ")), err}
}

// redactedError is an error whose text has no password and no control characters.
type redactedError struct {
	text string
	err  error
}

func (e redactedError) Error() string { return e.text }
func (e redactedError) Unwrap() error { return e.err }

// transfer is a file that is being downloaded.
type transfer struct {
	folder  *Folder
	content io.ReadCloser
	missing int64 // bytes still to come before the listed size is reached
	err     error // io.EOF after the last byte
}

func (t *transfer) Read(p []byte) (n int, err error) {
	if t.err != nil {
		return 0, t.err
	}
	n, err = t.content.Read(p)
	t.missing -= int64(n)
	// FTP ends a file by closing the data connection, so only the size shows that a connection broke.
	if errors.Is(err, io.EOF) && t.missing > 0 {
		err = errors.New("the transfer broke off")
	}
	if t.err = err; err != nil && !errors.Is(err, io.EOF) {
		t.err = t.folder.fail(err)
	}
	return n, t.err
}

// Close returns an error only if the session has ended.
func (t *transfer) Close() error {
	// An FTP server replies with an error to a transfer that was closed early, but the session goes on.
	if err := t.content.Close(); err != nil && replyCode(err) == 0 {
		return t.folder.fail(err)
	}
	return nil
}
