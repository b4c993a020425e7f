package text

import (
	"bytes"
	"errors"
	"regexp"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// Edit changes a file's content and keeps its encoding. edit may add only ASCII, which is the same in UTF-8 and Latin-1,
// so only UTF-16 has to be decoded.
func Edit(saved []byte, edit func(source string) string) ([]byte, error) {
	codec := encoding.Nop
	switch {
	case bytes.HasPrefix(saved, []byte{0xff, 0xfe}):
		codec = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(saved, []byte{0xfe, 0xff}):
		codec = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	source, _ := codec.NewDecoder().String(string(saved)) // the comparison below catches invalid input
	if again, _ := codec.NewEncoder().String(source); again != string(saved) {
		return nil, errors.New("its UTF-16 is damaged and cannot be written back as it is: add the lines in an editor")
	}
	return codec.NewEncoder().Bytes([]byte(edit(source)))
}

var lineEnd = regexp.MustCompile(`\r\n|\r|\n`)

// LineEnd returns the first line end in s, or "" if it has none.
func LineEnd(s string) string { return lineEnd.FindString(s) }
