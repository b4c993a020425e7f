package filehost

import (
	"bufio"
	"bytes"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net"
	"path"
	"strconv"
	"strings"
	"time"
)

// ftpHandler makes a self-signed certificate for the key, and returns the function that serves one FTP connection.
func (s *Server) ftpHandler(key ed25519.PrivateKey) (func(net.Conn), error) {
	template := &x509.Certificate{IPAddresses: []net.IP{{127, 0, 0, 1}}, NotAfter: time.Now().AddDate(1, 0, 0)}
	cert, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, err
	}
	if s.hostKey, err = x509.MarshalPKIXPublicKey(key.Public()); err != nil {
		return nil, err
	}
	tlsConfig := &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{cert}, PrivateKey: key}}}
	return func(conn net.Conn) {
		session := ftpSession{server: s, conn: conn, lines: bufio.NewScanner(conn), tlsConfig: tlsConfig, dir: "/"}
		session.serve()
	}, nil
}

// ftpSession is one client's connection. It has the read-only commands of RFC 959
// and also EPSV (RFC 2428), MLSD and REST (RFC 3659) and AUTH TLS (RFC 4217).
type ftpSession struct {
	server    *Server
	conn      net.Conn
	lines     *bufio.Scanner
	tlsConfig *tls.Config

	user      string
	loggedIn  bool
	protected bool // data connections use TLS
	dir       string
	offset    int64
	passive   net.Listener
}

func (f *ftpSession) serve() {
	defer f.closePassive()
	f.reply("220 Pretend host")
	for f.lines.Scan() {
		verb, arg, _ := strings.Cut(f.lines.Text(), " ")
		switch verb = strings.ToUpper(verb); {
		case verb == "QUIT":
			f.reply("221 Goodbye")
			return
		case verb == "AUTH" && f.server.cfg.Scheme == "ftps":
			f.reply("234 Go ahead")
			f.conn = tls.Server(f.conn, f.tlsConfig)
			f.lines = bufio.NewScanner(f.conn)
		default:
			f.reply(f.execute(verb, arg))
		}
	}
}

func (f *ftpSession) reply(text string) { fmt.Fprintf(f.conn, "%s\r\n", text) } // a failure shows in the next read

// execute carries out a command, and returns the reply.
func (f *ftpSession) execute(verb, arg string) string {
	cfg := f.server.cfg
	switch verb {
	case "USER":
		f.user = arg
		return "331 Password, please"
	case "PASS":
		if f.loggedIn = f.user == cfg.User && arg == cfg.Password; !f.loggedIn {
			return "530 Login incorrect"
		}
		f.server.Logins.Add(1)
		return "230 Logged in"
	case "FEAT":
		if cfg.NoMLSD {
			return "211-Features\r\n EPSV\r\n211 End"
		}
		return "211-Features\r\n EPSV\r\n MLST type*;size*;modify*;\r\n211 End"
	case "PROT":
		f.protected = arg == "P"
		return "200 OK"
	case "TYPE", "PBSZ", "NOOP":
		return "200 OK"
	}
	if !f.loggedIn {
		return "530 Log in first"
	}
	return f.executeFileCommand(verb, arg)
}

func (f *ftpSession) executeFileCommand(verb, arg string) string {
	cfg := f.server.cfg
	if !path.IsAbs(arg) && verb != "REST" {
		arg = path.Join(f.dir, arg)
	}
	switch {
	case verb == "PWD":
		return `257 "` + f.dir + `"`
	case verb == "CWD":
		if info, err := f.server.root.Stat(underRoot(arg)); err != nil || !info.IsDir() {
			return "550 No such folder"
		}
		f.dir = arg
		return "250 OK"
	case verb == "EPSV", verb == "PASV":
		return f.openPassive(verb)
	case verb == "REST" && !cfg.NoREST:
		f.offset, _ = strconv.ParseInt(arg, 10, 64)
		return "350 OK"
	case verb == "LIST", verb == "MLSD" && !cfg.NoMLSD && !cfg.RefusesMLSD:
		return f.sendListing(verb, arg)
	case verb == "RETR":
		return f.sendFile(arg)
	}
	f.server.Refused.Add(1)
	return "502 Not implemented"
}

func (f *ftpSession) openPassive(verb string) string {
	f.closePassive()
	listener, err := listen(0)
	if err != nil {
		return "425 No free port"
	}
	f.passive = listener
	port := listener.Addr().(*net.TCPAddr).Port
	if verb == "PASV" {
		return fmt.Sprintf("227 Entering Passive Mode (127,0,0,1,%d,%d)", port/256, port%256)
	}
	return fmt.Sprintf("229 Entering Extended Passive Mode (|||%d|)", port)
}

func (f *ftpSession) closePassive() {
	if f.passive != nil {
		f.passive.Close()
		f.passive = nil
	}
}

func (f *ftpSession) sendListing(verb, dir string) string {
	entries, err := f.server.list(dir)
	if err != nil {
		return "550 No such folder"
	}
	var lines bytes.Buffer
	for _, e := range entries {
		kind, mode := "file", "-r--r--r--"
		if e.IsDir() {
			kind, mode = "dir", "dr-xr-xr-x"
		}
		if modified := e.ModTime().UTC(); verb == "MLSD" {
			fmt.Fprintf(&lines, "type=%s;size=%d;modify=%s; %s\r\n", kind, e.Size(), modified.Format("20060102150405"), e.Name())
		} else {
			fmt.Fprintf(&lines, "%s 1 ut ut %d %s %s\r\n", mode, e.Size(), modified.Format("Jan _2 15:04"), e.Name())
		}
	}
	return f.send(&lines)
}

func (f *ftpSession) sendFile(name string) string {
	offset := f.offset
	f.offset = 0
	file, err := f.server.open(name)
	if err != nil {
		return "550 No such file"
	}
	defer file.Close()
	if _, err := file.Seek(offset, io.SeekStart); err != nil {
		return "554 Bad offset"
	}
	return f.send(file)
}

// send transfers content over a data connection, and returns the final reply.
func (f *ftpSession) send(content io.Reader) string {
	listener := f.passive
	if listener == nil {
		return "425 Use EPSV first"
	}
	defer f.closePassive()
	defer context.AfterFunc(f.server.ctx, func() { listener.Close() })()
	f.reply("150 Sending")
	data, release, err := f.server.accept(listener)
	if err != nil {
		return "425 No data connection"
	}
	defer release()
	if f.protected {
		secured := tls.Server(data, f.tlsConfig)
		if secured.Handshake() != nil {
			return "425 No TLS"
		}
		defer secured.Close()
		data = secured
	}
	if _, err := io.Copy(data, content); err != nil {
		return "426 Transfer aborted"
	}
	return "226 Done"
}
