package uweb

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestFormDecoding(t *testing.T) {
	got := form{}
	got.decode("a=1?B=x%3Dy=z%zz&long=" + strings.Repeat("%41", 300) + "&after=1")
	if diff := cmp.Diff(form{"a": "1", "b": "x=y=zz", "long": strings.Repeat("A", 257)}, got); diff != "" {
		t.Error(diff)
	}
}
