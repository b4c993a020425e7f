package remote_test

import (
	"bufio"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/logsource"
	"github.com/fairfrag/fairfrag/ut2k4/logsource/remote"
	"github.com/fairfrag/fairfrag/ut2k4/sim/filehost"
)

// listen passes each connection to handle, one at a time, and closes it afterwards.
func listen(t *testing.T, handle func(net.Conn)) *net.TCPAddr {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { listener.Close() })
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			_ = conn.SetDeadline(time.Now().Add(2 * time.Minute))
			handle(conn)
			conn.Close()
		}
	}()
	return listener.Addr().(*net.TCPAddr)
}

// converse gives these replies, one for each line that it reads, and then falls silent.
func converse(conn net.Conn, replies ...string) {
	for lines := bufio.NewScanner(conn); lines.Scan(); {
		if len(replies) > 0 {
			fmt.Fprint(conn, replies[0], "\r\n")
			replies = replies[1:]
		}
	}
}

// script starts an FTP server with fixed replies, and returns its URL without the protocol.
func script(t *testing.T, replies ...string) string {
	return "://ut:" + password + "@" + listen(t, func(conn net.Conn) {
		fmt.Fprint(conn, "220 Hello\r\n")
		converse(conn, replies...)
	}).String()
}

// afterLogin puts the replies to USER, FEAT, TYPE and PWD before others.
func afterLogin(replies ...string) []string {
	return append([]string{"230 In", "500 No FEAT", "200 Binary", `257 "/"`}, replies...)
}

// passive returns the reply to EPSV for a data port that sends content.
func passive(t *testing.T, content string) string {
	return fmt.Sprintf("229 (|||%d|)", listen(t, func(conn net.Conn) { fmt.Fprint(conn, content) }).Port)
}

const oneFile = "-rw-r--r-- 1 ut ut 5 Jan  2 15:04 a.log\r\n"

func TestFaultyFTPServers(t *testing.T) {
	for want, url := range map[string]string{
		"does not offer TLS": "ftps" + script(t, "502 No"),
		"PASS ***":           "ftp" + script(t, "331 Go on", "500 PASS "+password+" is not understood"),
		"is not FTP":         "ftp" + script(t, "331 Go on", "PASS "+password),
		"only by TLS":        "ftp" + script(t, "530 Non-anonymous sessions must use encryption."),
		"refused the user name or the password (Permission denied.)": "ftp" + script(t, "530 Permission denied."),
	} {
		_, err := open(t, url, remote.Options{}).List("", logsource.All)
		if !errors.Is(err, logsource.ErrConnection) || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), password) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestAMalformedPassiveReplyIsAFault(t *testing.T) {
	const malformed = "227 Passive :) ("
	_, listing := open(t, "ftp"+script(t, afterLogin("250 OK", "500 No EPSV", malformed)...), remote.Options{}).List("", logsource.All)
	_, fetching := open(t, "ftp"+script(t, afterLogin("500 No EPSV", malformed)...), remote.Options{}).Open(logsource.File{Name: "a.log"}, 0)
	for _, err := range []error{listing, fetching} {
		if !errors.Is(err, logsource.ErrConnection) || !strings.Contains(err.Error(), "malformed") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAQuotedPasswordIsMaskedWhateverItHolds(t *testing.T) {
	const odd = `hun"ter\2`
	address := strings.Replace(script(t, "331 Go on", "530 "+odd+" is wrong"), password, url.QueryEscape(odd), 1)
	if _, err := open(t, "ftp"+address, remote.Options{}).List("", logsource.All); !errors.Is(err, logsource.ErrLogin) || !strings.Contains(err.Error(), "*** is wrong") {
		t.Errorf("got %v", err)
	}
}

func TestASilentServerTimesOut(t *testing.T) {
	for _, scheme := range []string{remote.FTP, remote.FTPS, remote.SFTP} {
		_, err := open(t, scheme+script(t), remote.Options{Timeout: 300 * time.Millisecond}).List("", logsource.All)
		if !errors.Is(err, os.ErrDeadlineExceeded) || !strings.Contains(err.Error(), "check the protocol and the port") {
			t.Errorf("%s: got %v", scheme, err)
		}
	}
}

func TestAListingThatTheServerCutsShortIsAFault(t *testing.T) {
	url := "ftp" + script(t, afterLogin("250 OK", passive(t, oneFile), "150 Here\r\n226-Options: -l\r\n226 Output truncated to 1 matches")...)
	if _, err := open(t, url, remote.Options{}).List("", logsource.All); err == nil || !strings.Contains(err.Error(), "lists only 1") {
		t.Errorf("got %v", err)
	}
}

func TestAListingMayEndWith250(t *testing.T) {
	url := "ftp" + script(t, afterLogin("250 OK", passive(t, oneFile), "150 Here\r\n250 Done")...)
	if files, err := open(t, url, remote.Options{}).List("", logsource.All); err != nil || len(files) != 1 {
		t.Errorf("got %v, %v", files, err)
	}
}

func TestAFileIsResumedWhereRESTIsForbidden(t *testing.T) {
	data := passive(t, "0123456789")
	url := "ftp" + script(t, afterLogin(data, "550 Permission denied.", data, "150 Here\r\n226 Done")...)
	content := must(open(t, url, remote.Options{}).Open(logsource.File{Name: "a.log", Size: 10}, 4))
	if got := string(must(io.ReadAll(content))); got != "456789" || content.Close() != nil {
		t.Errorf("got %q", got)
	}
}

// Like vsftpd, this server sends data only over a TLS session that resumes the control connection's.
func TestAnExpiredCertificateCanBePinnedByItsFingerprint(t *testing.T) {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	template := &x509.Certificate{NotAfter: time.Now().AddDate(-1, 0, 0)}
	cert := must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))
	secure := &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{cert}, PrivateKey: key}}}
	data := listen(t, func(conn net.Conn) {
		if conn := tls.Server(conn, secure); conn.Handshake() == nil && conn.ConnectionState().DidResume {
			fmt.Fprint(conn, oneFile)
			conn.Close()
		}
	})
	control := listen(t, func(conn net.Conn) {
		fmt.Fprint(conn, "220 Hello\r\n")
		bufio.NewScanner(conn).Scan()
		fmt.Fprint(conn, "234 Go ahead\r\n")
		converse(tls.Server(conn, secure), "230 In", "500 No FEAT", "200 Binary", "200 PBSZ", "200 PROT", `257 "/"`,
			"250 OK", fmt.Sprintf("229 (|||%d|)", data.Port), "150 Here\r\n226 Done")
	})
	pinned := fmt.Sprintf("% X", sha256.Sum256(cert))
	if files, err := open(t, "ftps://ut@"+control.String(), remote.Options{HostKey: pinned}).List("", logsource.All); err != nil || len(files) != 1 {
		t.Errorf("got %v, %v", files, err)
	}
}

func TestCloseEndsACallThatHangs(t *testing.T) {
	folder := open(t, "ftp"+script(t), remote.Options{Timeout: time.Hour})
	time.AfterFunc(50*time.Millisecond, func() { folder.Close() })
	done := make(chan error, 1)
	go func() { _, err := folder.List("", logsource.All); done <- err }()
	select {
	case err := <-done:
		if err == nil {
			t.Error("no error")
		}
	case <-time.After(time.Minute):
		t.Fatal("List still waits")
	}
}

func TestAServerThatOffersMLSDAndRefusesItIsListed(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a.log"), []byte("0123"), 0o600); err != nil {
		t.Fatal(err)
	}
	host := must(filehost.Start(filehost.Config{Dir: dir, Scheme: remote.FTP, User: "ut", Password: password, RefusesMLSD: true}))
	defer host.Close()
	files, err := open(t, host.URL(), remote.Options{Password: password}).List("", logsource.All)
	if err != nil || len(files) != 1 || files[0].Size != 4 {
		t.Errorf("got %v, %v", files, err)
	}
}
