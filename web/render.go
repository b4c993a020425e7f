package web

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"html/template"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"github.com/fairfrag/fairfrag/web/internal/pages"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

//go:embed templates
var templateFiles embed.FS

// internalErrorMessage is shown in place of an unexpected error, whose own text may name files or players.
const internalErrorMessage = "Something went wrong on our side. The cause is in fairfrag's log."

// A renderer writes responses: pages inside the layout, JSON, and errors in either form.
type renderer struct {
	settings atomic.Pointer[settings]
	log      zerolog.Logger
	now      func() time.Time
	menu     []menuItem

	layout    *template.Template // never executed, so that pages can clone it
	errorPage *template.Template
}

// settings are the options that can change while the site runs.
type settings struct {
	title  string
	origin url.URL // scheme and host of PublicURL
	base   string  // escaped path of PublicURL, without a slash at the end
}

// A menuItem is a link at the top of every page.
type menuItem struct{ Label, Path string }

// layoutData is the data of layout.html.
type layoutData struct {
	pages.Head
	Site    string
	Origin  string // empty without a public address
	Address string // this page's path and query
	// NoIndex keeps search engines out of filtered lists and pairs of players, which have far too many addresses to crawl.
	NoIndex bool
	Menu    []menuItem
	Page    pages.Page
}

// link turns the path of a route into the one that visitors use, by putting the path of PublicURL in front.
func (v *renderer) link(path string) string { return v.settings.Load().base + path }

func (v *renderer) parseLayout(files assets) {
	v.layout = template.Must(template.New("layout.html").Funcs(v.templateFuncs(files)).ParseFS(templateFiles, "templates/layout.html", "templates/parts/*.html"))
	v.errorPage = v.parse("error.html")
}

// parse returns the layout, with templates/file as its content.
func (v *renderer) parse(file string) *template.Template {
	return template.Must(template.Must(v.layout.Clone()).ParseFS(templateFiles, "templates/"+file))
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// newBuffer returns an empty buffer, which the caller should put back in buffers.
func newBuffer() *bytes.Buffer {
	b := buffers.Get().(*bytes.Buffer)
	b.Reset()
	return b
}

// sendPage renders the whole page before it sends any of it, so that a failure cannot leave half a page with status 200.
func (v *renderer) sendPage(w http.ResponseWriter, r *http.Request, status int, t *template.Template, p pages.Page) {
	body := newBuffer()
	defer buffers.Put(body)
	site := v.settings.Load()
	err := t.Execute(body, layoutData{
		Head: p.Head(), Site: site.title, Origin: site.origin.String(), Address: v.link(r.URL.RequestURI()), Menu: v.menu, Page: p,
		NoIndex: r.URL.RawQuery != "" || strings.Contains(r.Pattern, "/versus"),
	})
	if err != nil {
		v.log.Error().Err(err).Str("path", r.URL.Path).Msg("cannot render a page")
		http.Error(w, internalErrorMessage, http.StatusInternalServerError)
		return
	}
	respond(w, status, "text/html; charset=utf-8", body.Bytes())
}

func (v *renderer) sendJSON(w http.ResponseWriter, r *http.Request, status int, value any) {
	body := newBuffer()
	defer buffers.Put(body)
	if err := json.NewEncoder(body).Encode(value); err != nil {
		v.sendError(w, r, err)
		return
	}
	w.Header().Set("Access-Control-Allow-Origin", "*") // the data is public, and a clan's own site may show it
	respond(w, status, "application/json", body.Bytes())
}

type errorPage struct{ *request.Error }

func (p errorPage) Head() pages.Head {
	return pages.Head{Title: http.StatusText(p.Status), Description: p.Message}
}

// sendError responds with err: as JSON under /api, and as a page elsewhere. Only a request.Error is shown to the visitor; any other is logged.
func (v *renderer) sendError(w http.ResponseWriter, r *http.Request, err error) {
	public, ok := errors.AsType[*request.Error](err)
	if !ok {
		v.log.Error().Err(err).Str("path", r.URL.Path).Msg("cannot answer a request")
		public = &request.Error{Status: http.StatusInternalServerError, Message: internalErrorMessage}
	}
	if strings.HasPrefix(r.URL.Path, "/api/") {
		v.sendJSON(w, r, public.Status, public)
		return
	}
	v.sendPage(w, r, public.Status, v.errorPage, errorPage{public})
}

func respond(w http.ResponseWriter, status int, contentType string, body []byte) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body) // fails only when the visitor has gone
}
