// Package web serves the rank pages, their JSON API, the live view and the lobby's page.
// The pages are public and read-only. They show no key, Global ID, address or chat.
package web

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/live"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

// Options configure a Site.
type Options struct {
	Store *ranks.Store
	// PublicURL is the address that visitors type, such as "https://example.org/ut".
	// Links start with its path, and link previews in chat programs need its host. It may be empty.
	PublicURL string
	Title     string           // the community's name; "fairfrag" if empty
	Log       zerolog.Logger   // the zero value logs nothing
	Now       func() time.Time // decides which week and month it is; time.Now if nil
}

// A Site is the http.Handler for all pages.
type Site struct {
	*renderer
	store *ranks.Store
	mux   *http.ServeMux
	live  *live.Hub
	csv   csvCache
}

// New returns a Site. It fails only if PublicURL is not an http or https address.
func New(o Options) (*Site, error) {
	s := &Site{store: o.Store, mux: http.NewServeMux(), renderer: &renderer{log: o.Log, now: o.Now}}
	if s.now == nil {
		s.now = time.Now
	}
	if err := s.Configure(o.Title, o.PublicURL); err != nil {
		return nil, err
	}
	files := loadAssets()
	s.parseLayout(files)
	s.live = s.newHub()
	s.addRoutes(files)
	return s, nil
}

// Configure replaces the Title and PublicURL of the Options. It is safe to call while the Site is serving.
func (s *Site) Configure(title, publicURL string) error {
	public, err := url.Parse(publicURL)
	if publicURL != "" && (err != nil || public.Host == "" || (public.Scheme != "http" && public.Scheme != "https")) {
		return fmt.Errorf("public_url %q is not a web address: write it like https://example.org/ut", publicURL)
	}
	s.settings.Store(&settings{
		title:  cmp.Or(title, "fairfrag"),
		origin: url.URL{Scheme: public.Scheme, Host: public.Host},
		base:   strings.TrimSuffix(path.Clean("/"+public.EscapedPath()), "/"),
	})
	return nil
}

// PublicHost returns the host of PublicURL. Pages from that host may open the site's WebSockets.
func (s *Site) PublicHost() string { return s.settings.Load().origin.Host }

// Server returns an HTTP server for h, which is a Site or wraps one, with timeouts and limits that suit the internet.
func Server(h http.Handler) *http.Server {
	return &http.Server{
		Handler:           h,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       20 * time.Second,
		WriteTimeout:      2 * time.Minute, // enough for the largest /ranks.csv on a slow connection
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10, // leaves room for the cookies of a forum on the same host
	}
}

// Close disconnects the live view's WebSockets, which http.Server.Shutdown does not do.
func (s *Site) Close() { s.live.Close() }

const contentSecurityPolicy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Content-Security-Policy", contentSecurityPolicy)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "same-origin")
	h.Set("Cache-Control", "no-cache")

	r = s.stripBase(r)
	switch {
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		h.Set("Allow", "GET, HEAD")
		s.sendError(w, r, &request.Error{Status: http.StatusMethodNotAllowed, Message: "These pages can only be read: use GET."})
	case !s.hasRoute(r):
		s.sendError(w, r, request.NotFound("There is nothing at this address."))
	default:
		s.mux.ServeHTTP(w, r)
	}
}

// stripBase returns r with a cleaned path, and without the path of PublicURL in front. Some proxies have removed that already,
// so it is removed only if the rest has a route. For example, with the base /clans, both /clans/sws and /clans/clans/sws show a clan.
func (s *Site) stripBase(r *http.Request) *http.Request {
	base, full := s.link(""), path.Clean("/"+r.URL.EscapedPath())
	if rest, ok := strings.CutPrefix(full+"/", base+"/"); ok && base != "" {
		if stripped := withPath(r, path.Clean("/"+rest)); s.hasRoute(stripped) || strings.HasPrefix(rest, "api/") {
			return stripped
		}
	}
	return withPath(r, full)
}

func (s *Site) hasRoute(r *http.Request) bool {
	_, pattern := s.mux.Handler(r)
	return pattern != ""
}

func withPath(r *http.Request, escaped string) *http.Request {
	changed, address := *r, *r.URL
	address.RawPath = escaped
	address.Path, _ = url.PathUnescape(escaped) // cannot fail, since it came from EscapedPath
	changed.URL = &address
	return &changed
}
