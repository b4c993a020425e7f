package remote

import (
	"cmp"
	"errors"
	"net"
	"net/url"
	"path"
	"strconv"
	"strings"
	"unicode"
)

// The protocols of an Address.
const (
	SFTP = "sftp"
	FTPS = "ftps"
	FTP  = "ftp"
)

// Address is a parsed URL such as sftp://user@host/ut2004/UserLogs. Printing it never shows a password.
type Address struct {
	Scheme string
	User   string
	Host   string
	Port   int    // 0 for the protocol's default
	Path   string // absolute; /~ stands for the folder that a login starts in

	password *string // behind a pointer, so that not even %#v shows it
}

// IsURL reports whether text is a URL rather than the path of a file.
func IsURL(text string) bool { return strings.Contains(text, "://") }

// Parse reads a URL. Its errors never repeat the text, which may hold a password.
func Parse(text string) (Address, error) {
	text = strings.TrimSpace(text)
	parsed, err := url.Parse(strings.ReplaceAll(text, `\`, "%5C"))
	// A password that holds / ? or # ends the host early, and its rest would be shown as the path.
	_, afterScheme, _ := strings.Cut(text, "://")
	_, afterHost, _ := strings.Cut(afterScheme, "/")
	if err != nil || strings.ContainsAny(text, "?#") || strings.Contains(afterHost, "@") || !hasValidHost(parsed) {
		return Address{}, errors.New("it must look like sftp://user@host:22/ut2004/UserLogs; give the password by itself, and write @ ? # % in a folder's name as %40 %3F %23 %25")
	}
	a := Address{Scheme: parsed.Scheme, User: parsed.User.Username(), Host: parsed.Hostname(), Path: path.Clean(cmp.Or(parsed.Path, "/~"))}
	password, set := parsed.User.Password()
	if set {
		a.password = &password
	}
	if a.Scheme == "ftpes" { // FileZilla's name
		a.Scheme = FTPS
	}
	port, err := strconv.ParseUint(cmp.Or(parsed.Port(), "0"), 10, 16)
	switch a.Port = int(port); {
	case a.Scheme != SFTP && a.Scheme != FTPS && a.Scheme != FTP:
		return Address{}, errors.New("it must start with sftp://, ftps:// or ftp://")
	case err != nil:
		return Address{}, errors.New("its port must be from 1 to 65535")
	case a.User == "" && a.Scheme == SFTP:
		return Address{}, errors.New("it needs a user name, as in sftp://user@host/ut2004/UserLogs")
	case strings.ContainsFunc(a.User+a.Path+password, unicode.IsControl):
		return Address{}, errors.New("it has a control character")
	}
	return a, nil
}

// hasValidHost refuses a colon outside an IPv6 address. url.Parse takes user:password:21, without an @, for a host and port.
func hasValidHost(u *url.URL) bool {
	return u.Hostname() != "" && (strings.HasPrefix(u.Host, "[") || !strings.Contains(u.Hostname(), ":"))
}

// Password returns the password that was written into the URL, if any.
func (a Address) Password() string {
	if a.password == nil {
		return ""
	}
	return *a.password
}

// String returns the URL without its password.
func (a Address) String() string {
	u := url.URL{Scheme: a.Scheme, Host: a.hostPort(), Path: a.Path}
	if a.Port == 0 {
		u.Host = u.Host[:strings.LastIndexByte(u.Host, ':')]
	}
	u.RawPath = strings.ReplaceAll(u.EscapedPath(), "@", "%40")
	if a.User != "" {
		u.User = url.User(a.User)
	}
	return u.String()
}

// Join returns the address of a file or folder under this one.
func (a Address) Join(name string) Address {
	a.Path = path.Join(a.Path, name)
	return a
}

// SameAccount reports whether two addresses have the same protocol, user, host and port.
func (a Address) SameAccount(b Address) bool {
	return a.Scheme == b.Scheme && a.User == b.User && a.hostPort() == b.hostPort()
}

func (a Address) hostPort() string {
	usual := 21
	if a.Scheme == SFTP {
		usual = 22
	}
	return net.JoinHostPort(a.Host, strconv.Itoa(cmp.Or(a.Port, usual)))
}

// serverPath returns Path as the server takes it: absolute, or relative to the folder that a login starts in.
func (a Address) serverPath() string {
	if rest, atHome := strings.CutPrefix(a.Path+"/", "/~/"); atHome {
		return path.Clean(rest)
	}
	return a.Path
}
