package setup

import (
	"cmp"
	"slices"
	"strings"
)

// Conflicts names the other balancers that these mutators, server actors or ini values mention, each with its mend.
func Conflicts(mutators []string) (warnings []string) {
	loaded := strings.ToLower(strings.Join(mutators, "\n"))
	for _, rival := range [...]string{"SkillBalancer", "EvenMatch", "TitanTeamFix"} {
		if strings.Contains(loaded, strings.ToLower(rival)) {
			warnings = append(warnings, rival+" also moves players: take it out of the server's ?Mutator= option, ServerActors and map vote entries")
		}
	}
	if strings.Contains(loaded, "3spn") {
		warnings = append(warnings, "3SPN can balance teams itself: switch its automatic balancing off")
	}
	return warnings
}

// Warnings describes each setting and mutator in the ini that works against fairfrag, with its mend.
func (g *Game) Warnings() []string {
	votes := g.ini.values("xVoting.xVotingHandler", "GameConfig")
	warnings := Conflicts(slices.Concat(g.ini.values(gameEngine, "ServerActors"), votes))
	options := strings.ToLower(strings.Join(votes, "\n"))
	if strings.Contains(options, "vsbots=true") {
		warnings = append(warnings, "a map vote entry has VsBots=True: teams and bots are left alone in those matches")
	}
	if strings.Contains(options, "gamestats=false") {
		warnings = append(warnings, "a map vote entry has GameStats=False: its matches write no log and are not ranked")
	}
	if w := g.WebAdmin; w.Accounts && w.Password == "" {
		warnings = append(warnings, "this server has admin accounts instead of an AdminPassword, and System/xAdmin.ini lists none: "+
			"make one with the webadmin_user and webadmin_password of the configuration, or put in one that may use the console")
	}
	return warnings
}

// PlayersCanSwitch reports whether players may change to a team that is not the smaller one.
// Without the bridge they must, to follow the teams that fairfrag announces.
func (g *Game) PlayersCanSwitch() bool {
	return !isTrue(cmp.Or(g.ini.value("UnrealGame.TeamGame", "bPlayersBalanceTeams"), "True"))
}
