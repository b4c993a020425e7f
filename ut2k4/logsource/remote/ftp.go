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

// implicitTLSPort is the port on which FTPS speaks TLS from the first byte. On any other port it starts with AUTH TLS (RFC 4217).
const implicitTLSPort = 990

// statusTLSFailed is the reply for a data connection whose TLS the server does not accept (RFC 4217).
const statusTLSFailed = 522

// demandsTLS matches the refusal of an unencrypted login. Servers use different reply codes for it.
var demandsTLS = regexp.MustCompile(`(?i)\b(TLS|SSL|encryption)\b`)

// errNoMLSD is for a server that lists MLST among its features, but whose admin or proxy has barred MLSD.
var errNoMLSD = errors.New("the server refuses MLSD")

type ftpSession struct {
	conn      *ftp.ServerConn
	replies   replyWatcher
	encrypted bool
	home      string // the folder in which the login started
	dir       string // the current folder
	listing   bool   // the next data connection is for a listing
}

// replyWatcher takes the library's debug output, to see the two replies that the library does not pass on.
type replyWatcher struct {
	refused   bool // 530, whose code the library drops when it is the answer to USER
	truncated bool // Pure-FTPd has cut a long listing short, and reports that as a success
}

func (w *replyWatcher) Write(p []byte) (int, error) {
	w.refused = w.refused || bytes.HasPrefix(p, []byte("530"))
	w.truncated = w.truncated || bytes.Contains(p, []byte("Output truncated to"))
	return len(p), nil
}

// recoverBadReply turns a panic into an error. The library slices the replies to PWD and PASV without checking them,
// and takes a line that a broken connection has cut short for a whole one.
func recoverBadReply(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the server's reply is cut short or malformed (%v)", cause)
	}
}

func loginFTP(ctx context.Context, address Address, opts Options) (_ session, err error) {
	defer recoverBadReply(&err)
	s := &ftpSession{encrypted: address.Scheme == FTPS}
	if err := s.connect(ctx, address, opts); err != nil {
		return nil, err
	}
	err = s.conn.Login(cmp.Or(address.User, "anonymous"), opts.Password)
	switch {
	case err == nil:
		s.home, err = s.conn.CurrentDir()
	case !s.encrypted && demandsTLS.MatchString(err.Error()):
		err = fmt.Errorf("%w: the server takes logins only by TLS, so use ftps://", logsource.ErrLogin)
	case s.replies.refused: // its own words may name another cause, such as too many logins at once
		err = fmt.Errorf("%w: the server refused the user name or the password (%w)", logsource.ErrLogin, err)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// connect opens the control connection.
func (s *ftpSession) connect(ctx context.Context, address Address, opts Options) (err error) {
	options := []ftp.DialOption{ftp.DialWithDebugOutput(&s.replies), ftp.DialWithDisabledMLSD(opts.noMLSD)}
	var secure *tls.Config
	if s.encrypted {
		secure = tlsConfig(address.Host, opts.HostKey)
		if address.Port == implicitTLSPort {
			options = append(options, ftp.DialWithTLS(secure))
		} else {
			options = append(options, ftp.DialWithExplicitTLS(secure))
		}
	}
	// The library dials data connections at the control connection's address, whatever address a server behind NAT names.
	// Given a dial function, it leaves their TLS to that function.
	options = append(options, ftp.DialWithDialFunc(func(_, target string) (net.Conn, error) {
		conn, err := dial(ctx, target, opts.Timeout)
		isData := s.conn != nil
		if err != nil && isData {
			return nil, fmt.Errorf("the login works, but the server's passive port is blocked (%w): ask your host to open it, or use sftp://", err)
		} else if err != nil {
			return nil, err
		}
		if s.listing {
			conn.limit = maxListing
		}
		if s.encrypted && (isData || address.Port == implicitTLSPort) {
			return tls.Client(conn, secure), nil
		}
		return conn, nil
	}))
	s.conn, err = ftp.Dial(address.hostPort(), options...)
	if s.encrypted && replyCode(err) >= 500 {
		return fmt.Errorf("the server does not offer TLS (%w): try sftp://, or else ftp://, which is not encrypted", err)
	}
	return err
}

// list enters the folder first, because LIST takes a name for a pattern, and vsftpd lists a missing folder as an empty one.
func (s *ftpSession) list(dir string) (_ []logsource.File, err error) {
	defer recoverBadReply(&err)
	dir, s.dir = s.absolute(dir), ""
	if err := s.conn.ChangeDir(dir); err != nil {
		return nil, classifyFTP(err)
	}
	s.dir, s.listing, s.replies.truncated = dir, true, false
	entries, err := s.conn.List("")
	s.listing = false
	usesMLSD := s.conn.IsTimePreciseInList()
	switch code := replyCode(err); {
	case code >= 500 && usesMLSD:
		return nil, errNoMLSD
	case s.encrypted && (code == ftp.StatusCanNotOpenDataConnection || code == statusTLSFailed):
		// crypto/tls resumes sessions only by ticket, and a ProFTPD that is limited to TLS 1.2 issues none by default.
		return nil, fmt.Errorf("the server refuses the encrypted data connection (%w): use sftp://, or ask your host to allow TLS 1.3", err)
	case err != nil && code != ftp.StatusRequestedFileActionOK: // RFC 959 lets a transfer end with 250, and the library expects 226
		return nil, err
	case s.replies.truncated:
		return nil, fileError{fmt.Errorf("the server lists only %d of the files, so new logs would be missed: move old ones to another folder, or use sftp://", len(entries))}
	}
	files := make([]logsource.File, len(entries))
	for i, entry := range entries {
		files[i] = logsource.File{Name: entry.Name, Size: int64(entry.Size), Modified: entry.Time, IsDir: entry.Type == ftp.EntryTypeFolder}
		if !usesMLSD { // LIST drops the time of day after six months, which must not look like a change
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

func (s *ftpSession) open(name string, offset, _ int64) (_ io.ReadCloser, err error) {
	defer recoverBadReply(&err)
	if name = s.absolute(name); path.Dir(name) == s.dir {
		name = path.Base(name)
	}
	content, err := s.conn.RetrFrom(name, uint64(offset))
	// The server may have refused REST. vsftpd does that with 550, the code that it also gives for a missing file.
	if offset > 0 && replyCode(err) >= 500 {
		if content, err = s.conn.Retr(name); err == nil {
			_, err = io.CopyN(io.Discard, content, offset)
		}
	}
	if err != nil {
		return nil, classifyFTP(err)
	}
	return content, nil
}

// classifyFTP returns a fileError for the replies that say a file is busy, missing or forbidden (RFC 959: 450 and 550).
func classifyFTP(err error) error {
	if code := replyCode(err); code == ftp.StatusFileUnavailable || code == ftp.StatusFileActionIgnored {
		return fileError{err}
	}
	return err
}

// replyCode returns the code of the server's reply in err, or 0 if err is not a reply.
func replyCode(err error) int {
	if reply, ok := errors.AsType[*textproto.Error](err); ok {
		return reply.Code
	}
	return 0
}
