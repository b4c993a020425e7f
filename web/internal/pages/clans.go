package pages

import (
	"cmp"
	"fmt"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

var errNoClan = request.NotFound("There is no such clan. A clan's address ends in its tag, without the brackets; all are listed under Clans.")

type clansPage struct {
	ranks.ClanList
	Search string
	RankBy string
	Pager  request.Pager
}

func loadClans(store *ranks.Store, r *request.Request, size int) (p clansPage, err error) {
	if p.Search, p.Pager = r.Text("q"), r.Pager(size); r.Err != nil {
		return p, r.Err
	}
	p.ClanList, err = store.SearchClans(p.Search, p.Pager.Rows())
	p.Pager.Total = p.Total
	return p, err
}

// Clans loads the page that ranks the clans.
func Clans(store *ranks.Store, r *request.Request) (Page, error) {
	p, err := loadClans(store, r, pageRows)
	p.RankBy = cmp.Or(store.Rules().RankBy, ranks.RankBySkill)
	return p, cmp.Or(err, p.Pager.CheckExists())
}

// ClansJSON loads one page of the list of clans.
func ClansJSON(store *ranks.Store, r *request.Request) ([]ranks.ClanRow, request.Pager, error) {
	p, err := loadClans(store, r, apiRows)
	return p.Rows, p.Pager, err
}

func (p clansPage) Head() Head {
	h := Head{Title: "Clans", Section: "/clans"}
	for _, clan := range p.Rows[:min(3, len(p.Rows))] {
		if clan.Rank > 0 {
			h.Description += fmt.Sprintf("%d. %s · ", clan.Rank, format.PlainName(clan.Name))
		}
	}
	h.Description += format.Plural(p.Total, "clan", "clans") + "."
	return h
}

type clanPage struct {
	ranks.Clan
	Pager       request.Pager // of the members
	ClanMatches ranks.MatchList
}

func loadClan(store *ranks.Store, r *request.Request, size int) (p clanPage, err error) {
	if p.Pager = r.Pager(size); r.Err != nil {
		return p, r.Err
	}
	p.Clan, err = store.Clan(r.PathValue("tag"), p.Pager.Rows())
	p.Pager.Total = p.Members
	return p, replaceNotFound(err, errNoClan)
}

// Clan loads a clan's page.
func Clan(store *ranks.Store, r *request.Request) (Page, error) {
	p, err := loadClan(store, r, pageRows)
	if err == nil {
		p.ClanMatches, err = store.Matches(ranks.MatchQuery{Clan: p.Tag, Page: ranks.Page{Limit: recentMatches}})
	}
	return p, cmp.Or(err, p.Pager.CheckExists())
}

// ClanJSON loads one clan, with a page of its members.
func ClanJSON(store *ranks.Store, r *request.Request) (ranks.Clan, error) {
	p, err := loadClan(store, r, apiRows)
	return p.Clan, err
}

func (p clanPage) Head() Head {
	return Head{
		Title:   format.PlainName(p.Name),
		Section: "/clans",
		Description: fmt.Sprintf("%s · %s · skill %s · %d won, %d drawn and %d lost against other clans.",
			p.RankText(), format.Plural(p.Members, "member", "members"), format.Decimal(p.Skill), p.Wins, p.Draws, p.Losses),
	}
}

func (p clanPage) RankText() string {
	if p.Rank == 0 {
		return "Clan, not ranked yet"
	}
	return "Clan rank " + format.Count(int(p.Rank))
}
