package web

import (
	"bytes"
	"embed"
	"html/template"
	"net/http"
	"strconv"
	"sync"
)

//go:embed templates
var templateFiles embed.FS

// page is the data of a template that defines "main".
type page interface{ head() head }

// head is what the layout needs to know of a page.
type head struct {
	Title       string
	Description string // one or two sentences, shown when the link is pasted into a chat
	Section     string // the Path of the menu item to mark
	Style       string // a file under static/ to use in place of ranks.css
	Script      string // a file under static/ to load as a module, if any
}

// frame is the data of the layout.
type frame struct {
	head
	Site    string
	Origin  string // empty without a public address
	Address string // this page's path and query
	Menu    []menuItem
	Page    page
}

// handlePage serves templates/file at pattern, filled with what load returns.
func handlePage[P page](s *Site, pattern, file string, load func(*http.Request) (P, error)) {
	t := s.parse(file)
	s.mux.HandleFunc("GET "+pattern, func(w http.ResponseWriter, r *http.Request) {
		p, err := load(r)
		if err != nil {
			s.fail(w, r, err)
			return
		}
		s.render(w, r, http.StatusOK, t, p)
	})
}

func (s *Site) parseLayout() *template.Template {
	layout := template.New("layout.html").Funcs(s.templateFuncs())
	return template.Must(layout.ParseFS(templateFiles, "templates/layout.html", "templates/parts.html"))
}

func (s *Site) parse(file string) *template.Template {
	return template.Must(template.Must(s.layout.Clone()).ParseFS(templateFiles, "templates/"+file))
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// render sends nothing until the whole page is made, so that a failure is never half a page with status 200.
func (s *Site) render(w http.ResponseWriter, r *http.Request, status int, t *template.Template, p page) {
	body := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(body)
	body.Reset()
	err := t.Execute(body, frame{
		head: p.head(), Site: s.title, Origin: s.origin.String(), Address: s.link(r.URL.RequestURI()), Menu: s.menu, Page: p,
	})
	if err != nil {
		s.log.Error().Err(err).Str("path", r.URL.Path).Msg("cannot draw a page")
		http.Error(w, brokenMessage, http.StatusInternalServerError)
		return
	}
	respond(w, status, "text/html; charset=utf-8", body.Bytes())
}

func respond(w http.ResponseWriter, status int, contentType string, body []byte) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body) // fails only when the visitor has gone
}
