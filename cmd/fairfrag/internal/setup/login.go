package setup

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/term"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ut2k4/logsource/remote"
)

// OpenRemote is Open for a URL, and returns the login that worked. What the given login lacks comes from the URL,
// from a configured server on the same account, or from the admin. The connection lasts until ctx is done.
func OpenRemote(ctx context.Context, location string, login remote.Options, servers []config.Server, prompt *Prompt) (*Game, remote.Options, error) {
	address, err := remote.Parse(location)
	if err != nil {
		return nil, login, fmt.Errorf("the address cannot be used: %w", err)
	}
	if login, err = completeLogin(ctx, address, login, servers, prompt); err != nil {
		return nil, login, err
	}
	address, iniName := splitIni(address)
	open := func() (*Game, error) {
		source := remote.New(address, login)
		context.AfterFunc(ctx, func() { source.Close() })
		return OpenIn(source, iniName)
	}
	game, err := open()
	if key, untrusted := errors.AsType[*remote.KeyError](err); untrusted {
		if err := confirmKey(ctx, address.Host, key, prompt); err != nil {
			return nil, login, err
		}
		login.HostKey = key.Fingerprint
		game, err = open()
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w: for a folder in your home folder, start the path with /~/; the address without a path lists the folders", err)
	}
	return game, login, err
}

// confirmKey asks the admin whether to trust a host that is not known. A key that has changed is always refused.
func confirmKey(ctx context.Context, host string, key *remote.KeyError, prompt *Prompt) error {
	if key.Changed {
		return fmt.Errorf("%s shows another key than expected, so someone may be intercepting the connection; if your host confirms it, use --host-key %s", host, key.Fingerprint)
	}
	question := fmt.Sprintf("%s is not a known host. Its key is %s\nIs that the key that your host gives?", host, key.Fingerprint)
	if key.Certificate != "" {
		question = fmt.Sprintf("The certificate of %s cannot be verified: %v\nIts SHA-256 fingerprint is %s\nIs that the one that your host gives, or your FTP program shows?",
			host, text.Plain(fmt.Sprint(key.Reason)), key.Certificate)
	}
	if answer, _ := prompt.ask(ctx, question+" Type yes to trust it: ", false); !strings.EqualFold(answer, "yes") && !strings.EqualFold(answer, "y") {
		return fmt.Errorf("the key was not trusted, and no password was sent; to trust it without being asked, use --host-key %s", key.Fingerprint)
	}
	return nil
}

func completeLogin(ctx context.Context, address remote.Address, login remote.Options, servers []config.Server, prompt *Prompt) (_ remote.Options, err error) {
	login.Password = address.Password()
	if login.KeyFile != "" {
		if address.Scheme != remote.SFTP {
			return login, errors.New("a key file works only with sftp://")
		} else if login.KeyFile, err = filepath.Abs(login.KeyFile); err != nil {
			return login, err
		}
	}
	for _, s := range servers {
		if other, err := remote.Parse(s.LogURL); err == nil && other.SameAccount(address) {
			if s, err = s.WithSecrets(); err != nil {
				return login, err
			}
			login.HostKey = cmp.Or(login.HostKey, s.LogHostKey)
			if login.Password == "" && login.KeyFile == "" {
				login.Password, login.KeyFile = cmp.Or(s.LogPassword, other.Password()), s.LogKeyFile
			}
		}
	}
	question := fmt.Sprintf("Password of %s on %s: ", address.User, address.Host)
	if login.KeyFile != "" {
		question = "Passphrase of the key: "
	}
	if login.Password == "" && address.User != "" && (login.KeyFile == "" || remote.HasPassphrase(login.KeyFile)) {
		if login.Password, err = prompt.ask(ctx, question, true); err != nil {
			return login, errors.New("no password was given: type it when asked, or send it to standard input")
		}
	}
	return login, nil
}

// Prompt asks the admin, or reads the answers line by line from a file or pipe.
type Prompt struct {
	in    io.Reader
	lines *bufio.Scanner
	out   io.Writer
}

// NewPrompt returns a Prompt that reads in, and writes its questions to out.
func NewPrompt(in io.Reader, out io.Writer) *Prompt { return &Prompt{in, bufio.NewScanner(in), out} }

func (p *Prompt) ask(ctx context.Context, question string, secret bool) (string, error) {
	fmt.Fprint(p.out, question)
	defer fmt.Fprintln(p.out)
	read := func() (string, error) {
		if !p.lines.Scan() {
			return "", io.ErrUnexpectedEOF
		}
		return strings.TrimPrefix(p.lines.Text(), "\ufeff"), nil
	}
	if file, ok := p.in.(*os.File); ok && secret {
		if state, err := term.GetState(int(file.Fd())); err == nil {
			defer term.Restore(int(file.Fd()), state) //nolint:errcheck // turns the echo back on after Ctrl-C; a failure cannot be handled
			read = func() (string, error) {
				typed, err := term.ReadPassword(int(file.Fd()))
				return string(typed), err
			}
		}
	}
	var answer string
	done := make(chan error, 1)
	go func() {
		var err error
		answer, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return answer, err
	case <-ctx.Done(): // Ctrl-C
		return "", ctx.Err()
	}
}
