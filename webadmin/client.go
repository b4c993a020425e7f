// Package webadmin is a client for the WebAdmin of an Unreal Tournament 2004 server: players, console and chat.
//
// WebAdmin runs inside the game's own loop, so a Client keeps one request in flight and pauses between requests.
// It never kicks or bans. Player IDs start again on each map, so even a kick that was meant for a bot could hit a human.
package webadmin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/time/rate"
)

const (
	// MaxPageBytes limits a reply. The players page of a full server is about 20 KB.
	MaxPageBytes = 1 << 20
	// DefaultTimeout limits a request. One takes about 100 ms.
	DefaultTimeout = 3 * time.Second
	// DefaultPause is the least time from one request to the next.
	DefaultPause = 100 * time.Millisecond
)

// Errors for a request that WebAdmin answered, but not with the requested page.
var (
	ErrPassword    = errors.New("WebAdmin refused the user name or password")
	ErrDenied      = errors.New("the WebAdmin account lacks the right for this")
	ErrMapChanging = errors.New("the server is changing maps")
	ErrCutOff      = errors.New("the page was cut off")
	ErrTooLarge    = fmt.Errorf("the reply is over the limit of %d bytes", MaxPageBytes)
	ErrUnknownPage = errors.New("the reply is not the WebAdmin page that was asked for")
)

// Options say how to reach WebAdmin.
type Options struct {
	URL       string // such as http://127.0.0.1:8075/ServerAdmin
	User      string
	Password  string
	Timeout   time.Duration     // zero means DefaultTimeout
	Pause     time.Duration     // zero means DefaultPause
	Transport http.RoundTripper // nil means a direct connection, which ignores any proxy in the environment
}

// Client talks to one server. It is safe for concurrent use.
type Client struct {
	base           *url.URL
	user, password string
	http           http.Client
	inFlight       chan struct{} // a semaphore that admits one request
	limiter        *rate.Limiter
}

// New returns a client. It does not contact the server.
func New(o Options) (*Client, error) {
	base, err := url.Parse(o.URL)
	if err != nil || base.Host == "" || (base.Scheme != "http" && base.Scheme != "https") {
		return nil, errors.New("the WebAdmin address must look like http://127.0.0.1:8075/ServerAdmin")
	}
	if strings.Trim(base.Path, "/") == "" {
		base.Path = "/ServerAdmin"
	}
	base.RawQuery = ""
	if o.Transport == nil {
		o.Transport = &http.Transport{DisableKeepAlives: true, DisableCompression: true, MaxResponseHeaderBytes: 16 << 10}
	}
	// WebAdmin redirects a path that it does not know to its front page, which is no use here.
	noRedirects := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{
		base: base, user: o.User, password: o.Password,
		http:     http.Client{Transport: o.Transport, Timeout: cmp.Or(o.Timeout, DefaultTimeout), CheckRedirect: noRedirects},
		inFlight: make(chan struct{}, 1),
		limiter:  rate.NewLimiter(rate.Every(cmp.Or(o.Pause, DefaultPause)), 1),
	}, nil
}

// fetch gets a page. Form fields go in the query, because some builds of the game ignore the body of a POST.
func (c *Client) fetch(ctx context.Context, page, query string) (string, error) {
	select {
	case c.inFlight <- struct{}{}:
		defer func() { <-c.inFlight }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	if err := c.limiter.Wait(ctx); err != nil {
		return "", err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base.JoinPath(page).String(), nil)
	if err != nil {
		return "", err
	}
	request.URL.RawQuery = query
	request.SetBasicAuth(latin1(c.user), latin1(c.password))
	response, err := c.http.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusOK:
	case http.StatusUnauthorized:
		return "", ErrPassword
	default:
		return "", fmt.Errorf("%w (status %d)", ErrUnknownPage, response.StatusCode)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, MaxPageBytes+1))
	if err != nil {
		return "", fmt.Errorf("%w: %w", ErrCutOff, err)
	}
	if len(body) > MaxPageBytes {
		return "", ErrTooLarge
	}
	return charmap.ISO8859_1.NewDecoder().String(string(body))
}

// latin1 encodes text for the game, with a question mark for each character that Latin-1 lacks.
func latin1(text string) string {
	encoded := make([]byte, 0, len(text))
	for _, r := range text {
		b, ok := charmap.ISO8859_1.EncodeRune(r)
		if !ok {
			b = '?'
		}
		encoded = append(encoded, b)
	}
	return string(encoded)
}
