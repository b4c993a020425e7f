package remote

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"

	"github.com/pkg/sftp"
	"golang.org/x/crypto/ssh"

	"github.com/fairfrag/fairfrag/ut2k4/logsource"
)

// readAhead is how many bytes are requested at once. The library splits them into concurrent requests.
const readAhead = 1 << 20

// hostKeyTypes are in OpenSSH's order, so that a server shows fairfrag the key that it shows ssh.
var hostKeyTypes = []string{
	ssh.KeyAlgoED25519, ssh.KeyAlgoECDSA256, ssh.KeyAlgoECDSA384, ssh.KeyAlgoECDSA521, ssh.KeyAlgoRSASHA512, ssh.KeyAlgoRSASHA256, ssh.KeyAlgoRSA,
}

// keyExchanges adds to the library's defaults the secure ones that it leaves out, which are all that some servers offer.
var keyExchanges = append(ssh.SupportedAlgorithms().KeyExchanges, ssh.InsecureKeyExchangeDH14SHA1)

// refusedLogin matches the errors for a wrong password or key, for which the library exports no value.
// A server that allows few tries disconnects instead of answering.
var refusedLogin = regexp.MustCompile(`(?i)unable to authenticate|disconnect.*authentication`)

type sftpSession struct {
	client *sftp.Client
	buffer *bufio.Reader
}

func loginSFTP(ctx context.Context, address Address, opts Options) (session, error) {
	methods, err := authMethods(opts)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", logsource.ErrLogin, err)
	}
	conn, err := dial(ctx, address.hostPort(), opts.Timeout)
	if err != nil {
		return nil, err
	}
	config := &ssh.ClientConfig{User: address.User, Auth: methods, HostKeyCallback: checkHostKey(opts.HostKey), HostKeyAlgorithms: hostKeyTypes}
	config.KeyExchanges = keyExchanges
	secured, channels, requests, err := ssh.NewClientConn(conn, address.hostPort(), config)
	if err != nil && refusedLogin.MatchString(err.Error()) {
		return nil, fmt.Errorf("%w: the server refused the user name, or the password or key", logsource.ErrLogin)
	} else if err != nil {
		return nil, err
	}
	client, err := sftp.NewClient(ssh.NewClient(secured, channels, requests))
	if err != nil {
		return nil, fmt.Errorf("the login works, but the server did not start SFTP (%w)", err)
	}
	return &sftpSession{client, bufio.NewReaderSize(nil, readAhead)}, nil
}

func authMethods(opts Options) ([]ssh.AuthMethod, error) {
	if opts.KeyFile == "" {
		// Some servers take a password only as the answer to a keyboard-interactive prompt.
		answer := func(_, _ string, questions []string, _ []bool) ([]string, error) {
			return slices.Repeat([]string{opts.Password}, len(questions)), nil
		}
		return []ssh.AuthMethod{ssh.Password(opts.Password), ssh.KeyboardInteractive(answer)}, nil
	}
	saved, err := os.ReadFile(opts.KeyFile)
	if err != nil {
		return nil, err
	}
	var key ssh.Signer
	if HasPassphrase(opts.KeyFile) {
		if key, err = ssh.ParsePrivateKeyWithPassphrase(saved, []byte(opts.Password)); err != nil {
			return nil, fmt.Errorf("%s needs its passphrase as the password", opts.KeyFile)
		}
	} else if key, err = ssh.ParsePrivateKey(saved); err != nil {
		return nil, fmt.Errorf("%s is not a private key in OpenSSH's form: name the file without .pub, or convert a .ppk with PuTTYgen", opts.KeyFile)
	}
	return []ssh.AuthMethod{ssh.PublicKeys(key)}, nil
}

// HasPassphrase reports whether a key file needs Options.Password.
func HasPassphrase(keyFile string) bool {
	saved, _ := os.ReadFile(keyFile) // a missing file needs none
	_, err := ssh.ParsePrivateKey(saved)
	_, locked := errors.AsType[*ssh.PassphraseMissingError](err)
	return locked
}

func (s *sftpSession) list(dir string) ([]logsource.File, error) {
	entries, err := s.client.ReadDir(dir)
	if err == nil { // ReadDir mistakes a closed connection for the end of the listing, so check that it is still open
		_, err = s.client.Stat(dir)
	}
	if err != nil {
		return nil, classifySFTP(err)
	}
	files := make([]logsource.File, len(entries))
	for i, info := range entries {
		name := info.Name()
		if info.Mode()&fs.ModeSymlink != 0 {
			if target, err := s.client.Stat(path.Join(dir, name)); err == nil {
				info = target
			}
		}
		files[i] = logsource.File{Name: name, Size: info.Size(), Modified: info.ModTime(), IsDir: info.IsDir()}
	}
	return files, nil
}

func (s *sftpSession) open(path string, offset, size int64) (io.ReadCloser, error) {
	file, err := s.client.Open(path)
	if err != nil {
		return nil, classifySFTP(err)
	}
	s.buffer.Reset(io.NewSectionReader(file, offset, size-offset))
	return sftpFile{s.buffer, file}, nil
}

type sftpFile struct {
	io.Reader
	file *sftp.File
}

// Close does not wait for the server's answer, which saves one of the three round trips that a log takes.
func (f sftpFile) Close() error {
	go f.file.Close()
	return nil
}

// classifySFTP returns a fileError for the errors with which a working server refuses one request.
func classifySFTP(err error) error {
	if _, refused := errors.AsType[*sftp.StatusError](err); refused || errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return fileError{err}
	}
	return err
}
