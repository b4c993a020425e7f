package doctor

import (
	"fmt"
	"io"
	"slices"
)

// Level is how much a Finding matters.
type Level string

// The levels.
const (
	OK      Level = "ok"
	Note    Level = "note"
	Warning Level = "warn"
	Fault   Level = "FAULT"
)

// Finding is the outcome of one check.
type Finding struct {
	Level  Level
	Area   string // such as "logs" or "WebAdmin"
	Text   string
	Advice string

	publicText string // Text for the Report
}

// Section holds the findings about fairfrag itself, or about one server.
type Section struct {
	Title    string
	Findings []Finding
}

// add records a finding. Text from outside the program must be in args, never in advice or format, so that Report can redact it.
func (s *Section) add(level Level, area, advice, format string, args ...any) {
	f := Finding{level, area, fmt.Sprintf(format, args...), advice, fmt.Sprintf(format, redact(args)...)}
	if !slices.Contains(s.Findings, f) {
		s.Findings = append(s.Findings, f)
	}
}

// Diagnosis is all that was found.
type Diagnosis []Section

// Faults counts the findings that keep something from working.
func (d Diagnosis) Faults() (n int) {
	for _, s := range d {
		for _, f := range s.Findings {
			if f.Level == Fault {
				n++
			}
		}
	}
	return n
}

// Print writes the diagnosis for the admin.
func (d Diagnosis) Print(w io.Writer) {
	for _, s := range d {
		fmt.Fprintln(w, s.Title)
		for _, f := range s.Findings {
			fmt.Fprintf(w, "  %-5s  %-8s  %s\n", f.Level, f.Area, f.Text)
			if f.Advice != "" {
				fmt.Fprintf(w, "%19sMend: %s\n", "", f.Advice)
			}
		}
		fmt.Fprintln(w)
	}
}
