// Package webadmin is a client for the WebAdmin of an Unreal Tournament 2004 server: players, console and chat.
//
// WebAdmin runs inside the game's own loop, so a Client keeps one request in flight and pauses between requests.
// It never sends the Kick and Ban fields: player ids start again on each map, so even one meant for a bot could hit a human.
package webadmin

import (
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

// Why a request failed, where WebAdmin answered at all.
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
	Transport http.RoundTripper // nil means a direct connection, whatever proxy the environment names
}

// Client talks to one server. It is safe for concurrent use.
type Client struct {
	base           *url.URL
	user, password string
	http           http.Client
	turn           chan struct{} // held for the length of a request
	pace           *rate.Limiter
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
	if o.Timeout == 0 {
		o.Timeout = DefaultTimeout
	}
	if o.Pause == 0 {
		o.Pause = DefaultPause
	}
	if o.Transport == nil {
		o.Transport = &http.Transport{DisableKeepAlives: true, DisableCompression: true, MaxResponseHeaderBytes: 16 << 10}
	}
	// WebAdmin redirects a path that it does not know to its front page, which is no use here.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{
		base: base, user: o.User, password: o.Password,
		http: http.Client{Transport: o.Transport, Timeout: o.Timeout, CheckRedirect: stay},
		turn: make(chan struct{}, 1),
		pace: rate.NewLimiter(rate.Every(o.Pause), 1),
	}, nil
}

// fetch gets a page. The game reads a query as it would a posted form, and on some builds only the query works.
func (c *Client) fetch(ctx context.Context, page, query string) (string, error) {
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	if err := c.pace.Wait(ctx); err != nil {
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

// latin1 returns the bytes that the game reads as text, with a question mark for what it cannot.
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
