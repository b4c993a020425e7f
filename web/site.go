// Package web serves the rank pages, their JSON API, the live view and the lobby's sockets.
// The pages are public and read-only, and are built from nothing that is private.
package web

import (
	"cmp"
	"fmt"
	"html/template"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/fairfrag/fairfrag/ranks"
)

// Options configure a Site.
type Options struct {
	Store *ranks.Store
	// PublicURL is the address that visitors type, such as "https://example.org/ut".
	// Links are made under its path, and previews need its host. It may be empty.
	PublicURL string
	Title     string           // the community's name; "fairfrag" if empty
	Log       zerolog.Logger   // the zero value logs nothing
	Now       func() time.Time // says which week and month it is; time.Now if nil
}

// Site is the http.Handler of all pages.
type Site struct {
	store  *ranks.Store
	title  string
	origin url.URL // scheme and host of PublicURL
	base   string  // escaped path of PublicURL, without a slash at the end
	log    zerolog.Logger
	now    func() time.Time

	mux    *http.ServeMux
	menu   []menuItem
	assets assets
	layout *template.Template // never executed, so that pages can clone it
	sorry  *template.Template
	pools  []*socketPool
	live   *live
	sheets sheets
}

// New returns a Site. It fails only on a PublicURL that is not an http or https address.
func New(o Options) (*Site, error) {
	public, err := url.Parse(o.PublicURL)
	if o.PublicURL != "" && (err != nil || public.Host == "" || (public.Scheme != "http" && public.Scheme != "https")) {
		return nil, fmt.Errorf("public_url %q is not a web address: write it like https://example.org/ut", o.PublicURL)
	}
	s := &Site{
		store:  o.Store,
		title:  cmp.Or(o.Title, "fairfrag"),
		origin: url.URL{Scheme: public.Scheme, Host: public.Host},
		base:   strings.TrimSuffix(path.Clean("/"+public.EscapedPath()), "/"),
		log:    o.Log,
		now:    o.Now,
		mux:    http.NewServeMux(),
		assets: loadAssets(),
	}
	if s.now == nil {
		s.now = time.Now
	}
	s.layout = s.parseLayout()
	s.sorry = s.parse("sorry.html")
	s.live = newLive(s)
	s.routes()
	return s, nil
}

// Server returns an HTTP server for h, which is a Site or wraps one, with limits fit for the open internet.
func Server(h http.Handler) *http.Server {
	return &http.Server{
		Handler:           h,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       20 * time.Second,
		WriteTimeout:      2 * time.Minute, // the largest /ranks.csv on a slow line
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10, // leaves room for the cookies of a forum on the same host
	}
}

// Close disconnects every WebSocket, which http.Server's Shutdown leaves alone.
func (s *Site) Close() {
	for _, pool := range s.pools {
		pool.close()
	}
}

const contentPolicy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Content-Security-Policy", contentPolicy)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "same-origin")
	h.Set("Cache-Control", "no-cache")

	r = s.local(r)
	switch {
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		h.Set("Allow", "GET, HEAD")
		s.fail(w, r, &refusal{http.StatusMethodNotAllowed, "These pages can only be read: use GET."})
	case !s.serves(r):
		s.fail(w, r, notFound("There is nothing at this address."))
	default:
		s.mux.ServeHTTP(w, r)
	}
}

// local returns r as the routes know it. Some proxies strip the public sub-path and some pass it on,
// so it goes only where that leads to a page: under /clans, /clans/sws is a clan either way.
func (s *Site) local(r *http.Request) *http.Request {
	full := path.Clean("/" + r.URL.EscapedPath())
	if rest, ok := strings.CutPrefix(full+"/", s.base+"/"); ok && s.base != "" {
		if stripped := withPath(r, path.Clean("/"+rest)); s.serves(stripped) || strings.HasPrefix(rest, "api/") {
			return stripped
		}
	}
	return withPath(r, full)
}

func (s *Site) serves(r *http.Request) bool {
	_, pattern := s.mux.Handler(r)
	return pattern != ""
}

func withPath(r *http.Request, escaped string) *http.Request {
	request, address := *r, *r.URL
	address.RawPath = escaped
	address.Path, _ = url.PathUnescape(escaped) // it came from EscapedPath
	request.URL = &address
	return &request
}

// link turns a path as the routes know it into one for visitors.
func (s *Site) link(path string) string { return s.base + path }
