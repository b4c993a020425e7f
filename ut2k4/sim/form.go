package sim

import (
	"strconv"
	"strings"
)

const (
	maxValueLength = 512
	maxLineLength  = 4096
)

// form holds a request's variables under their names in lower case.
type form map[string]string

func (f form) get(name string) string { return f[strings.ToLower(name)] }

// decode is WebRequest.DecodeFormData: each byte or escape is one Latin-1 character, "?" separates as "&" does,
// and decoding stops without a word at a value that is too long.
func (f form) decode(data string) {
	var token [2][]rune // name, value
	at, length := 0, 0
	add := func() {
		if name := strings.ToLower(string(token[0])); name != "" && f[name] == "" {
			f[name] = string(token[1])
		}
		token, at, length = [2][]rune{}, 0, 0
	}
	for i := 0; i < len(data) && length <= maxValueLength && i <= maxLineLength; i++ {
		length++
		switch c := data[i]; {
		case c == '&' || c == '?':
			add()
		case c == '=' && at == 0:
			at, length = 1, 0
		case c == '+':
			token[at] = append(token[at], ' ')
		case c == '%':
			i++
			if high, ok := hexDigit(data, i); ok {
				i++
				length++
				if low, ok := hexDigit(data, i); ok {
					token[at] = append(token[at], high<<4|low)
				}
			}
		default:
			token[at] = append(token[at], rune(c))
		}
	}
	add()
}

func hexDigit(s string, i int) (rune, bool) {
	if i >= len(s) {
		return 0, false
	}
	n, err := strconv.ParseUint(s[i:i+1], 16, 8)
	return rune(n), err == nil
}
