package remote

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/textproto"
	"path"
	"regexp"
	"time"

	"github.com/jlaffaye/ftp"

	"github.com/fairfrag/fairfrag/ut2k4/logsource"
)

// implicitTLSPort is where FTPS speaks TLS from the first byte. On any other port it starts with AUTH TLS (RFC 4217).
const implicitTLSPort = 990

// wantsTLS matches a refusal of a plain login, for which servers agree on no code.
var wantsTLS = regexp.MustCompile(`(?i)\b(TLS|SSL|encryption)\b`)

// errNoMLSD is for a server that lists MLST among its features, but whose admin or proxy has barred MLSD.
var errNoMLSD = errors.New("the server refuses MLSD")

type ftpSession struct {
	conn      *ftp.ServerConn
	home      string // where the login started
	dir       string // the current folder
	listing   bool   // the next data connection is for a listing
	truncated bool
}

func loginFTP(ctx context.Context, address Address, opts Options) (session, error) {
	s := &ftpSession{}
	options := []ftp.DialOption{ftp.DialWithDebugOutput(s), ftp.DialWithDisabledMLSD(opts.noMLSD)}
	var secure *tls.Config
	if address.Scheme == FTPS {
		secure = tlsConfig(address.Host, opts.HostKey)
		if address.Port == implicitTLSPort {
			options = append(options, ftp.DialWithTLS(secure))
		} else {
			options = append(options, ftp.DialWithExplicitTLS(secure))
		}
	}
	// The library dials data connections only at the control connection's address, and leaves their TLS to this function.
	options = append(options, ftp.DialWithDialFunc(func(_, target string) (net.Conn, error) {
		conn, err := dial(ctx, target, opts.Timeout)
		if err != nil {
			return nil, err
		}
		if s.listing {
			conn.limit = maxListing
		}
		if isData := s.conn != nil; secure != nil && (isData || address.Port == implicitTLSPort) {
			return tls.Client(conn, secure), nil
		}
		return conn, nil
	}))
	var err error
	if s.conn, err = ftp.Dial(address.hostPort(), options...); secure != nil && replyCode(err) >= 500 {
		return nil, fmt.Errorf("the server does not offer TLS (%w): try sftp://, or else ftp://, which is not encrypted", err)
	} else if err != nil {
		return nil, err
	}
	switch err := s.conn.Login(cmp.Or(address.User, "anonymous"), opts.Password); {
	case err != nil && secure == nil && wantsTLS.MatchString(err.Error()):
		return nil, fmt.Errorf("%w: the server takes logins only by TLS, so use ftps://", logsource.ErrLogin)
	case replyCode(err) == ftp.StatusNotLoggedIn:
		return nil, fmt.Errorf("%w: the server refused the user name or the password", logsource.ErrLogin)
	case err != nil:
		return nil, err
	}
	if s.home, err = s.conn.CurrentDir(); err != nil {
		return nil, err
	}
	return s, nil
}

// Write sees the dialogue with the server. Pure-FTPd cuts a long listing short, and says so only in a reply that the library drops.
func (s *ftpSession) Write(p []byte) (int, error) {
	s.truncated = s.truncated || bytes.Contains(p, []byte("Output truncated to"))
	return len(p), nil
}

// list enters the folder first: given a name, LIST takes it for a pattern, and vsftpd lists a missing folder as empty.
func (s *ftpSession) list(dir string) ([]logsource.File, error) {
	dir, s.dir = s.absolute(dir), ""
	if err := s.conn.ChangeDir(dir); err != nil {
		return nil, classifyFTP(err)
	}
	s.dir, s.listing, s.truncated = dir, true, false
	entries, err := s.conn.List("")
	if s.listing = false; replyCode(err) >= 500 && s.conn.IsTimePreciseInList() {
		return nil, errNoMLSD
	} else if err != nil {
		return nil, err
	} else if s.truncated {
		return nil, fileError{fmt.Errorf("the server lists only %d of the files, so new logs would be missed: move old ones to another folder, or use sftp://", len(entries))}
	}
	files := make([]logsource.File, len(entries))
	for i, entry := range entries {
		files[i] = logsource.File{Name: entry.Name, Size: int64(entry.Size), Modified: entry.Time, IsDir: entry.Type == ftp.EntryTypeFolder}
		if !s.conn.IsTimePreciseInList() { // LIST drops the time of day after six months, which must not look like a change
			files[i].Modified = entry.Time.Truncate(24 * time.Hour)
		}
	}
	return files, nil
}

func (s *ftpSession) absolute(name string) string {
	if path.IsAbs(name) {
		return name
	}
	return path.Join(s.home, name)
}

func (s *ftpSession) open(name string, offset, _ int64) (io.ReadCloser, error) {
	if name = s.absolute(name); path.Dir(name) == s.dir {
		name = path.Base(name)
	}
	content, err := s.conn.RetrFrom(name, uint64(offset))
	if code := replyCode(err); offset > 0 && code >= 500 && code != ftp.StatusFileUnavailable { // the server cannot resume
		if content, err = s.conn.Retr(name); err == nil {
			_, err = io.CopyN(io.Discard, content, offset)
		}
	}
	if err != nil {
		return nil, classifyFTP(err)
	}
	return content, nil
}

// classifyFTP marks the replies for a file that is missing, forbidden or busy (RFC 959: 450 and 550).
func classifyFTP(err error) error {
	if code := replyCode(err); code == ftp.StatusFileUnavailable || code == ftp.StatusFileActionIgnored {
		return fileError{err}
	}
	return err
}

// replyCode returns the code with which the server refused a command, or 0.
func replyCode(err error) int {
	if reply, ok := errors.AsType[*textproto.Error](err); ok {
		return reply.Code
	}
	return 0
}
