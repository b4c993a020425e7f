package daemon

import (
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/discord"
	"github.com/fairfrag/fairfrag/ut2k4"
)

func (d *Daemon) openDiscord() error {
	posts, err := d.discordConfig(d.initial)
	if err != nil {
		return err
	}
	d.poster, err = discord.New(discord.Options{
		Config: posts, Store: d.store, Views: d.views, Log: d.opts.Log,
	})
	return err
}

func (d *Daemon) discordConfig(cfg config.Config) (discord.Config, error) {
	posts, err := cfg.DiscordConfig()
	if d.opts.DryRun {
		return discord.Config{}, err
	}
	if posts.On() && posts.PageURL == "" {
		d.opts.Log.Warn().Msg("posts to Discord have no links until public_url in [web] says where players reach the pages")
	}
	return posts, err
}

// views returns the servers that can be seen live.
func (d *Daemon) views() (views []ut2k4.View) {
	for _, s := range d.servers {
		if s.isLive() {
			views = append(views, s.sidecar.View())
		}
	}
	return views
}
