package remote_test

import (
	"crypto/ed25519"
	"errors"
	"net"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"github.com/fairfrag/fairfrag/ut2k4/logsource"
	"github.com/fairfrag/fairfrag/ut2k4/logsource/remote"
)

// The servers here offer no SFTP, so a login that works ends in an error that says so.
func TestSSHLogins(t *testing.T) {
	const works, refused = "the login works", "refused the user name"
	key := must(ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))))
	refuse := func(ssh.ConnMetadata, []byte) (*ssh.Permissions, error) { return nil, errors.New("wrong") }
	prompt := func(_ ssh.ConnMetadata, ask ssh.KeyboardInteractiveChallenge) (*ssh.Permissions, error) {
		if answers, err := ask("", "", []string{"Password: "}, []bool{false}); err != nil || answers[0] != password {
			return nil, errors.New("wrong")
		}
		return &ssh.Permissions{}, nil
	}
	for name, c := range map[string]struct {
		server ssh.ServerConfig
		want   string
	}{
		"keyboard-interactive": {ssh.ServerConfig{KeyboardInteractiveCallback: prompt}, works},
		"group exchange only":  {ssh.ServerConfig{NoClientAuth: true, Config: ssh.Config{KeyExchanges: []string{ssh.KeyExchangeDHGEXSHA256}}}, works},
		"wrong password":       {ssh.ServerConfig{PasswordCallback: refuse}, refused},
		"one try only":         {ssh.ServerConfig{PasswordCallback: refuse, KeyboardInteractiveCallback: prompt, MaxAuthTries: 1}, refused},
	} {
		c.server.AddHostKey(key)
		address := listen(t, func(conn net.Conn) {
			if _, channels, _, err := ssh.NewServerConn(conn, &c.server); err == nil {
				for channel := range channels {
					_ = channel.Reject(ssh.Prohibited, "no")
				}
			}
		})
		_, err := open(t, "sftp://ut@"+address.String(), remote.Options{Password: password, HostKey: ssh.FingerprintSHA256(key.PublicKey())}).List("", logsource.All)
		if err == nil || !strings.Contains(err.Error(), c.want) || errors.Is(err, logsource.ErrLogin) != (c.want == refused) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
