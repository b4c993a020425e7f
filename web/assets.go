package web

import (
	"bytes"
	"embed"
	"fmt"
	"hash/crc32"
	"net/http"
	"path"
	"time"
)

//go:embed static
var staticFiles embed.FS

// assetTypes are spelled out because mime.TypeByExtension asks the Windows registry, which is often wrong about scripts.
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
	version string // changes with the content, so that a link that carries it can be cached for good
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

func (s *Site) assetLink(name string) (string, error) {
	file, ok := s.assets[name]
	if !ok {
		return "", fmt.Errorf("no file static/%s", name)
	}
	return s.link("/static/" + name + "?v=" + file.version), nil
}

func (s *Site) serveAsset(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	file, ok := s.assets[name]
	if !ok {
		s.fail(w, r, notFound("There is no such file."))
		return
	}
	caching := "public, max-age=3600"
	if r.URL.Query().Get("v") == file.version {
		caching = "public, max-age=31536000, immutable"
	}
	w.Header().Set("Cache-Control", caching)
	w.Header().Set("Content-Type", assetTypes[path.Ext(name)])
	w.Header().Set("ETag", `"`+file.version+`"`)
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(file.content))
}
