package webadmin

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"
)

// maxValueLength is the length at which the game silently stops decoding a form value. A %XX escape counts as two characters.
const maxValueLength = 512

// ErrNoAnswer means that a console command put nothing in the log.
var ErrNoAnswer = errors.New("the console gave no answer")

// Say shows a line to everyone. The game drops chat, including the players', once the whole server
// has said 200 characters in a second. The caller must stay within that budget.
func (c *Client) Say(ctx context.Context, text string) error {
	text = strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return -1
		}
		return r
	}, text))
	if text == "" {
		return nil // an empty message would cut the console log short at that line
	}
	return c.send(ctx, "say "+text)
}

// Command runs one console command. It refuses text that the game would split into several.
func (c *Client) Command(ctx context.Context, command string) error {
	if strings.ContainsFunc(command, func(r rune) bool { return r == '|' || unicode.IsControl(r) }) {
		return fmt.Errorf("%q is more than one console command", command)
	}
	return c.send(ctx, command)
}

// ChangeMap switches the server to a game class, such as "XGame.xCTFGame", and a map. The server keeps its mutators and
// the options of its command line. The console reports no error for a missing map, so check afterwards which map has loaded.
func (c *Client) ChangeMap(ctx context.Context, gameClass, mapName string) error {
	for _, name := range []string{gameClass, mapName} {
		if name == "" || strings.ContainsAny(name, ` ?#%:/\"`) {
			return fmt.Errorf("%q is not the name of a map or a game class", name)
		}
	}
	return c.Command(ctx, "servertravel "+mapName+"?Game="+gameClass)
}

// Ask runs a console command, such as get, and returns its answer.
func (c *Client) Ask(ctx context.Context, command string) (string, error) {
	var cursor Cursor
	before, err := c.Messages(ctx)
	if err != nil {
		return "", err
	}
	cursor.Advance(before)
	if err := c.Command(ctx, command); err != nil {
		return "", err
	}
	after, err := c.Messages(ctx)
	if err != nil {
		return "", err
	}
	added := cursor.Advance(after)
	if len(added) == 0 && len(after) >= minLogLength && len(slices.Compact(slices.Clone(after))) == 1 {
		added = after // the log is full of this same answer, so one more did not change it
	}
	for _, m := range added {
		if m.Speaker == Console {
			return m.Text, nil
		}
	}
	return "", ErrNoAnswer
}

func (c *Client) send(ctx context.Context, text string) error {
	value := url.QueryEscape(latin1(text))
	if len(value)-strings.Count(value, "%") > maxValueLength {
		return fmt.Errorf("the text is over WebAdmin's limit of %d characters", maxValueLength)
	}
	page, err := c.fetch(ctx, "current_console", "SendText="+value)
	if err != nil {
		return err
	}
	if strings.Contains(page, "current_console_log") { // the console's frameset, which has no text to check
		return nil
	}
	_, err = parsePage(page, "frameset")
	return err
}
