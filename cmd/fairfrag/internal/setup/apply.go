package setup

import (
	"bytes"
	"cmp"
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
	edited, err := editText(g.ini.saved, func(source string) string {
		for _, line := range lines {
			source = put(source, line)
		}
		return source
	})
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

// editText changes a file and keeps its encoding. What edit adds must be ASCII, so only UTF-16 has to be decoded for it.
func editText(saved []byte, edit func(source string) string) ([]byte, error) {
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
	return form.NewEncoder().Bytes([]byte(edit(source)))
}

var lineEnd = regexp.MustCompile(`\r\n|\r|\n`)

func lineEndOf(source, fallback string) string { return cmp.Or(lineEnd.FindString(source), fallback) }

// put sets the value wherever the key stands in the section. Otherwise it adds the line: after the last of its list,
// at the end of its section, or in a new section.
func put(source string, want Line) string {
	eol := lineEndOf(source, "\r\n")
	var lines []string
	sectionEnd, lastOfKey := -1, -1
	for line := range iniLines(source) {
		if strings.EqualFold(line.section, want.Section) && strings.TrimSpace(line.text) != "" {
			if sectionEnd = len(lines); strings.EqualFold(line.key, want.Key) {
				if lastOfKey = len(lines); !want.InList {
					key, _, _ := strings.Cut(line.text, "=")
					line.text = key + "=" + want.Value + lineEnd.FindString(line.text)
				}
			}
		}
		lines = append(lines, line.text)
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
