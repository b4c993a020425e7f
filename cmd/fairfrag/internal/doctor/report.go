package doctor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/internal/atomicfile"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/bridge"
	"github.com/fairfrag/fairfrag/ut2k4/logsource"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
	"github.com/fairfrag/fairfrag/webadmin"
)

const reportTitle = "Report of fairfrag "

// Report is the diagnosis with the settings, for a bug report. It is made only of figures and of fairfrag's own words,
// so that no fault can bring a secret, key, address, name or folder into it.
func Report(version string, cfg config.Config, d Diagnosis) string {
	var report strings.Builder
	fmt.Fprintf(&report, reportTitle+"%s\nlobby: %t, clans: %d\n", version, cfg.Lobby.Enabled, len(cfg.Clans))
	for i, s := range cfg.Servers {
		fmt.Fprintf(&report, "server %d: %+v\n", i+1, s.Balance)
	}
	report.WriteString("\n")
	shown := make(Diagnosis, len(d))
	for i, section := range d {
		if shown[i].Title = section.Title; i > 0 {
			shown[i].Title = fmt.Sprint("Server ", i)
		}
		for _, f := range section.Findings {
			f.Text = f.publicText
			shown[i].Findings = append(shown[i].Findings, f)
		}
	}
	shown.Print(&report)
	return report.String()
}

// SaveReport writes a Report to path. It replaces an earlier one there, and nothing else.
func SaveReport(path, report string) error {
	replaceable := func(path string) error {
		if earlier, _ := os.ReadFile(path); !strings.HasPrefix(string(earlier), reportTitle) {
			return fmt.Errorf("%s is not an earlier report", path)
		}
		return nil
	}
	return atomicfile.Write(path, replaceable, func(file *os.File) error {
		_, err := file.WriteString(report)
		return err
	})
}

// public marks text that comes from fairfrag itself, which a Report may therefore show.
type public string

const hidden = "<hidden>"

// redact replaces each value that may be private, for a Report. Numbers, public text and known errors stay.
func redact(values []any) []any {
	shown := make([]any, len(values))
	for i, value := range values {
		switch value := value.(type) {
		case int, public:
			shown[i] = value
		case error:
			shown[i] = cause(value)
		default:
			shown[i] = hidden
		}
	}
	return shown
}

// causes are errors with a fixed text, which a Report may show.
var causes = []error{
	webadmin.ErrPassword, webadmin.ErrDenied, webadmin.ErrMapChanging, webadmin.ErrCutOff, webadmin.ErrTooLarge, webadmin.ErrUnknownPage, webadmin.ErrNoAnswer,
	bridge.ErrWrongSecret, bridge.ErrWrongVersion, bridge.ErrMalformed, bridge.ErrUnknownHost,
	statslog.ErrEmpty, statslog.ErrForeign, statslog.ErrDamaged, statslog.ErrLimit,
	logsource.ErrLogin, logsource.ErrConnection,
	ranks.ErrLocked, ranks.ErrNewer, ranks.ErrDamaged,
	fs.ErrNotExist, fs.ErrPermission, os.ErrDeadlineExceeded, context.DeadlineExceeded, io.EOF,
}

func cause(err error) string {
	line := ""
	if at, ok := errors.AsType[*statslog.LineError](err); ok {
		line = fmt.Sprintf("line %d: ", at.Line)
	}
	for _, known := range causes {
		if errors.Is(err, known) {
			return line + known.Error()
		}
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno.Error()
	}
	if seen, ok := errors.AsType[checkError](err); ok {
		return string(seen)
	}
	return hidden
}
