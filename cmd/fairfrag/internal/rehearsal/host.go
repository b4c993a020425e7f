package rehearsal

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/fairfrag/fairfrag/ut2k4/sim/filehost"
)

// passwordFile holds the pretend host's password, from which its key is derived too, so that both stay the same after a restart.
const passwordFile = "PASSWORD.txt"

// Serve offers a folder that Prepare made by sftp, ftps or ftp on loopback, and prints how to reach it.
func Serve(dir, scheme string, port int, out io.Writer) (*filehost.Server, error) {
	path, err := filepath.Abs(filepath.Join(dir, passwordFile))
	if err != nil {
		return nil, err
	}
	saved, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		saved = []byte(rand.Text() + "\n")
		err = os.WriteFile(path, saved, 0o600)
	}
	if err != nil {
		return nil, err
	}
	password := strings.TrimSpace(string(saved))
	host, err := filehost.Start(filehost.Config{Dir: dir, Scheme: scheme, Port: port, User: "ut", Password: password, KeySeed: password})
	if err != nil {
		return nil, fmt.Errorf("%w: is it running already? Or choose another --serve-port", err)
	}
	fmt.Fprintf(out, "The pretend host's password is in %s.\n", path)
	if scheme != "ftp" {
		fmt.Fprintf(out, "Its key is %s\n", host.HostKey())
	}
	fmt.Fprintf(out, "From a second terminal, in an empty folder:\n\n  fairfrag init %s\n\n", host.URL())
	return host, nil
}
