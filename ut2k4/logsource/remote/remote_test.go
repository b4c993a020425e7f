package remote_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fairfrag/fairfrag/ut2k4/logsource"
	"github.com/fairfrag/fairfrag/ut2k4/logsource/remote"
	"github.com/fairfrag/fairfrag/ut2k4/sim/filehost"
)

const password = "hunter2"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"sftp://ut@host/srv/ut2004/UserLogs/":  "sftp://ut@host/srv/ut2004/UserLogs",
		" SFTP://ut:hunter2@host:2222 ":        "sftp://ut@host:2222/~",
		"ftpes://me@example.org@host/My Games": "ftps://me%40example.org@host/My%20Games",
		"ftp://me:hunter2@x@[::1]/a%40b":       "ftp://me@[::1]/a%40b",
		"ftp://host/logs":                      "ftp://host/logs",
		"ftp://me:hunter2/x@host/logs":         "must look like",
		"ftp://me:12/hunter2@host/logs":        "must look like",
		"ftp://me:12#hunter2@host/logs":        "must look like",
		"ftp://me:hunter2%@host/logs":          "must look like",
		"me:hunter2@host/logs":                 "must look like",
		"http://me:hunter2@host/logs":          "must start with",
		"sftp://host/logs":                     "needs a user name",
		"ftp://me:hunter2@host:70000/":         "port",
		"ftp://me@host/a%0D%0ADELE%20b":        "control character",
	} {
		address, err := remote.Parse(text)
		if got := address.String(); err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %s, %v", text, got, err)
		}
		if shown := fmt.Sprintf("%v %+v %#v %v", address, address, address, err); strings.Contains(shown, password) {
			t.Errorf("%s: shown as %s", text, shown)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("sftp://ut:pw@host:22/a b/../c")
	f.Add("ftps://[::1]/~/x%40")
	f.Add("ftp://ut:password:21/logs")
	f.Fuzz(func(t *testing.T, text string) {
		address, err := remote.Parse(text)
		if err != nil {
			return
		}
		if again, err := remote.Parse(address.String()); err != nil || again.String() != address.String() || again.Password() != "" || again.Path != address.Path {
			t.Errorf("%q is printed as %q, which is read as %q, %v", text, address, again, err)
		}
	})
}

func serve(t *testing.T, scheme string) *filehost.Server {
	t.Setenv("HOME", t.TempDir())
	dir := t.TempDir()
	if err := errors.Join(os.Mkdir(filepath.Join(dir, "My Logs"), 0o700), os.WriteFile(filepath.Join(dir, "My Logs", "a.log"), []byte("0123456789"), 0o600)); err != nil {
		t.Fatal(err)
	}
	host := must(filehost.Start(filehost.Config{Dir: dir, Scheme: scheme, User: "ut", Password: password}))
	t.Cleanup(func() { host.Close() })
	return host
}

func open(t *testing.T, url string, opts remote.Options) *remote.Folder {
	folder := remote.New(must(remote.Parse(url)), opts)
	t.Cleanup(func() { folder.Close() })
	return folder
}

func TestAMissingFileCostsNoConnection(t *testing.T) {
	for _, scheme := range []string{remote.SFTP, remote.FTPS, remote.FTP} {
		host := serve(t, scheme)
		folder := open(t, host.URL()+"~", remote.Options{Password: password, HostKey: host.HostKey()})
		_, noFolder := folder.List("nowhere", logsource.All)
		_, noFile := folder.Open(logsource.File{Name: "nothing", Size: 1}, 0)
		for _, err := range []error{noFolder, noFile} {
			if err == nil || errors.Is(err, logsource.ErrConnection) {
				t.Errorf("%s: got %v", scheme, err)
			}
		}
		content := must(folder.Open(must(folder.List("My Logs", logsource.All))[0], 4))
		if got := string(must(io.ReadAll(content))); got != "456789" || content.Close() != nil || host.Logins.Load() != 1 {
			t.Errorf("%s: read %q after %d logins", scheme, got, host.Logins.Load())
		}
	}
}

func TestOnlyATrustedHostGetsThePassword(t *testing.T) {
	for _, scheme := range []string{remote.SFTP, remote.FTPS} {
		host := serve(t, scheme)
		for pinned, changed := range map[string]bool{"": false, "SHA256:another": true} {
			_, err := open(t, host.URL(), remote.Options{Password: password, HostKey: pinned}).List("", logsource.All)
			key, refused := errors.AsType[*remote.KeyError](err)
			if !refused || key.Changed != changed || key.Fingerprint != host.HostKey() || !errors.Is(err, logsource.ErrLogin) || host.Logins.Load() > 0 {
				t.Errorf("%s with the key %q: %v", scheme, pinned, err)
			} else if !strings.Contains(err.Error(), key.Certificate) {
				t.Errorf("the admin has nothing to compare with the host's fingerprint: %v", err)
			}
		}
	}
}
