package filehost

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"io"
	"io/fs"
	"net"

	"github.com/pkg/sftp"
	"golang.org/x/crypto/ssh"
)

// sftpHandler returns the function that serves one SSH connection, with the key as its host key.
func (s *Server) sftpHandler(key ed25519.PrivateKey) (func(net.Conn), error) {
	signer, err := ssh.NewSignerFromKey(key)
	if err != nil {
		return nil, err
	}
	s.hostKey = signer.PublicKey().Marshal()
	config := &ssh.ServerConfig{PasswordCallback: func(meta ssh.ConnMetadata, password []byte) (*ssh.Permissions, error) {
		if meta.User() != s.cfg.User || string(password) != s.cfg.Password {
			return nil, errors.New("wrong password")
		}
		s.Logins.Add(1)
		return nil, nil
	}}
	config.AddHostKey(signer)
	return func(conn net.Conn) {
		_, channels, requests, err := ssh.NewServerConn(conn, config)
		if err != nil {
			return
		}
		go ssh.DiscardRequests(requests)
		for offered := range channels {
			if offered.ChannelType() != "session" {
				_ = offered.Reject(ssh.UnknownChannelType, "only SFTP is served") // the client may have gone
			} else if channel, requests, err := offered.Accept(); err == nil {
				s.sessions.Go(func() { s.serveSFTP(channel, requests) })
			}
		}
	}, nil
}

func (s *Server) serveSFTP(channel ssh.Channel, requests <-chan *ssh.Request) {
	defer channel.Close()
	for request := range requests {
		isSFTP := request.Type == "subsystem" && bytes.HasSuffix(request.Payload, []byte("sftp"))
		if request.Reply(isSFTP, nil) == nil && isSFTP {
			go ssh.DiscardRequests(requests)
			files := sftpFiles{s}
			_ = sftp.NewRequestServer(channel, sftp.Handlers{FileGet: files, FilePut: files, FileCmd: files, FileList: files}).Serve() // it ends when the client disconnects
			return
		}
	}
}

// sftpFiles answers the requests that read, and refuses the others.
type sftpFiles struct{ server *Server }

func (f sftpFiles) Fileread(r *sftp.Request) (io.ReaderAt, error) { return f.server.open(r.Filepath) }

func (f sftpFiles) Filewrite(r *sftp.Request) (io.WriterAt, error) { return nil, f.Filecmd(r) }

func (f sftpFiles) Filecmd(*sftp.Request) error {
	f.server.Refused.Add(1)
	return sftp.ErrSSHFxPermissionDenied
}

func (f sftpFiles) Filelist(r *sftp.Request) (sftp.ListerAt, error) {
	if r.Method == "List" {
		entries, err := f.server.list(r.Filepath)
		return listing(entries), err
	}
	info, err := f.server.root.Stat(underRoot(r.Filepath))
	return listing{info}, err
}

type listing []fs.FileInfo

func (l listing) ListAt(into []fs.FileInfo, offset int64) (int, error) {
	if offset >= int64(len(l)) {
		return 0, io.EOF
	}
	return copy(into, l[offset:]), nil
}
