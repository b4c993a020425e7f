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

// embed is a Discord embed. Each message consists of one.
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

// escape makes Discord show text literally, with no formatting, mention, emoji or link. List markers need no escape,
// because they count only at the start of a line, where no name is put.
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

// playerName escapes a player's name. The name of a hidden player is empty.
func playerName(name string) string {
	if name == "" {
		return "*hidden*"
	}
	return escape(name)
}

// utf16Len is never less than the number of characters, so it is safe however Discord counts them.
func utf16Len(s string) int { return len(utf16.Encode([]rune(s))) }

// joinWithin joins as many whole parts as fit in limit, so that no escape is cut in two.
func joinWithin(parts []string, separator string, limit int) string {
	const more = "…"
	used := utf16Len(more)
	for i, part := range parts {
		if used += utf16Len(part) + utf16Len(separator); used > limit {
			return strings.Join(append(parts[:i:i], more), separator)
		}
	}
	return strings.Join(parts, separator)
}

func title(s string) string { return joinWithin(strings.Fields(s), " ", maxTitle) }
