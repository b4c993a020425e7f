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

// maxValue is where the game silently stops decoding a form value. An escape counts as two.
const maxValue = 512

// ErrNoAnswer means that a console command put nothing in the log.
var ErrNoAnswer = errors.New("the console gave no answer")

// Say shows a line to everyone. The whole server shares a budget of under 200 characters a second,
// past which lines vanish, the players' too: keeping within it is up to the caller.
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

// Command runs one console command. It refuses text in which the game would find a second.
func (c *Client) Command(ctx context.Context, command string) error {
	if strings.ContainsFunc(command, func(r rune) bool { return r == '|' || unicode.IsControl(r) }) {
		return fmt.Errorf("%q is more than one console command", command)
	}
	return c.send(ctx, command)
}

// ChangeMap takes the server to a game class, such as "XGame.xCTFGame", and a map. The options of its command line stay,
// and so do its mutators. The console does not say whether the server has that map, so look at where it arrives.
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
	fresh := cursor.Advance(after)
	if len(fresh) == 0 && len(after) >= shortestLog && len(slices.Compact(slices.Clone(after))) == 1 {
		fresh = after // a log full of this same answer looks unchanged
	}
	for _, m := range fresh {
		if m.Speaker == Console {
			return m.Text, nil
		}
	}
	return "", ErrNoAnswer
}

func (c *Client) send(ctx context.Context, text string) error {
	value := url.QueryEscape(latin1(text))
	if len(value)-strings.Count(value, "%") > maxValue {
		return fmt.Errorf("the text is over WebAdmin's limit of %d characters", maxValue)
	}
	page, err := c.fetch(ctx, "current_console", "SendText="+value)
	if err != nil {
		return err
	}
	if strings.Contains(page, "current_console_log") { // the console's frames
		return nil
	}
	_, err = readPage(page, "frameset")
	return err
}
