package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/control"
	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ranks"
)

func newPlayersCommand(g *globals) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "players",
		Short: "Find, merge, hide and show players",
		Long:  "Find, merge, hide and show players. Give a player by name or, where several share one, by the ID that `players find` prints.",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	add := func(use, short string, access control.Access, do func(control.Ranking, []string) (string, error)) {
		args := strings.Count(use, " ")
		cmd.AddCommand(&cobra.Command{
			Use:   use,
			Short: short,
			Args:  needArgs(args, args, "give each player by name or ID"),
			RunE: func(cmd *cobra.Command, args []string) error {
				return g.withRanking(access, func(ranking control.Ranking) error {
					said, err := do(ranking, args)
					if err == nil {
						fmt.Fprintln(cmd.OutOrStdout(), said)
					}
					return err
				})
			},
		})
	}
	add("find PLAYER", "List everyone of a name, or else of a part of one, with their IDs", control.Read, findPlayers)
	add("merge FROM INTO", "Count FROM's games, past and future, as INTO's: for a new key after a reinstall", control.Change, mergePlayers)
	add("unmerge PLAYER", "Undo one merge, by the ID that was merged away, or all merges into a player", control.Change, unmergePlayer)
	add("hide PLAYER", "Take a player off the ranks and pages; their skill still makes teams", control.Change, hidePlayer)
	add("show PLAYER", "Undo hide", control.Change, showPlayer)
	return cmd
}

func findPlayers(ranking control.Ranking, args []string) (string, error) {
	found, _, err := candidates(ranking, args[0])
	return describePlayers(found), err
}

func mergePlayers(ranking control.Ranking, args []string) (string, error) {
	from, err := onePlayer(ranking, args[0])
	if err != nil {
		return "", err
	}
	into, err := onePlayer(ranking, args[1])
	if err != nil {
		return "", err
	}
	if from.ID == into.ID {
		return "", fmt.Errorf("%q and %q are already one player", args[0], args[1])
	}
	return fmt.Sprintf("Merged %s into %s. To undo it: fairfrag players unmerge %s", label(from), label(into), from.ID), ranking.Merge(from.ID, into.ID)
}

func unmergePlayer(ranking control.Ranking, args []string) (string, error) {
	player, err := onePlayer(ranking, args[0])
	if err != nil {
		return "", err
	}
	if len(player.Merged) == 0 {
		return "", fmt.Errorf("nobody has been merged into %s", label(player))
	}
	id := player.ID
	if given, err := ranks.ParsePlayerID(args[0]); err == nil { // a merged ID finds the player that it went into
		id = given
	}
	freed, err := ranking.Unmerge(id)
	return fmt.Sprintf("Parted %s from %s.", joinIDs(freed), label(player)), err
}

func hidePlayer(ranking control.Ranking, args []string) (string, error) {
	player, err := onePlayer(ranking, args[0])
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("Hid %s. To undo it: fairfrag players show %s", label(player), player.ID), ranking.Hide(player.ID)
}

func showPlayer(ranking control.Ranking, args []string) (string, error) {
	player, err := onePlayer(ranking, args[0])
	if err != nil {
		return "", err
	}
	return label(player) + " is shown.", ranking.Show(player.ID)
}

// candidates falls back on the names that contain the text, since clan tags are hard to type.
func candidates(ranking control.Ranking, nameOrID string) (found []ranks.Candidate, exact bool, err error) {
	if found, err = ranking.Find(nameOrID); err != nil || len(found) > 0 {
		return found, true, err
	}
	everyone, err := ranking.Everyone()
	for _, row := range everyone {
		if strings.Contains(strings.ToLower(row.Name), strings.ToLower(nameOrID)) {
			found = append(found, ranks.Candidate{Row: row})
		}
	}
	if err == nil && len(found) == 0 {
		err = fmt.Errorf("no player has the name or ID %q: `fairfrag ranks --all` lists the names", nameOrID)
	}
	return found, false, err
}

func onePlayer(ranking control.Ranking, nameOrID string) (ranks.Candidate, error) {
	const suggested = 10
	found, exact, err := candidates(ranking, nameOrID)
	switch {
	case err != nil:
		return ranks.Candidate{}, err
	case !exact:
		return ranks.Candidate{}, fmt.Errorf("nobody is called %q: give a whole name or an ID, such as\n%s", nameOrID, describePlayers(found[:min(len(found), suggested)]))
	case len(found) > 1:
		return ranks.Candidate{}, fmt.Errorf("%d players are called %q: give one of these IDs instead\n%s", len(found), nameOrID, describePlayers(found))
	}
	return found[0], nil
}

func label(p ranks.Candidate) string { return fmt.Sprintf("%s (%s)", text.Plain(p.Name), p.ID) }

func describePlayers(players []ranks.Candidate) string {
	lines := make([]string, len(players))
	for i, p := range players {
		lines[i] = fmt.Sprintf("%s  %s  games %d, skill %.2f, last played %s", p.ID, text.Plain(p.Name), p.Games, p.Skill, p.LastPlayed.Format(time.DateOnly))
		if p.Rank > 0 {
			lines[i] += fmt.Sprint(", rank ", p.Rank)
		}
		if p.Hidden {
			lines[i] += ", hidden"
		}
		if len(p.Merged) > 0 {
			lines[i] += ", includes " + joinIDs(p.Merged)
		}
	}
	return strings.Join(lines, "\n")
}

func joinIDs(ids []ranks.PlayerID) string {
	texts := make([]string, len(ids))
	for i, id := range ids {
		texts[i] = id.String()
	}
	return strings.Join(texts, ", ")
}
