package setup

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// Apply puts lines into the server's ini and returns the path of a copy of what it was.
// Every other byte stays, and so do the encoding, the line ends and the file's owner.
func (g *Game) Apply(lines []Line) (backup string, err error) {
	edited, err := edit(g.ini.saved, lines)
	if err != nil {
		return "", fmt.Errorf("%s: %w", g.IniPath, err)
	}
	file, err := os.OpenFile(g.IniPath, os.O_WRONLY, 0)
	if err != nil {
		return "", fmt.Errorf("%w: run this as the user who owns the server", err)
	}
	defer file.Close()
	for n := 1; backup == "" || errors.Is(err, fs.ErrExist); n++ {
		backup = fmt.Sprintf("%s.fairfrag-%d.bak", g.IniPath, n)
		err = createPrivate(backup, g.ini.saved)
	}
	if err != nil {
		return "", fmt.Errorf("nothing was changed, because no copy could be kept: %w", err)
	}
	_, err = file.Write(edited)
	if err = errors.Join(err, file.Truncate(int64(len(edited))), file.Sync()); err != nil {
		return backup, fmt.Errorf("%w: put %s back in its place", err, backup)
	}
	return backup, nil
}

// edit works on the bytes, because an ini library would write the whole file anew in its own style.
// The new lines are ASCII, so only UTF-16 has to be decoded for it.
func edit(saved []byte, lines []Line) ([]byte, error) {
	form := encoding.Nop
	switch {
	case bytes.HasPrefix(saved, []byte{0xff, 0xfe}):
		form = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(saved, []byte{0xfe, 0xff}):
		form = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	source, _ := form.NewDecoder().String(string(saved)) // damage shows in the round trip
	if again, _ := form.NewEncoder().String(source); again != string(saved) {
		return nil, errors.New("its UTF-16 is damaged and cannot be written back as it is: add the lines in an editor")
	}
	for _, line := range lines {
		source = put(source, line)
	}
	return form.NewEncoder().Bytes([]byte(source))
}

var (
	anyLine = regexp.MustCompile(`[^\r\n]*(\r\n|\r|\n)|[^\r\n]+`)
	lineEnd = regexp.MustCompile(`\r\n|\r|\n`)
)

// put sets the value wherever the key stands in the section. Otherwise it adds the line: after the last of its list,
// at the end of its section, or in a new section.
func put(source string, want Line) string {
	eol := "\r\n"
	if first := lineEnd.FindString(source); first != "" {
		eol = first
	}
	lines := anyLine.FindAllString(source, -1)
	inside, sectionEnd, lastOfKey := false, -1, -1
	for i, line := range lines {
		content := strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
		if name, ok := strings.CutPrefix(content, "["); ok {
			name, _, _ = strings.Cut(name, "]")
			inside = strings.EqualFold(name, want.Section)
		}
		if !inside || content == "" {
			continue
		}
		sectionEnd = i
		if key, _, ok := strings.Cut(line, "="); ok && strings.EqualFold(strings.TrimSpace(key), want.Key) {
			if lastOfKey = i; !want.InList {
				lines[i] = key + "=" + want.Value + lineEnd.FindString(line)
			}
		}
	}

	after, added := lastOfKey, want.String()+eol
	switch {
	case lastOfKey >= 0 && !want.InList:
		return strings.Join(lines, "")
	case sectionEnd < 0:
		after, added = len(lines)-1, eol+"["+want.Section+"]"+eol+added
	case lastOfKey < 0:
		after = sectionEnd
	}
	if after >= 0 && !lineEnd.MatchString(lines[after]) {
		added = eol + added
	}
	return strings.Join(slices.Insert(lines, after+1, added), "")
}
