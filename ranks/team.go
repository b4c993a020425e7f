package ranks

import (
	"fmt"
	"strconv"
	"strings"
)

// String gives "red", "blue", or "" for no side.
func (t Team) String() string {
	switch t {
	case Red:
		return "red"
	case Blue:
		return "blue"
	default:
		return ""
	}
}

// MarshalJSON writes "red", "blue" or null.
func (t Team) MarshalJSON() ([]byte, error) {
	if t == NoTeam {
		return []byte("null"), nil
	}
	return strconv.AppendQuote(nil, t.String()), nil
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (t *Team) UnmarshalJSON(b []byte) error {
	switch strings.ToLower(string(b)) {
	case "null":
		*t = NoTeam
	case `"red"`:
		*t = Red
	case `"blue"`:
		*t = Blue
	default:
		return fmt.Errorf(`team %.40s is not "red", "blue" or null`, b)
	}
	return nil
}
