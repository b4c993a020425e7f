package mutator

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/script"
)

// message builds the lines that the mutator sends. Each method appends a tab and one field.
type message []byte

// begin starts a line, and ends the previous one.
func (m message) begin(kind string) message {
	if len(m) > 0 {
		m = append(m, '\n')
	}
	return append(m, kind...)
}

func (m message) int(n int) message { return strconv.AppendInt(append(m, '\t'), int64(n), 10) }

// text escapes what is not printable ASCII, and the per cent sign, as % and four hex digits for each UTF-16 code.
func (m message) text(s string) message {
	m = append(m, '\t')
	for _, r := range s {
		if r >= ' ' && r < 0x7f && r != '%' {
			m = append(m, byte(r))
			continue
		}
		for _, code := range utf16.AppendRune(nil, r) {
			m = fmt.Appendf(m, "%%%04X", code)
		}
	}
	return m
}

// flags writes each of the letters whose condition is true.
func (m message) flags(letters string, set ...bool) message {
	m = append(m, '\t')
	for i := range letters {
		if set[i] {
			m = append(m, letters[i])
		}
	}
	return m
}

// end ends the last line, and returns them all.
func (m message) end() string { return string(append(m, '\n')) }

// unescape undoes the escaping of message.text. Like the script, it does not check the hex digits.
func unescape(text string) string {
	var codes []uint16
	for i := 0; i < len(text); i++ {
		code := int(text[i])
		if code == '%' {
			code = 0
			for _, digit := range script.Left(text[i+1:], 4) {
				code = code*16 + strings.IndexRune("0123456789ABCDEF", digit)
			}
			i += 4
		}
		codes = append(codes, uint16(code))
	}
	return string(utf16.Decode(codes))
}

// teamNumber returns the protocol's number for a team: 0 for red, 1 for blue and -1 for none.
func teamNumber(team model.Team) int { return int(team) - 1 }

func parseTeam(field string) model.Team {
	if i := script.ParseInt(field); i == 0 || i == 1 {
		return model.Red + model.Team(i)
	}
	return model.NoTeam
}
