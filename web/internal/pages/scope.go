package pages

import "github.com/fairfrag/fairfrag/web/internal/request"

// gameType returns one of those that have been played, or nothing for all.
func gameType(r *request.Request, played []string) string {
	if i := r.Choice("type", append([]string{"all"}, played...)...); i > 0 {
		return played[i-1]
	}
	return ""
}

// typeTabs returns nothing where there is nothing to choose from.
func typeTabs(r *request.Request, played []string, current string) []request.Tab {
	if len(played) < 2 {
		return nil
	}
	tabs := []request.Tab{{Label: "All", Link: r.With("type", ""), Current: current == ""}}
	for _, gameType := range played {
		tabs = append(tabs, request.Tab{Label: gameType, Link: r.With("type", gameType), Current: gameType == current})
	}
	return tabs
}
