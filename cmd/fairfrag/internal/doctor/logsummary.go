package doctor

import (
	"io"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/logsource"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

// logSummary is what one log shows of its server.
type logSummary struct {
	file      logsource.File
	opened    time.Time
	classes   []string // the game type and the mutators
	settings  statslog.Settings
	keys      int // logins with a key
	started   bool
	endReason string
	end       lastBytes
	log       *statslog.Log
}

func summarizeLog(source logsource.Source, file logsource.File, zone *time.Location) (*logSummary, error) {
	content, err := source.Open(file, 0)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	s := &logSummary{file: file, log: statslog.NewLog(zone)}
	events := statslog.NewParser(zone, s.note)
	if _, err := io.Copy(io.MultiWriter(s.log, events, &s.end), content); err != nil {
		return nil, err
	}
	if err := s.log.Close(); err != nil {
		return nil, err
	}
	return s, events.Close()
}

func (s *logSummary) note(_ float64, event statslog.Event) error {
	switch event := event.(type) {
	case *statslog.NewGame:
		s.opened, s.classes = event.Time, append(slices.Clone(event.Mutators), event.GameClass)
	case *statslog.ServerInfo:
		s.settings = event.Settings
	case *statslog.Connect:
		if event.Key != "" {
			s.keys++
		}
	case *statslog.StartGame:
		s.started = true
	case *statslog.EndGame:
		s.endReason = event.Reason
	}
	return nil
}

// lastBytes keeps the end of what is written to it. A line end in UTF-16 is two bytes.
type lastBytes [2]byte

func (b *lastBytes) Write(p []byte) (int, error) {
	for _, c := range p[max(0, len(p)-len(b)):] {
		*b = lastBytes{b[1], c}
	}
	return len(p), nil
}
