package uweb

import (
	"strconv"
	"strings"
)

const (
	maxValueLength = 512
	maxLineLength  = 4096
	maxBodyLength  = maxLineLength + 3 // all that decode can read, as it finishes an escape
)

// form holds a request's variables under their names in lower case.
type form map[string]string

func (f form) get(name string) string { return f[strings.ToLower(name)] }

// decode is WebRequest.DecodeFormData. Each byte or escape is one Latin-1 character, "?" separates fields as "&" does,
// and decoding silently stops at a value that is too long.
func (f form) decode(data string) {
	var token [2][]rune  // name, value
	part, length := 0, 0 // the index into token, and how much of that part has been read
	add := func() {
		if name := strings.ToLower(string(token[0])); name != "" && f[name] == "" {
			f[name] = string(token[1])
		}
		token, part, length = [2][]rune{}, 0, 0
	}
	for i := 0; i < len(data) && length <= maxValueLength && i <= maxLineLength; i++ {
		length++
		switch c := data[i]; {
		case c == '&' || c == '?':
			add()
		case c == '=' && part == 0:
			part, length = 1, 0
		case c == '+':
			token[part] = append(token[part], ' ')
		case c == '%':
			i++
			if high, ok := hexDigit(data, i); ok {
				i++
				length++
				if low, ok := hexDigit(data, i); ok {
					token[part] = append(token[part], high<<4|low)
				}
			}
		default:
			token[part] = append(token[part], rune(c))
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
