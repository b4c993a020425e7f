package text_test

import (
	"strings"
	"testing"

	"github.com/fairfrag/fairfrag/internal/text"
)

func TestDecode(t *testing.T) {
	long := strings.Repeat("x", 5000)
	for saved, want := range map[string]string{
		"Ann":                                "Ann",
		"Ren\xe9":                            "René",
		"René":                               "René",
		"\xef\xbb\xbfRené":                   "René",
		"\xff\xfeR\x00e\x00n\x00\xe9\x00":    "René",
		long + "René":                        long + "René",
		long + "Ren\xe9 and Zo\xeb\r\nthere": long + "René and Zoë\r\nthere",
	} {
		if got := text.Decode([]byte(saved)); got != want {
			t.Errorf("Decode(%.20q) = %.20q, want %.20q", saved, got, want)
		}
	}
}

func TestPlain(t *testing.T) {
	if got := text.Plain("\x1bÿ\x01\tRed\x1b@@@ René\r\n"); got != "Red René" {
		t.Errorf("got %q", got)
	}
	if got := text.Plain("a\u202eb\u2066c\u200fd\u2028e\u0085f \u05d0"); got != "abcdef \u05d0" {
		t.Errorf("got %q", got)
	}
}

func TestAColourCodeIsNoByteOrderMark(t *testing.T) {
	if got := text.Plain(text.Decode([]byte("ServerName=\x1b\xff\xfe\x01Caf\xe9"))); got != "ServerName=Café" {
		t.Errorf("got %q", got)
	}
}
