package discord

import (
	"strings"
	"unicode/utf16"

	"github.com/fairfrag/fairfrag/internal/text"
)

// Discord refuses an embed past these lengths, or past 6,000 characters in all.
// No message here has both a long description and long fields.
const (
	maxTitle       = 256
	maxDescription = 4096
	maxField       = 1024
)

// The colours of an embed's edge.
const (
	grey = 0x8a8f98
	red  = 0xd9433b
	blue = 0x3b7dd9
	gold = 0xe0a526
)

// embed is the whole of one message.
type embed struct {
	Title       string  `json:"title"`
	URL         string  `json:"url,omitempty"`
	Description string  `json:"description,omitempty"`
	Colour      int     `json:"color"`
	Fields      []field `json:"fields,omitempty"`
}

type field struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Inline bool   `json:"inline"`
}

// escape makes text show as it is, with no formatting, mention, emoji or link.
// The marks of lists count only at the start of a line, where no name is put.
func escape(s string) string {
	var out strings.Builder
	for _, r := range text.Plain(s) {
		if strings.ContainsRune("\\*_~`|<>[]@#:/", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// playerName is escape for a player, who has no name while hidden.
func playerName(name string) string {
	if name == "" {
		return "*hidden*"
	}
	return escape(name)
}

// length counts as JavaScript does, which is never less than the count of characters.
func length(s string) int { return len(utf16.Encode([]rune(s))) }

// fit joins as many whole parts as fit in limit, so that no escape is cut in two.
func fit(parts []string, separator string, limit int) string {
	const more = "…"
	used := length(more)
	for i, part := range parts {
		if used += length(part) + length(separator); used > limit {
			return strings.Join(append(parts[:i:i], more), separator)
		}
	}
	return strings.Join(parts, separator)
}

func title(s string) string { return fit(strings.Fields(s), " ", maxTitle) }
