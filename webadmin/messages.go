package webadmin

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

const (
	// Console is the Speaker of a command's answer and of GameEnded. A player can take this name too.
	Console = "WebAdmin"
	// GameEnded is the Text of the message at the end of a match. Assault has none.
	GameEnded = "GAME HAS ENDED"

	// minLogLength is the fewest messages that a full log can have. UTServerAdminSpectator.ReceivedMsgMax sets the length, 31 by default.
	minLogLength = 9
)

// Message is a line of the console log, which has public chat and the spectators' team chat, but not that of red or blue.
type Message struct {
	// Speaker is the name before the colon, in square brackets for a spectator's team chat.
	// It is empty for notices and for what WebAdmin itself said. Anyone can take any name, so it does not identify an admin.
	Speaker string
	Text    string
}

// Messages returns the latest messages of this map, oldest first. A Cursor tells which are new.
func (c *Client) Messages(ctx context.Context) ([]Message, error) {
	page, err := c.fetch(ctx, "current_console_log", "")
	if err != nil {
		return nil, err
	}
	return ParseMessages(page)
}

// ParseMessages reads a current_console_log page in any stock skin.
func ParseMessages(page string) ([]Message, error) {
	const end = `a[name="END"]`
	doc, err := parsePage(page, end)
	if err != nil {
		return nil, err
	}
	var messages []Message
	for _, br := range doc.Find("br").Nodes {
		if br.PrevSibling == nil || br.PrevSibling.Type != html.TextNode {
			continue
		}
		line, ok := strings.CutPrefix(strings.TrimLeft(br.PrevSibling.Data, " \t\r\n"), "> ")
		if !ok {
			continue
		}
		message := Message{Text: line}
		if speaker, text, ok := strings.Cut(line, ": "); ok && !strings.Contains(speaker, " ") { // names have no spaces
			message = Message{Speaker: speaker, Text: text}
		}
		messages = append(messages, message)
	}
	return messages, nil
}

// Cursor finds the new messages in successive readings of the log, which has no IDs or timestamps.
// The zero value has seen an empty log.
type Cursor struct{ seen []Message }

// Advance returns the messages of log that the previous reading did not have.
func (c *Cursor) Advance(log []Message) []Message {
	seen := c.seen
	c.seen = log
	for dropped := range seen {
		// Only a full log drops lines, and it never shrinks. A shorter log that starts differently belongs to a new map.
		if dropped > 0 && len(log) < max(len(seen), minLogLength) {
			break
		}
		if kept := seen[dropped:]; len(kept) <= len(log) && slices.Equal(kept, log[:len(kept)]) {
			return log[len(kept):]
		}
	}
	return log
}
