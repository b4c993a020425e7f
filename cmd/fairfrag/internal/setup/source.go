package setup

import (
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/ut2k4/logsource"
	"github.com/fairfrag/fairfrag/ut2k4/logsource/remote"
)

// LogSource returns a server's log_dir or log_url, not yet connected, or nil if it has neither. Call WithSecrets first.
func LogSource(s config.Server) (logsource.Source, error) {
	switch {
	case s.LogURL != "":
		address, err := remote.Parse(s.LogURL)
		if err != nil {
			return nil, err
		}
		return remote.New(address, remote.Options{Password: s.LogPassword, KeyFile: s.LogKeyFile, HostKey: s.LogHostKey}), nil
	case s.LogDir != "":
		return logsource.Folder(s.LogDir), nil
	}
	return nil, nil
}
