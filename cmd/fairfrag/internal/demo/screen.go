package demo

import (
	"bufio"
	"context"
	"io"
	"os"
	"strings"

	"github.com/mattn/go-colorable"
	"golang.org/x/term"
)

// Screen is where the demo shows the game and takes what the user types.
type Screen struct {
	io.Writer
	colour   bool
	width    int
	readLine func() (string, error)
	restore  func()
}

const plainWidth = 100

// plainScreen writes lines without colour, and reads lines until the input ends.
func plainScreen(in io.Reader, out io.Writer) *Screen {
	lines := bufio.NewReader(in)
	readLine := func() (string, error) {
		line, err := lines.ReadString('\n')
		if line != "" {
			return line, nil
		}
		return "", err
	}
	return &Screen{Writer: out, width: plainWidth, readLine: readLine, restore: func() {}}
}

// OpenScreen uses standard input and output. On a terminal it keeps the line that is being typed below the output.
// That needs raw mode, in which Ctrl-C sends no signal, so Ctrl-C and Ctrl-D call stop instead.
func OpenScreen(stop func()) (*Screen, error) {
	in := int(os.Stdin.Fd())
	width, height, err := term.GetSize(int(os.Stdout.Fd()))
	if isTerminal := err == nil && width > 0 && term.IsTerminal(in); !isTerminal {
		return plainScreen(os.Stdin, os.Stdout), nil
	}
	editor := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{os.Stdin, colorable.NewColorableStdout()}, guestName+"> ")
	if err := editor.SetSize(width, height); err != nil {
		return nil, err
	}
	before, err := term.MakeRaw(in)
	if err != nil {
		return nil, err
	}
	readLine := func() (string, error) {
		line, err := editor.ReadLine()
		if err != nil {
			stop()
		}
		return line, err
	}
	return &Screen{
		Writer: editor, colour: os.Getenv("NO_COLOR") == "", width: min(width, 120), readLine: readLine,
		restore: func() { _ = term.Restore(in, before); _, _ = os.Stdout.WriteString("\n") },
	}, nil
}

// lines delivers what the user types. Nothing can interrupt a read of standard input, so the reader may outlive ctx.
func (s *Screen) lines(ctx context.Context) <-chan string {
	typed := make(chan string, 16)
	go func() {
		for line, err := s.readLine(); err == nil; line, err = s.readLine() {
			if line = strings.TrimSpace(line); line == "" {
				continue
			}
			select {
			case typed <- line:
			case <-ctx.Done():
				return
			}
		}
	}()
	return typed
}

// Close restores the terminal.
func (s *Screen) Close() { s.restore() }
