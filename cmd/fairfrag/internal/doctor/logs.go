package doctor

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/setup"
	"github.com/fairfrag/fairfrag/ut2k4/bridge"
	"github.com/fairfrag/fairfrag/ut2k4/logsource"
	"github.com/fairfrag/fairfrag/ut2k4/logsource/remote"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

const (
	logsArea = "logs"
	// recentLogs are read; older ones say little about the server as it is now.
	recentLogs = 30
	// mapChange is how long the scoreboard, the vote and the loading may take after a match.
	mapChange = 2 * time.Minute
)

// listLogs returns this server's logs that are not empty, newest first.
func (c *serverCheck) listLogs(source logsource.Source) (files []logsource.File, listed bool) {
	if source == nil {
		c.add(Note, logsArea, "", "no log_dir or log_url, so this server's matches are not ranked")
		return nil, false
	}
	files, err := source.List("", statslog.IsLogName)
	if err != nil {
		c.add(Fault, logsArea, c.listingAdvice(err), "%v", err)
		return nil, false
	}
	if strings.HasPrefix(source.Path(""), remote.FTP+"://") {
		c.add(Note, logsArea, "use sftp:// or ftps:// if your host offers either", "FTP sends the password and the logs, with the players' keys, unencrypted")
	}
	ports := make([]statslog.Live, len(files))
	for i, file := range files {
		ports[i].Port = statslog.Port(file.Name)
	}
	own, _ := statslog.OwnLogs(ports, c.Address, c.neighbours...)
	isOwn := map[int]bool{}
	for _, log := range own {
		isOwn[log.Port] = true
	}
	files = slices.DeleteFunc(files, func(file logsource.File) bool {
		return file.IsDir || file.Size == 0 || !isOwn[statslog.Port(file.Name)]
	})
	slices.SortFunc(files, func(a, b logsource.File) int {
		return cmp.Or(b.Modified.Compare(a.Modified), cmp.Compare(b.Name, a.Name))
	})
	return files, true
}

func (c *serverCheck) listingAdvice(err error) string {
	switch _, untrusted := errors.AsType[*remote.KeyError](err); {
	case untrusted:
		return "compare the key with the one that your host gives, and set log_host_key"
	case errors.Is(err, logsource.ErrLogin):
		return "correct the user name in log_url, and log_password or log_key_file"
	case errors.Is(err, logsource.ErrConnection):
		return "check the protocol, host and port in log_url; FTP also needs the host's passive ports to be open"
	}
	return "correct " + c.logSetting() + "; if the game has not made the folder yet, " + c.enableLogsAdvice()
}

func (c *serverCheck) logSetting() string {
	if c.LogURL != "" {
		return "log_url"
	}
	return "log_dir"
}

func (c *serverCheck) enableLogsAdvice() string {
	if c.game != nil && c.game.LogsOn() {
		return "start or restart the server, without ?GameStats=False on its command line"
	}
	return "set bEnableStatLogging=True in [Engine.GameInfo] and bLocalLog=True in [Engine.GameStats], and restart the server"
}

func (c *serverCheck) checkLogs(source logsource.Source, files []logsource.File) {
	logs, tried := c.summarizeLogs(source, files)
	if tried == 0 {
		c.add(Warning, logsArea, c.enableLogsAdvice(), "%s has no stats log yet", source.Path(""))
	}
	if c.logs = len(logs) > 0; !c.logs {
		return
	}
	newest := logs[0]
	c.add(OK, logsArea, "", "the newest in %s was begun %s", source.Path(""), public(newest.opened.Format(time.DateTime)))
	if ahead := time.Until(newest.opened); ahead > 10*time.Minute {
		c.add(Warning, logsArea, "set time_zone to the zone of the server's clock, or correct that clock",
			"the newest is dated %d minutes ahead of this machine, so matches get the wrong time", int(ahead.Minutes()))
	}
	for _, warning := range setup.Conflicts(newest.classes, c.game) {
		c.add(Warning, "mutators", "", "%s", public(warning))
	}
	c.mutatorLogged = slices.ContainsFunc(newest.classes, func(class string) bool { return strings.EqualFold(class, bridge.Mutator) })
	c.betweenMaps = newest.log.Ended() && newest.endReason != "serverquit" && time.Since(newest.file.Modified).Abs() < mapChange
	if setting := newest.settings.Get("PlayersBalanceTeams"); setting != "" {
		c.swapsRefused = strings.EqualFold(setting, "true")
	}
	c.checkOrder(logs)
	if c.probe {
		c.probeLogs(logs)
	}
}

// summarizeLogs returns the recent logs that can be read, and reports the others.
func (c *serverCheck) summarizeLogs(source logsource.Source, files []logsource.File) (logs []*logSummary, tried int) {
	zone := c.Zone()
	for _, file := range files {
		switch log, err := summarizeLog(source, file, zone); {
		case statslog.IsOtherFile(file.Name, err):
			continue
		case errors.Is(err, logsource.ErrConnection):
			c.add(Fault, logsArea, c.listingAdvice(err), "%v", err)
			return nil, 1
		case errors.Is(err, fs.ErrPermission):
			c.add(Fault, logsArea, "read them as the user that runs the game, which keeps its open logs to itself", "some logs may not be read")
		case err != nil:
			c.add(Warning, logsArea, "", "%s: %v", file.Name, err)
		case log.log.InFuture(time.Now()):
			c.add(Warning, logsArea, "correct the server's clock, and the date in the log's NG line", "%s is dated in the future, and is not counted", file.Name)
		default:
			if damage := log.log.Damage(); len(damage) > 0 {
				c.add(Warning, logsArea, "after correcting the file, use `fairfrag import --replace`", "%s: %v", file.Name, damage[0])
			}
			logs = append(logs, log)
		}
		if tried++; tried == recentLogs {
			break
		}
	}
	return logs, tried
}

// checkOrder reports a server whose scores fairfrag often gets wrong, as it does under a mod that gives points without logging them.
func (c *serverCheck) checkOrder(logs []*logSummary) {
	checked, wrong := 0, 0
	for _, log := range logs {
		if differs, known := log.log.OrderDiffers(); known {
			if checked++; differs {
				wrong++
			}
		}
	}
	if wrong >= 2 && 4*wrong >= checked {
		c.add(Warning, "scores", "install the bridge, which writes the true scores into the log",
			"in %d of the last %d matches, the scores rebuilt from the log put the players in another order than the game did: a mod gives points that it does not log", wrong, checked)
	} else if checked > 0 {
		c.add(OK, "scores", "", "the rebuilt scores give the game's own order in %d of the last %d matches", checked-wrong, checked)
	}
}

func (c *serverCheck) probeLogs(logs []*logSummary) {
	keys, started := 0, false
	for _, log := range logs {
		keys, started = keys+log.keys, started || log.started
	}
	switch {
	case keys > 0:
		c.add(OK, probeArea, "", "logins carry a key hash (%d in the latest logs)", keys)
	case started:
		c.add(Fault, probeArea, reportIt, "matches were played, but no login in the latest logs carries a key hash, so nobody can be ranked")
	default:
		c.add(Note, probeArea, "", "whether logins carry a key hash shows only once someone has played")
	}
	if slices.Contains(logs[0].end[:], '\n') {
		c.add(OK, probeArea, "", "the newest log ends in a whole line")
	} else {
		c.add(OK, probeArea, "", "the game buffers its log, which stops mid-line; fairfrag waits for the rest")
	}
}
