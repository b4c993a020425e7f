package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/control"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/importer"
	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

func newImportCommand(g *globals) *cobra.Command {
	var verbose bool
	cmd := &cobra.Command{
		Use:   "import PATH...",
		Short: "Read stats logs, folders of them, or an export",
		Long: `Read stats logs, folders of them (*.log and *.log.tmp), or a file written by export.
The files are never changed, and a match that is already stored is not counted again.
The exit status is 1 if a log could not be read. Other files in a folder, such as chat logs, are only named.`,
		Example: "  fairfrag import /srv/ut2004/UserLogs",
		Args:    needArgs(1, -1, "name the logs to read, such as the server's UserLogs folder"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			cfg, configured, err := g.config()
			if err != nil {
				return err
			}
			if !configured && g.dbPath == "" { // easily the wrong folder
				fmt.Fprintf(cmd.ErrOrStderr(), "There is no %s here, so the matches go to %s in this folder.\n", g.configPath, cfg.Database)
			}
			files := importer.Files(paths)
			progress := newImportProgress(cmd.ErrOrStderr(), len(files), verbose)
			var sum importer.Summary
			err = g.withRanking(control.Create, func(ranking control.Ranking) error {
				// Reading keeps little and discards much: at the default, collecting takes a third of the time.
				defer debug.SetGCPercent(debug.SetGCPercent(400))
				im := importer.Importer{Store: ranking, Zone: time.Local, Rules: importer.RulesFor(cfg), Done: progress.done}
				sum, err = im.Import(cmd.Context(), files)
				progress.finish()
				fmt.Fprintln(cmd.OutOrStdout(), sum)
				return err
			})
			switch {
			case err != nil && cmd.Context().Err() != nil:
				return errors.New("interrupted: import the same files again to finish")
			case err == nil && sum.Failed > 0:
				return fmt.Errorf("could not read %d of %d files, named above: mend or remove them, and import again", sum.Failed, len(files))
			case err == nil && len(files) == sum.Skipped:
				fmt.Fprintln(cmd.ErrOrStderr(), "No stats logs (*.log, *.log.tmp) there. The server writes them to its UserLogs folder. Subfolders are read only if named.")
			}
			return err
		},
	}
	cmd.Flags().BoolVarP(&verbose, "verbose", "v", false, fmt.Sprintf("say why of every match that does not count, not just the first %d", reasonsShown))
	return cmd
}

// reasonsShown keeps the maps that an empty server went through from burying the real faults.
const reasonsShown = 20

type importProgress struct {
	out        io.Writer
	bar        *progressbar.ProgressBar
	verbose    bool
	notCounted int
}

func newImportProgress(out io.Writer, files int, verbose bool) *importProgress {
	bar := progressbar.NewOptions(max(files, 1),
		progressbar.OptionSetWriter(out),
		progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))),
		progressbar.OptionSetDescription("Reading"),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(50*time.Millisecond),
		progressbar.OptionClearOnFinish())
	return &importProgress{out: out, bar: bar, verbose: verbose}
}

func (p *importProgress) done(path string, err error) {
	if why, sound := errors.AsType[statslog.NotCounted](err); sound {
		if p.notCounted++; p.verbose || p.notCounted <= reasonsShown {
			p.say("%s: not counted: %s", path, why)
		}
	} else if err != nil {
		p.say("%s: %s", path, err)
	}
	_ = p.bar.Add(1) // a bar that cannot be drawn is no reason to stop
}

func (p *importProgress) finish() {
	if !p.verbose && p.notCounted > reasonsShown {
		p.say("%d more did not count; --verbose says why", p.notCounted-reasonsShown)
	}
	_ = p.bar.Finish()
}

func (p *importProgress) say(format string, args ...any) {
	_ = p.bar.Clear()
	fmt.Fprintln(p.out, text.Plain(fmt.Sprintf(format, args...)))
}
