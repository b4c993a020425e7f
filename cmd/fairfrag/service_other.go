//go:build !windows

package main

import (
	"errors"

	"github.com/spf13/cobra"
)

func newServiceCommand(*globals) *cobra.Command {
	return &cobra.Command{
		Use:    "service",
		Hidden: true,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("`service` is for Windows: on Linux use the systemd unit, as docs/install.md shows")
		},
	}
}
