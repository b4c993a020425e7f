package model_test

import (
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/fairfrag/fairfrag/ranks/model"
)

// FuzzParseSpan checks that a period is never empty, and that its own name gives the same period at any later time.
func FuzzParseSpan(f *testing.F) {
	zone, err := time.LoadLocation("America/Santiago") // where the clocks skip a midnight
	if err != nil {
		f.Fatal(err)
	}
	now := time.Date(2027, 1, 2, 0, 30, 0, 0, zone)
	seasons := []model.Season{{Name: "Spring Cup", From: now.AddDate(0, -9, 0)}}
	for _, name := range []string{"", "week", "season", "2026", "2026-12", "2026-w1", "2026-09-06", "spring cup"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		span, err := model.ParseSpan(name, now, seasons)
		if err != nil {
			return
		}
		if again, err := model.ParseSpan(span.Name, now.AddDate(1, 0, 0), seasons); err != nil || again != span || !span.Contains(span.From) {
			t.Errorf("%q is %+v, whose name gives %+v and error %v", name, span, again, err)
		}
	})
}
