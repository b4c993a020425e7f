package format

import (
	"testing"
	"time"
)

func TestFormats(t *testing.T) {
	now := time.Date(2026, 6, 17, 22, 0, 0, 0, time.UTC)
	for _, c := range [][2]string{
		{Decimal(-0.01), "0.0"}, {Score(-0.01), "0"}, {Score(12.25), "12.3"}, {Score(7), "7"}, {Whole(-0.2), "0"},
		{Count(1_002_030), "1,002,030"}, {PercentOf(0, 0), "0%"}, {Clock(59.7), "1:00"}, {VisibleName(" \u200b"), "(no name)"},
		{Ago(now.Add(-23*time.Hour), now), "yesterday"},
		{Ago(now.AddDate(0, 0, -30), now), "30 days ago"},
		{Ago(now.AddDate(0, 0, 2), now), "19 Jun 2026"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
