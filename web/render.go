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

// brokenMessage is all that a visitor learns of a failure, whose text may name files or players.
const brokenMessage = "Something went wrong on our side. The cause is in fairfrag's log."

var errBusy = &request.Error{Status: http.StatusServiceUnavailable, Message: "Too many people are connected. Try again in a moment."}

// renderer writes answers: pages inside the layout, JSON, and errors as either.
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

// menuItem is a link at the top of every page.
type menuItem struct{ Label, Path string }

// frame is the data of the layout.
type frame struct {
	pages.Head
	Site    string
	Origin  string // empty without a public address
	Address string // this page's path and query
	// Endless is set for filtered lists and pairs of players. There is no end of them, so search engines should keep out.
	Endless bool
	Menu    []menuItem
	Page    pages.Page
}

// link turns a path as the routes know it into one for visitors.
func (v *renderer) link(path string) string { return v.settings.Load().base + path }

func (v *renderer) parseLayout(files assets) {
	v.layout = template.Must(template.New("layout.html").Funcs(v.templateFuncs(files)).ParseFS(templateFiles, "templates/layout.html", "templates/parts/*.html"))
	v.errorPage = v.parse("error.html")
}

func (v *renderer) parse(file string) *template.Template {
	return template.Must(template.Must(v.layout.Clone()).ParseFS(templateFiles, "templates/"+file))
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// sendPage sends nothing until the whole page is made, so that a failure is never half a page with status 200.
func (v *renderer) sendPage(w http.ResponseWriter, r *http.Request, status int, t *template.Template, p pages.Page) {
	body := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(body)
	body.Reset()
	site := v.settings.Load()
	err := t.Execute(body, frame{
		Head: p.Head(), Site: site.title, Origin: site.origin.String(), Address: v.link(r.URL.RequestURI()), Menu: v.menu, Page: p,
		Endless: r.URL.RawQuery != "" || strings.Contains(r.Pattern, "/versus"),
	})
	if err != nil {
		v.log.Error().Err(err).Str("path", r.URL.Path).Msg("cannot draw a page")
		http.Error(w, brokenMessage, http.StatusInternalServerError)
		return
	}
	respond(w, status, "text/html; charset=utf-8", body.Bytes())
}

func (v *renderer) sendJSON(w http.ResponseWriter, r *http.Request, status int, value any) {
	body, err := json.Marshal(value)
	if err != nil {
		v.fail(w, r, err)
		return
	}
	w.Header().Set("Access-Control-Allow-Origin", "*") // public data, for a clan's own site to show
	respond(w, status, "application/json", append(body, '\n'))
}

type errorPage struct{ *request.Error }

func (p errorPage) Head() pages.Head {
	return pages.Head{Title: http.StatusText(p.Status), Description: p.Message}
}

// fail answers with err: as JSON under /api, and as a page elsewhere.
func (v *renderer) fail(w http.ResponseWriter, r *http.Request, err error) {
	answer, ok := errors.AsType[*request.Error](err)
	if !ok {
		v.log.Error().Err(err).Str("path", r.URL.Path).Msg("cannot answer a request")
		answer = &request.Error{Status: http.StatusInternalServerError, Message: brokenMessage}
	}
	if strings.HasPrefix(r.URL.Path, "/api/") {
		v.sendJSON(w, r, answer.Status, answer)
		return
	}
	v.sendPage(w, r, answer.Status, v.errorPage, errorPage{answer})
}

func respond(w http.ResponseWriter, status int, contentType string, body []byte) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body) // fails only when the visitor has gone
}
