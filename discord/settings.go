// Package discord posts matches, who is playing, and announcements to Discord webhooks.
package discord

import (
	"fmt"
	"slices"
	"strings"
)

// Settings say where to post, and what. Start from DefaultSettings.
type Settings struct {
	WebhookURL     string `toml:"webhook_url"` // a secret; empty posts nothing
	Matches        bool   `toml:"matches"`
	Playing        bool   `toml:"playing"`
	Filling        bool   `toml:"filling"`
	FillingPlayers int    `toml:"filling_players"`
	Pickups        bool   `toml:"pickups"`
	Winners        bool   `toml:"winners"`
}

// DefaultSettings post every kind of message, once they have a webhook.
func DefaultSettings() Settings {
	return Settings{Matches: true, Playing: true, Filling: true, FillingPlayers: 4, Pickups: true, Winners: true}
}

// Validate names a setting that is out of range, by its TOML key.
func (s Settings) Validate() error {
	if s.FillingPlayers < 1 || s.FillingPlayers > 64 {
		return fmt.Errorf("filling_players is %d: give 1 to 64, or set filling = false", s.FillingPlayers)
	}
	return nil
}

// Config holds the settings of all servers.
type Config struct {
	PageURL string // where the public reaches the pages; without it posts have no links
	Targets []Target
}

// Target holds the settings for one server. The Target with an empty Server holds the defaults.
type Target struct {
	Server string
	Settings
}

// settingsFor returns the settings for a server's posts.
func (c Config) settingsFor(server string) Settings {
	for _, name := range []string{server, ""} {
		if i := slices.IndexFunc(c.Targets, func(t Target) bool { return t.Server == name }); i >= 0 {
			return c.Targets[i].Settings
		}
	}
	return Settings{}
}

// distinctWebhooks returns one Target for each webhook: the first for which wanted is true.
func (c Config) distinctWebhooks(wanted func(Settings) bool) []Target {
	var targets []Target
	for _, t := range c.Targets {
		sameWebhook := func(other Target) bool { return other.WebhookURL == t.WebhookURL }
		if t.WebhookURL != "" && wanted(t.Settings) && !slices.ContainsFunc(targets, sameWebhook) {
			targets = append(targets, t)
		}
	}
	return targets
}

// link returns the address of a page, or "" if the pages have no public address.
func (c Config) link(path string) string {
	if c.PageURL == "" {
		return ""
	}
	return strings.TrimSuffix(c.PageURL, "/") + path
}

// On reports whether there is a webhook to post to.
func (c Config) On() bool {
	return slices.ContainsFunc(c.Targets, func(t Target) bool { return t.WebhookURL != "" })
}
