// Package console runs the server's console commands.
// The console is native code, which the script does not show, so this follows what admins report of it.
package console

import (
	"cmp"
	"strings"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/game"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/script"
)

// Run is Actor.ConsoleCommand. It runs the commands in a line, which are separated by "|", and returns their output.
func Run(g *game.Game, line string) string {
	var output strings.Builder
	for command := range strings.SplitSeq(line, "|") {
		args := append(strings.Fields(command), "", "", "", "")
		switch verb := strings.ToLower(args[0]); verb {
		case "addbots":
			g.Bots.AddSeveral(script.ParseInt(args[1]))
		case "addnamedbot":
			g.Bots.AddNamed(args[1])
		case "killbots":
			g.Bots.RemoveSeveral(script.ParseInt(args[1]))
		case "servertravel":
			mapName, class, _ := strings.Cut(strings.ToLower(args[1]), "?game=")
			g.TravelTo(cmp.Or(class, g.Type.Class()), mapName)
		case "kick":
			if p := g.Find(args[1]); p != nil {
				g.Logins.Kick(p)
			}
		case "get", "getall", "set":
			output.WriteString(accessProperty(g, verb, args[1], args[2], args[3]))
		}
	}
	return output.String()
}
