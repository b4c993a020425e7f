package setup

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/ini"
	"github.com/fairfrag/fairfrag/ut2k4/bridge"
)

const mapVoting = "xVoting.xVotingHandler"

func mentions(values []string, word string) bool {
	return slices.ContainsFunc(values, func(value string) bool { return strings.Contains(strings.ToLower(value), strings.ToLower(word)) })
}

// Conflicts names the other balancers that these classes or ini values mention, and says how to remove each.
// Only the ini tells whether 3SPN's is switched on, so that one is never named where game is nil.
func Conflicts(loaded []string, game *Game) (warnings []string) {
	for _, balancer := range [...]string{"SkillBalancer", "EvenMatch", "TitanTeamFix"} {
		if mentions(loaded, balancer) {
			warnings = append(warnings, balancer+" also moves players: take it out of the server's ?Mutator= option, ServerActors and map vote entries")
		}
	}
	// Its other settings do nothing without this one, which is off by default (Team_GameBase.QueueAutoBalance).
	switchedOn := func(value string) bool { return ini.IsTrue(ini.TrimComment(value)) }
	if game != nil && mentions(loaded, "3SPN") && slices.ContainsFunc(game.ini.Values(ini.AnySection, "AutoBalanceTeams"), switchedOn) {
		warnings = append(warnings, "3SPN also moves players: set its AutoBalanceTeams to False")
	}
	return warnings
}

// votes returns the entries of the map vote, unless it is switched off.
func (g *Game) votes() []string {
	if !ini.IsTrue(cmp.Or(g.ini.Word(mapVoting, "bMapVote"), "True")) {
		return nil
	}
	return g.ini.Values(mapVoting, "GameConfig")
}

var commentAfterValue = regexp.MustCompile(`\s;`)

// Warnings describes each setting and mutator in the ini that works against fairfrag, and says how to change it.
func (g *Game) Warnings() []string {
	votes := g.votes()
	warnings := Conflicts(slices.Concat(g.ini.Values(gameEngine, "ServerActors"), votes), g)
	if mentions(votes, "VsBots=True") {
		warnings = append(warnings, "a map vote entry has VsBots=True: teams and bots are left alone in those matches")
	}
	if mentions(votes, "GameStats=False") {
		warnings = append(warnings, "a map vote entry has GameStats=False: its matches write no log and are not ranked")
	}
	switch w := g.WebAdmin; {
	case w.Accounts && w.Password == "":
		warnings = append(warnings, "this server has admin accounts instead of an AdminPassword, and System/xAdmin.ini lists none: "+
			"make one with the webadmin_user and webadmin_password of the configuration, or put in one that may use the console")
	case !w.Accounts && commentAfterValue.MatchString(w.Password):
		warnings = append(warnings, "a comment follows the AdminPassword, and was taken as a part of it: "+
			"give the comment a line of its own, and correct webadmin_password")
	}
	return warnings
}

var (
	voteMutators = regexp.MustCompile(`(?i)\bMutators="([^"]+)"`)
	voteName     = regexp.MustCompile(`(?i)\bGameName="([^"]+)"`)
)

// VotesWithoutBridge names the map vote entries that unload the bridge. An entry that lists mutators
// replaces those of the command line (xVotingHandler.SetupGameMap).
func (g *Game) VotesWithoutBridge() (names []string) {
	for _, vote := range g.votes() {
		if mutators := voteMutators.FindStringSubmatch(vote); mutators != nil && !mentions(mutators, bridge.Mutator) {
			name := voteName.FindStringSubmatch(vote + ` GameName="unnamed"`)
			names = append(names, name[1])
		}
	}
	return names
}

// PlayersCanSwitch reports whether players may change to a team that is not the smaller one.
// Without the bridge they must, to follow the teams that fairfrag announces.
func (g *Game) PlayersCanSwitch() bool {
	return !ini.IsTrue(cmp.Or(g.ini.Word("UnrealGame.TeamGame", "bPlayersBalanceTeams"), "True"))
}
