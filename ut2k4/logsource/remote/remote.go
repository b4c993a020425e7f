// Package remote reads a folder on another machine by SFTP, FTPS or FTP.
package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"path"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ut2k4/logsource"
)

// DefaultTimeout is longer than a follower's pause between two listings, because SSH cannot tell idleness from silence.
const DefaultTimeout = 45 * time.Second

// Options say how to log in.
type Options struct {
	Password string        // the account's, or the passphrase of KeyFile; by default the one in the Address
	KeyFile  string        // a private key, for SFTP
	HostKey  string        // the fingerprint of the one SSH key or certificate to trust; see KeyError
	Timeout  time.Duration // of a server that sends nothing; DefaultTimeout if zero

	noMLSD bool // the server has refused it
}

// Folder is the logsource.Source for an Address. It keeps one connection, and makes a new one when that has failed.
type Folder struct {
	address Address
	opts    Options
	ctx     context.Context // done after Close
	close   context.CancelFunc
	session session // nil while there is no connection
	hangUp  context.CancelFunc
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

// List implements logsource.Source, with one listing.
func (f *Folder) List(dir string, want func(name string) bool) ([]logsource.File, error) {
	reused := f.session != nil
	if err := f.connect(); err != nil {
		return nil, err
	}
	all, err := f.session.list(f.address.Join(dir).serverPath())
	if err != nil {
		refusedMLSD := errors.Is(err, errNoMLSD)
		f.opts.noMLSD = f.opts.noMLSD || refusedMLSD
		if err = f.failed(err); refusedMLSD || reused && f.session == nil { // servers and routers drop idle connections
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
		return nil, f.failed(err)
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
	ctx, f.hangUp = context.WithCancel(f.ctx)
	if f.session, err = login(ctx, f.address, f.opts); err != nil {
		return f.failed(err)
	}
	return nil
}

// failed ends the session unless the error is a fileError, and returns the error as it may be shown.
func (f *Folder) failed(err error) error {
	if _, ok := errors.AsType[fileError](err); !ok {
		f.hangUp()
		f.session = nil
		if key, ok := errors.AsType[*KeyError](err); ok {
			return fmt.Errorf("%w: %w", logsource.ErrLogin, key)
		} else if errors.Is(err, logsource.ErrLogin) {
			return err
		}
		err = fmt.Errorf("%w: %w", logsource.ErrConnection, err)
	}
	said := err.Error()
	if _, network := errors.AsType[*net.OpError](err); !network && f.opts.Password != "" { // it can quote the server, which can quote the password
		said = strings.ReplaceAll(said, f.opts.Password, "***")
	}
	return shownError{text.Plain(strings.ReplaceAll(said, "\n", "; ")), err}
}

type shownError struct {
	text string
	err  error
}

func (e shownError) Error() string { return e.text }
func (e shownError) Unwrap() error { return e.err }

// transfer is a file on its way here.
type transfer struct {
	folder  *Folder
	content io.ReadCloser
	missing int64 // bytes up to the listed size
	err     error // io.EOF once it has all come
}

func (t *transfer) Read(p []byte) (n int, err error) {
	if t.err != nil {
		return 0, t.err
	}
	n, err = t.content.Read(p)
	t.missing -= int64(n)
	// FTP ends a file by closing the data connection, so a cut there looks like the end.
	if errors.Is(err, io.EOF) && t.missing > 0 {
		err = errors.New("the transfer broke off")
	}
	if t.err = err; err != nil && !errors.Is(err, io.EOF) {
		t.err = t.folder.failed(err)
	}
	return n, t.err
}

// Close fails only to say that the connection has been given up.
func (t *transfer) Close() error {
	// An FTP server answers a transfer that was left early with an error, and carries on.
	if err := t.content.Close(); err != nil && replyCode(err) == 0 {
		return t.folder.failed(err)
	}
	return nil
}
