// Package docs holds the part of the manual that the site serves too.
package docs

import _ "embed" // for the pages below

// Players is the page for players, in Markdown.
//
//go:embed in-game.md
var Players string

// API describes the JSON API, in Markdown.
//
//go:embed api.md
var API string
