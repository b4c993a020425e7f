package bridge

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
)

// escape writes "%" and each UTF-16 unit that is not printable ASCII as "%" and four hex digits.
func escape(text string) string {
	var b strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		if unit >= ' ' && unit < 0x7f && unit != '%' {
			b.WriteByte(byte(unit))
		} else {
			fmt.Fprintf(&b, "%%%04X", unit)
		}
	}
	return b.String()
}

func unescape(field string) (string, error) {
	if !strings.Contains(field, "%") {
		return field, nil
	}
	units := make([]uint16, 0, len(field))
	for i := 0; i < len(field); i++ {
		unit := uint64(field[i])
		if unit == '%' {
			digits := field[i+1 : min(i+5, len(field))]
			var err error
			if unit, err = strconv.ParseUint(digits, 16, 16); err != nil || len(digits) < 4 {
				return "", fmt.Errorf("bad escape %q", "%"+digits)
			}
			i += 4
		}
		units = append(units, uint16(unit))
	}
	return string(utf16.Decode(units)), nil
}
