package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/control"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/importer"
	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ut2k4/logsource/remote"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

func newImportCommand(g *globals) *cobra.Command {
	var verbose, replace bool
	cmd := &cobra.Command{
		Use:   "import PATH...",
		Short: "Read stats logs, folders and archives of them, or an export",
		Long: `Read stats logs, a file written by export, or the logs (*.log and *.log.tmp) in folders, their subfolders,
and .gz, .zip, .tar and .tar.gz files. The files are never changed, and a match that is already stored is not counted again.
The exit status is 1 if a log could not be read. Damaged lines, and other files such as chat logs, are only named.`,
		Example: "  fairfrag import /srv/ut2004/UserLogs season-2019.zip",
		Args:    needArgs(1, math.MaxInt, "name the logs to read, such as the server's UserLogs folder"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if slices.ContainsFunc(paths, remote.IsURL) {
				return errors.New("import reads files on this machine: download them first, or let `fairfrag run` fetch them with log_url")
			}
			cfg, configured, err := g.config()
			if err != nil {
				return err
			}
			if !configured && g.dbPath == "" { // the admin may be in the wrong folder
				fmt.Fprintf(cmd.ErrOrStderr(), "There is no %s here, so the matches go to %s in this folder.\n", g.configPath, cfg.Database)
			}
			progress := newImportProgress(cmd.ErrOrStderr(), verbose)
			var sum importer.Summary
			err = g.withRanking(control.Create, func(ranking control.Ranking) error {
				im := importer.Importer{Store: ranking, Settings: importer.SettingsFor(cfg), Replace: replace, Done: progress.done}
				sum, err = im.Import(cmd.Context(), paths)
				progress.finish()
				fmt.Fprintln(cmd.OutOrStdout(), sum)
				return err
			})
			switch {
			case err != nil && cmd.Context().Err() != nil:
				return errors.New("interrupted: import the same files again to finish")
			case err == nil && sum.Failed > 0:
				return fmt.Errorf("could not read %d of %d files, named above: mend or remove them, and import again", sum.Failed, sum.Files)
			case err == nil && sum.Files == sum.Skipped:
				fmt.Fprintln(cmd.ErrOrStderr(), "No stats logs (*.log, *.log.tmp) there. The server writes them to its UserLogs folder.")
			}
			return err
		},
	}
	cmd.Flags().BoolVarP(&verbose, "verbose", "v", false, "name every match that does not count and every damaged line, not just the first few")
	cmd.Flags().BoolVar(&replace, "replace", false, "the logs have been corrected by hand: let them replace what is stored of their matches")
	return cmd
}

// Without --verbose, these limits keep the many logs of an empty server, or one badly damaged file, from hiding other messages.
const (
	reasonsShown = 20
	linesShown   = 5 // of one file
)

type importProgress struct {
	out        io.Writer
	bar        *progressbar.ProgressBar
	verbose    bool
	notCounted int
}

func newImportProgress(out io.Writer, verbose bool) *importProgress {
	bar := progressbar.NewOptions(-1, // archives do not say beforehand how many logs they hold
		progressbar.OptionSetWriter(out),
		progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))),
		progressbar.OptionSetDescription("Reading"),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(50*time.Millisecond),
		progressbar.OptionClearOnFinish())
	return &importProgress{out: out, bar: bar, verbose: verbose}
}

func (p *importProgress) done(path string, damage []*statslog.LineError, err error) {
	for i, line := range damage {
		if i == linesShown && !p.verbose {
			p.printf("%s: %d more damaged places; --verbose names them", path, len(damage)-i)
			break
		}
		p.printf("%s: %s", path, line)
	}
	switch _, notCounted := errors.AsType[statslog.NotCounted](err); {
	case errors.Is(err, statslog.ErrFuture):
		p.printf("%s: not counted: %s", path, err)
	case notCounted:
		if p.notCounted++; p.verbose || p.notCounted <= reasonsShown {
			p.printf("%s: not counted: %s", path, err)
		}
	case err != nil:
		p.printf("%s: %s", path, err)
	}
	_ = p.bar.Add(1) // a bar that cannot be drawn is no reason to stop
}

func (p *importProgress) finish() {
	if !p.verbose && p.notCounted > reasonsShown {
		p.printf("%d more did not count; --verbose says why", p.notCounted-reasonsShown)
	}
	_ = p.bar.Finish()
}

func (p *importProgress) printf(format string, args ...any) {
	_ = p.bar.Clear()
	fmt.Fprintln(p.out, text.Plain(fmt.Sprintf(format, args...)))
}
