package remote

import (
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/knownhosts"
)

// KeyError says that a server could not prove who it is. No password was sent to it.
type KeyError struct {
	Fingerprint string // of the key that it showed; as Options.HostKey, it makes that key trusted
	Changed     bool   // another key was expected

	// For FTPS only:
	Certificate string // the certificate's SHA-256 fingerprint as FTP programs show it; Options.HostKey takes this too
	Reason      error  // why the certificate is not valid
}

func (e *KeyError) Error() string {
	trust := fmt.Sprintf("set log_host_key = %q", e.Fingerprint)
	switch {
	case e.Changed && e.Certificate != "":
		return fmt.Sprintf("the server's certificate has changed, so someone may be intercepting the connection; if your host confirms the new one, %s, %s", e.Certificate, trust)
	case e.Changed:
		return "the server's key has changed, so someone may be intercepting the connection; if your host confirms the new one, " + trust
	case e.Reason != nil:
		return fmt.Sprintf("the server's certificate cannot be trusted (%v); if its fingerprint, %s, is the one that your host gives, %s", e.Reason, e.Certificate, trust)
	}
	return "the server's key is not known yet; if it is your host's, " + trust
}

// checkPinned returns nil if pinned is the fingerprint of the key or certificate that the server has shown.
// It also takes the forms in which FileZilla, WinSCP and OpenSSL print one.
func checkPinned(pinned string, shown *KeyError) error {
	pinned = strings.TrimPrefix(strings.TrimRight(strings.TrimSpace(pinned), "="), "SHA256:")
	digits := strings.NewReplacer(":", "", " ", "", "-", "").Replace
	if "SHA256:"+pinned == shown.Fingerprint || shown.Certificate != "" && strings.EqualFold(digits(pinned), digits(shown.Certificate)) {
		return nil
	}
	shown.Changed = true
	return shown
}

// checkHostKey trusts the pinned key or, without one, a key that the user's known_hosts file has for the host.
func checkHostKey(pinned string) ssh.HostKeyCallback {
	return func(host string, peer net.Addr, key ssh.PublicKey) error {
		unknown := &KeyError{Fingerprint: ssh.FingerprintSHA256(key)}
		if pinned != "" {
			return checkPinned(pinned, unknown)
		}
		home, _ := os.UserHomeDir()
		check, err := knownhosts.New(filepath.Join(home, ".ssh", "known_hosts"))
		if err != nil {
			return unknown
		}
		err = check(host, peer, key)
		if mismatch, ok := errors.AsType[*knownhosts.KeyError](err); ok {
			unknown.Changed = slices.ContainsFunc(mismatch.Want, func(known knownhosts.KnownKey) bool { return known.Key.Type() == key.Type() })
			return unknown
		}
		return err
	}
}

// tlsConfig trusts the pinned key or certificate or, without one, a certificate that is valid for the host.
func tlsConfig(host, pinned string) *tls.Config {
	began := time.Now()
	return &tls.Config{
		ServerName: host,
		// vsftpd and ProFTPD accept a data connection only if it resumes the control connection's TLS session.
		ClientSessionCache: tls.NewLRUClientSessionCache(1),
		// crypto/tls resumes no session whose certificate has expired, as a pinned one may have. So its clock starts in 1970.
		// That clock also gives the age of a session, but plays no part in VerifyConnection.
		Time:               func() time.Time { return time.Unix(0, 0).Add(time.Since(began)) },
		InsecureSkipVerify: true, // VerifyConnection verifies instead, so that the error can name the key
		VerifyConnection: func(state tls.ConnectionState) error {
			leaf := state.PeerCertificates[0]
			key := sha256.Sum256(leaf.RawSubjectPublicKeyInfo)
			shown := &KeyError{
				Fingerprint: "SHA256:" + base64.RawStdEncoding.EncodeToString(key[:]),
				Certificate: strings.ReplaceAll(fmt.Sprintf("% x", sha256.Sum256(leaf.Raw)), " ", ":"),
			}
			if pinned != "" {
				return checkPinned(pinned, shown)
			}
			chain := x509.NewCertPool()
			for _, cert := range state.PeerCertificates[1:] {
				chain.AddCert(cert)
			}
			if _, shown.Reason = leaf.Verify(x509.VerifyOptions{DNSName: host, Intermediates: chain}); shown.Reason != nil {
				return shown
			}
			return nil
		},
	}
}
