// Package filehost serves a folder read-only by FTP, FTPS or SFTP, as the host of a rented game server does.
// It is for rehearsals and tests, and listens only on loopback.
package filehost

import (
	"context"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path"
	"sync"
	"sync/atomic"
)

// Config describes a Server.
type Config struct {
	Dir            string
	Scheme         string // "ftp", "ftps" (with AUTH TLS) or "sftp"
	Port           int    // 0 picks a free one
	User, Password string
	KeySeed        string // the same seed gives the same host key
	RefusesMLSD    bool   // FTP offers MLSD, and then refuses it
	NoMLSD         bool   // FTP offers only LIST, as vsftpd does
	NoREST         bool   // FTP cannot resume a transfer
	// Wrap, if set, is given each connection, FTP's data connections included, so that a test can cut or slow it.
	Wrap func(net.Conn) net.Conn
}

// Server is a running host.
type Server struct {
	Logins, Listings, Reads atomic.Int64 // how many it has served
	Refused                 atomic.Int64 // how many requests it has refused, which it does with all that would write

	cfg      Config
	root     *os.Root
	listener net.Listener
	hostKey  []byte // the public key, in the encoding of SSH or X.509
	ctx      context.Context
	stop     context.CancelFunc
	sessions sync.WaitGroup
}

// Start serves cfg.Dir until Close.
func Start(cfg Config) (*Server, error) {
	s := &Server{cfg: cfg}
	seed := sha256.Sum256([]byte(cfg.KeySeed))
	newHandler := s.ftpHandler
	if cfg.Scheme == "sftp" {
		newHandler = s.sftpHandler
	}
	serve, err := newHandler(ed25519.NewKeyFromSeed(seed[:]))
	if err != nil {
		return nil, err
	}
	if s.root, err = os.OpenRoot(cfg.Dir); err != nil {
		return nil, err
	}
	if s.listener, err = listen(cfg.Port); err != nil {
		s.root.Close()
		return nil, err
	}
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.sessions.Go(func() { s.acceptAll(serve) })
	return s, nil
}

// acceptAll serves each connection in a goroutine of its own, until the listener is closed.
func (s *Server) acceptAll(serve func(net.Conn)) {
	for {
		conn, release, err := s.accept(s.listener)
		if err != nil {
			return
		}
		s.sessions.Go(func() {
			defer release()
			serve(conn)
		})
	}
}

func listen(port int) (net.Listener, error) {
	return net.Listen("tcp4", fmt.Sprint("127.0.0.1:", port))
}

// accept waits for a connection. It is closed by release, or when the server is.
func (s *Server) accept(listener net.Listener) (conn net.Conn, release func(), err error) {
	if conn, err = listener.Accept(); err != nil {
		return nil, nil, err
	}
	if s.cfg.Wrap != nil {
		conn = s.cfg.Wrap(conn)
	}
	stop := context.AfterFunc(s.ctx, func() { conn.Close() })
	return conn, func() { stop(); conn.Close() }, nil
}

// URL returns the folder's address, without the password.
func (s *Server) URL() string {
	return fmt.Sprintf("%s://%s@%s/", s.cfg.Scheme, s.cfg.User, s.listener.Addr())
}

// HostKey returns the fingerprint of the SSH host key, or of the key in the certificate.
func (s *Server) HostKey() string {
	sum := sha256.Sum256(s.hostKey)
	return "SHA256:" + base64.RawStdEncoding.EncodeToString(sum[:])
}

// Close ends all sessions.
func (s *Server) Close() error {
	s.stop()
	s.listener.Close()
	s.sessions.Wait()
	return s.root.Close()
}

// underRoot turns a client's path into one relative to the served folder.
func underRoot(name string) string { return path.Join(".", path.Clean("/"+name)) }

func (s *Server) list(dir string) ([]fs.FileInfo, error) {
	s.Listings.Add(1)
	folder, err := s.root.Open(underRoot(dir))
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	return folder.Readdir(0)
}

func (s *Server) open(name string) (*os.File, error) {
	s.Reads.Add(1)
	return s.root.Open(underRoot(name))
}
