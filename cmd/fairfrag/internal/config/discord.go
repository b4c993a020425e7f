package config

import (
	"errors"

	"github.com/fairfrag/fairfrag/discord"
)

// The address is a secret, so no message repeats it.
var errWebhookURL = errors.New("webhook_url must be the whole address that Discord's Copy Webhook URL gives, starting with https://")

func validateDiscord(s discord.Settings) error {
	if s.WebhookURL != "" && !isHTTP(s.WebhookURL) && !fromEnvironment.MatchString(s.WebhookURL) {
		return errWebhookURL
	}
	return s.Validate()
}

// DiscordConfig says what to post where, with ${NAME} in each webhook_url read from the environment.
func (c Config) DiscordConfig() (discord.Config, error) {
	targets := []discord.Target{{Settings: c.Discord}}
	for _, s := range c.Servers {
		targets = append(targets, discord.Target{Server: s.Name, Settings: s.Discord})
	}
	for i := range targets {
		if err := expand("webhook_url", &targets[i].WebhookURL); err != nil {
			return discord.Config{}, err
		}
		if address := targets[i].WebhookURL; address != "" && !isHTTP(address) {
			return discord.Config{}, errWebhookURL
		}
	}
	return discord.Config{PageURL: c.Web.PublicURL, Targets: targets}, nil
}
