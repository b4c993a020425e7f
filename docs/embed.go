// Package docs holds the part of the manual that the site serves too.
package docs

import _ "embed" // for the page below

// Players is the page for players, in Markdown.
//
//go:embed in-game.md
var Players string
