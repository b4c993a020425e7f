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

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/knownhosts"
)

// KeyError says that a server could not prove who it is. No password was sent to it.
type KeyError struct {
	Fingerprint string // of the key that it showed; as Options.HostKey, it makes that key trusted
	Changed     bool   // another key was expected
	Reason      error  // why its certificate is not valid, for FTPS
}

func (e *KeyError) Error() string {
	trust := fmt.Sprintf("set log_host_key = %q", e.Fingerprint)
	switch {
	case e.Changed:
		return "the server's key has changed, so someone may be in between; if your host confirms the new one, " + trust
	case e.Reason != nil:
		return fmt.Sprintf("the server's certificate cannot be trusted (%v); if your host made it, %s", e.Reason, trust)
	}
	return "the server's key is not known yet; if it is your host's, " + trust
}

// checkPinned also takes a fingerprint as FileZilla and WinSCP show it, without SHA256: or with a final =.
func checkPinned(pinned, shown string) error {
	if "SHA256:"+strings.TrimPrefix(strings.TrimRight(strings.TrimSpace(pinned), "="), "SHA256:") != shown {
		return &KeyError{Fingerprint: shown, Changed: true}
	}
	return nil
}

// checkHostKey trusts the pinned key or, without one, a key that OpenSSH has for the host.
func checkHostKey(pinned string) ssh.HostKeyCallback {
	return func(host string, peer net.Addr, key ssh.PublicKey) error {
		unknown := &KeyError{Fingerprint: ssh.FingerprintSHA256(key)}
		if pinned != "" {
			return checkPinned(pinned, unknown.Fingerprint)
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

// tlsConfig trusts a certificate with the pinned key or, without one, a certificate that is valid for the host.
func tlsConfig(host, pinned string) *tls.Config {
	return &tls.Config{
		ServerName: host,
		// Servers such as vsftpd take a data connection only if it resumes the control connection's session.
		ClientSessionCache: tls.NewLRUClientSessionCache(1),
		InsecureSkipVerify: true, // VerifyConnection does it, and can name the key that it refuses
		VerifyConnection: func(state tls.ConnectionState) error {
			leaf := state.PeerCertificates[0]
			sum := sha256.Sum256(leaf.RawSubjectPublicKeyInfo)
			shown := "SHA256:" + base64.RawStdEncoding.EncodeToString(sum[:])
			if pinned != "" {
				return checkPinned(pinned, shown)
			}
			chain := x509.NewCertPool()
			for _, cert := range state.PeerCertificates[1:] {
				chain.AddCert(cert)
			}
			if _, err := leaf.Verify(x509.VerifyOptions{DNSName: host, Intermediates: chain}); err != nil {
				return &KeyError{Fingerprint: shown, Reason: err}
			}
			return nil
		},
	}
}
