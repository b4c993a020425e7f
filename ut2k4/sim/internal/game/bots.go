package game

import (
	"slices"
	"strconv"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/random"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

var botNames = []string{"Gorge", "Othello", "Mekkor", "Brock", "Lauren", "Sapphire", "Riker", "Prism", "Cleopatra", "Skakruk", "Diva", "Virus"}

// Bots adds and removes bots.
type Bots struct{ g *Game }

// needed is DeathMatch.NeedPlayers.
func (b Bots) needed() bool {
	g := b.g
	if g.VsBots {
		return g.Phase != model.Over && g.NumBots < min(16, g.NumPlayers)
	}
	return g.Phase != model.Over && g.NumPlaying() < g.MinPlayers
}

// isSurplus is TeamGame.TooManyBots.
func (b Bots) isSurplus(bot *world.Player) bool {
	switch g := b.g; {
	case g.VsBots:
		return g.NumBots > min(16, g.NumPlayers)
	case bot.Team != model.NoTeam && g.TeamSize[bot.Team] < g.TeamSize[bot.Team.Other()]:
		return false
	default:
		return g.NumPlaying() > g.MinPlayers
	}
}

// leavesAtRespawn is the check for unwanted bots in TeamGame.RestartPlayer and DeathMatch.RestartPlayer.
func (b Bots) leavesAtRespawn(bot *world.Player) bool {
	g := b.g
	teamTooLarge := !g.UnevenBots && !g.VsBots && bot.Team != model.NoTeam && g.TeamSize[bot.Team] > g.TeamSize[bot.Team.Other()]+1
	return teamTooLarge || b.isSurplus(bot)
}

// adjustCount is one second of the game's own control of bots. A surplus bot may leave,
// as it does in Bot.ExecuteWhatToDoNext when it has no enemy, and a missing one joins.
func (b Bots) adjustCount() {
	if g := b.g; g.NumBots > 0 {
		if p := random.Pick(g.Rand, g.Players); p.IsBot() && p.Alive && b.isSurplus(p) {
			g.Logins.Quit(p)
		}
	}
	b.addIfNeeded()
}

func (b Bots) addIfNeeded() {
	if b.needed() {
		b.add("")
	}
}

// add is DeathMatch.AddBot, which does nothing before the match starts.
func (b Bots) add(name string) {
	g := b.g
	if g.Phase == model.Pending || !g.Mutator.AllowsBots() {
		return
	}
	team := model.NoTeam
	switch { // TeamGame.GetBotTeam
	case g.VsBots || g.TeamSize[model.Red] < g.TeamSize[model.Blue]:
		team = model.Red
	case g.Type.TeamGame():
		team = model.Blue
	}
	b.Spawn(name, team, g.AdjustedDifficulty)
}

// Spawn puts a new bot on a team, without any checks. If the name is empty or taken, the bot gets a random one.
func (b Bots) Spawn(name string, team model.Team, difficulty int) {
	g := b.g
	for n := 0; name == "" || g.Find(name) != nil; n++ {
		name = random.Pick(g.Rand, botNames)
		if n > len(botNames) {
			name += strconv.Itoa(n)
		}
	}
	bot := g.Logins.newPlayer(name)
	bot.SetDifficulty(difficulty)
	g.SetTeam(bot, team)
	g.NumBots++
	g.Host.EmitAbout(model.Joined, bot)
}

// AddSeveral is DeathMatch.AddBots. Unlike the game's other ways to add a bot, it stops at world.PlayerLimit.
func (b Bots) AddSeveral(n int) {
	for range min(n, world.PlayerLimit-b.g.NumPlaying()) {
		b.AddNamed("")
	}
}

// AddNamed is DeathMatch.AddNamedBot. It raises MinPlayers even if no bot joins.
func (b Bots) AddNamed(name string) {
	b.g.MinPlayers = max(b.g.MinPlayers+1, b.g.NumPlaying()+1)
	b.add(name)
}

// RemoveSeveral is DeathMatch.KillBots. It removes the n newest bots, or all of them if n is 0.
func (b Bots) RemoveSeveral(n int) {
	g := b.g
	if n == 0 {
		n = g.NumBots
	}
	g.VsBots, g.MinPlayers = false, 0
	for _, p := range slices.Clone(g.Players) {
		if p.IsBot() && n > 0 {
			b.Remove(p)
			n--
		}
	}
}

// Remove is DeathMatch.KillBot. It lowers MinPlayers, so that the bot is not replaced.
func (b Bots) Remove(bot *world.Player) {
	b.g.MinPlayers = max(b.g.MinPlayers-1, b.g.NumPlaying()-1)
	b.g.Logins.Quit(bot)
}
