package web

import (
	"bytes"
	"embed"
	"fmt"
	"hash/crc32"
	"net/http"
	"path"
	"time"

	"github.com/fairfrag/fairfrag/web/internal/request"
)

//go:embed static
var staticFiles embed.FS

// assetTypes are listed here because on Windows mime.TypeByExtension reads the registry, which often has the wrong type for .js.
var assetTypes = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".png": "image/png",
	".svg": "image/svg+xml",
}

// assets are the files under static/, by name.
type assets map[string]asset

type asset struct {
	content []byte
	version string // a checksum of the content, so that an address with it can be cached forever
}

func loadAssets() assets {
	all := assets{}
	entries, _ := staticFiles.ReadDir("static") // embedded, so neither read can fail
	for _, entry := range entries {
		content, _ := staticFiles.ReadFile("static/" + entry.Name())
		all[entry.Name()] = asset{content, fmt.Sprintf("%08x", crc32.ChecksumIEEE(content))}
	}
	return all
}

// path returns the path of a file, with its version as a parameter.
func (a assets) path(name string) (string, error) {
	file, ok := a[name]
	if !ok {
		return "", fmt.Errorf("no file static/%s", name)
	}
	return "/static/" + name + "?v=" + file.version, nil
}

func (a assets) serve(w http.ResponseWriter, r *http.Request) error {
	name := r.PathValue("name")
	file, ok := a[name]
	if !ok {
		return request.NotFound("There is no such file.")
	}
	// A module that a script imports has no version in its address, so the browser must ask each time.
	if r.URL.Query().Get("v") == file.version {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	w.Header().Set("Content-Type", assetTypes[path.Ext(name)])
	w.Header().Set("ETag", `"`+file.version+`"`)
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(file.content))
	return nil
}
