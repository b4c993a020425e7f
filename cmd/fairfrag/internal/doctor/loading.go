package doctor

import (
	"context"
	"errors"
	"io"
	"net"
	"time"

	"github.com/fairfrag/fairfrag/webadmin"
)

const (
	// loadingWait covers the 8 s or so for which a server answers nothing while it loads a map.
	loadingWait  = 10 * time.Second
	loadingPause = time.Second
)

// checkGame checks WebAdmin and the bridge. It reports nothing and returns false while the map is loading, when neither works.
func (c *serverCheck) checkGame(ctx context.Context) bool {
	before := len(c.Findings)
	if c.checkWebAdmin(ctx); c.WebAdminURL != "" && !c.webAdmin {
		switch err := c.awaitMap(ctx); {
		case err == nil:
			c.Findings = c.Findings[:before]
			c.checkWebAdmin(ctx)
		case errors.Is(err, webadmin.ErrMapChanging), c.betweenMaps && mayBeLoading(err):
			c.Findings = c.Findings[:before]
			return false
		}
	}
	before = len(c.Findings)
	if c.checkBridge(ctx); c.betweenMaps && c.mutatorLogged && c.BridgeListen != "" && !c.bridge && !c.webAdmin {
		c.Findings = c.Findings[:before]
		return false
	}
	return true
}

// awaitMap asks WebAdmin until it answers, or fails in a way that a map change does not explain, and returns the last error.
func (c *serverCheck) awaitMap(ctx context.Context) error {
	client, err := webadmin.New(c.WebAdmin())
	if err != nil {
		return err
	}
	for deadline := time.Now().Add(loadingWait); ; {
		if _, err = client.Players(ctx); !mayBeLoading(err) || time.Now().After(deadline) {
			return err
		}
		select {
		case <-time.After(loadingPause):
		case <-ctx.Done():
			return err
		}
	}
}

func mayBeLoading(err error) bool {
	_, network := errors.AsType[net.Error](err)
	return network || errors.Is(err, io.EOF) || errors.Is(err, webadmin.ErrMapChanging) || errors.Is(err, webadmin.ErrCutOff)
}
