package doctor

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/internal/config"
)

// identifiers matches key hashes, Global IDs and IP addresses.
var identifiers = regexp.MustCompile(`(?i)\b[0-9a-f]{32}\b|\b\d{1,3}(\.\d{1,3}){3}\b|\[[0-9a-f.]*:[0-9a-f:.]*\]`)

// Report is the diagnosis with the settings, for a bug report. It holds no secret, key, address or folder.
func Report(version string, cfg config.Config, d Diagnosis) string {
	var findings strings.Builder
	d.Print(&findings)

	var report strings.Builder
	fmt.Fprintf(&report, "fairfrag %s\nlobby: %t, clans: %d\n", version, cfg.Lobby.Enabled, len(cfg.Clans))
	for i, s := range cfg.Servers {
		fmt.Fprintf(&report, "server %d: %+v\n", i+1, s.Balance)
	}
	report.WriteString("\n" + identifiers.ReplaceAllString(redactor(cfg).Replace(findings.String()), "<hidden>"))
	return report.String()
}

func redactor(cfg config.Config) *strings.Replacer {
	private := []string{filepath.Dir(cfg.Database), hostOf(cfg.Web.Listen), hostOf(cfg.Web.PublicURL)}
	for _, s := range cfg.Servers {
		if withSecrets, err := s.WithSecrets(); err == nil {
			private = append(private, withSecrets.WebAdminPassword, withSecrets.BridgeSecret)
		}
		gameDir, _ := filepath.Abs(s.UT2004Dir)
		private = append(private, s.LogDir, s.UT2004Dir, filepath.Dir(gameDir), hostOf(s.Address), hostOf(s.WebAdminURL))
	}
	// The longest go first, so that none is left half hidden by another that it starts with.
	slices.SortFunc(private, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, text := range private {
		if strings.Trim(text, `./\`) != "" {
			pairs = append(pairs, text, "<hidden>")
		}
	}
	return strings.NewReplacer(pairs...)
}

func hostOf(address string) string {
	if parsed, err := url.Parse(address); err == nil && parsed.Host != "" {
		return parsed.Hostname()
	}
	if host, _, err := net.SplitHostPort(address); err == nil {
		return host
	}
	return address
}
