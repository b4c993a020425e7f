package web

import (
	"fmt"
	"net/http"

	"github.com/fairfrag/fairfrag/ranks"
)

var errNoClan = notFound("There is no such clan. A clan's address ends in its tag, without the brackets; all are listed under Clans.")

type clansPage struct {
	ranks.ClanList
	Pager pager
}

func (s *Site) clans(r *http.Request, size int) (p clansPage, err error) {
	q := s.query(r)
	if p.Pager = q.pager(size); q.err != nil {
		return p, q.err
	}
	p.ClanList, err = s.store.Clans(p.Pager.rows())
	p.Pager.Total = p.Total
	return p, err
}

func (s *Site) clansPage(r *http.Request) (clansPage, error) {
	p, err := s.clans(r, pageRows)
	if err != nil {
		return p, err
	}
	return p, p.Pager.exists()
}

func (s *Site) apiClans(r *http.Request) ([]ranks.ClanRow, pager, error) {
	p, err := s.clans(r, apiRows)
	return p.Rows, p.Pager, err
}

func (p clansPage) head() head {
	h := head{Title: "Clans", Section: "/clans"}
	for _, clan := range p.Rows[:min(3, len(p.Rows))] {
		if clan.Rank > 0 {
			h.Description += fmt.Sprintf("%d. %s · ", clan.Rank, plain(clan.Name))
		}
	}
	h.Description += plural(p.Total, "clan", "clans") + "."
	return h
}

type clanPage struct {
	ranks.Clan
	Pager pager // of the members
}

func (s *Site) clan(r *http.Request, size int) (p clanPage, err error) {
	q := s.query(r)
	if p.Pager = q.pager(size); q.err != nil {
		return p, q.err
	}
	p.Clan, err = s.store.Clan(r.PathValue("tag"), p.Pager.rows())
	p.Pager.Total = p.Members
	return p, ifMissing(err, errNoClan)
}

func (s *Site) clanPage(r *http.Request) (clanPage, error) {
	p, err := s.clan(r, pageRows)
	if err != nil {
		return p, err
	}
	return p, p.Pager.exists()
}

func (s *Site) apiClan(r *http.Request) (ranks.Clan, error) {
	p, err := s.clan(r, apiRows)
	return p.Clan, err
}

func (p clanPage) head() head {
	return head{
		Title:   plain(p.Name),
		Section: "/clans",
		Description: fmt.Sprintf("%s · %s · skill %s · %d won, %d drawn and %d lost against other clans.",
			p.Standing(), plural(p.Members, "member", "members"), decimal(p.Skill), p.Wins, p.Draws, p.Losses),
	}
}

func (p clanPage) Standing() string {
	if p.Rank == 0 {
		return "Clan, not ranked yet"
	}
	return "Clan rank " + count(int(p.Rank))
}
