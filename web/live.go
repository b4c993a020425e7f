package web

import "github.com/fairfrag/fairfrag/ut2k4"

type live struct{}

func newLive(*Site) *live { return &live{} }

// Publish shows v on /live in place of the last view with its Name. It never blocks.
func (s *Site) Publish(ut2k4.View) {}
