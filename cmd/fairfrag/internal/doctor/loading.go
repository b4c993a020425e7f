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
func (e *exam) checkGame(ctx context.Context) bool {
	before := len(e.Findings)
	if e.checkWebAdmin(ctx); e.WebAdminURL != "" && !e.webAdmin {
		switch err := e.awaitMap(ctx); {
		case err == nil:
			e.Findings = e.Findings[:before]
			e.checkWebAdmin(ctx)
		case errors.Is(err, webadmin.ErrMapChanging), e.betweenMaps && mayBeLoading(err):
			e.Findings = e.Findings[:before]
			return false
		}
	}
	before = len(e.Findings)
	if e.checkBridge(ctx); e.betweenMaps && e.mutatorLogged && e.BridgeListen != "" && !e.bridge && !e.webAdmin {
		e.Findings = e.Findings[:before]
		return false
	}
	return true
}

// awaitMap asks WebAdmin until it gives an answer that no map change explains, and returns the last one.
func (e *exam) awaitMap(ctx context.Context) error {
	client, err := webadmin.New(e.WebAdmin())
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
