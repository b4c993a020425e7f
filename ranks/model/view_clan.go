package model

// ClanRow is one clan in the ranking of clans.
type ClanRow struct {
	Rank    Rank    `json:"rank"` // by Rules.RankBy, among clans with two ranked members
	Tag     string  `json:"tag"`  // without its brackets; any printable text
	Name    string  `json:"name"` // the configured name, or Tag
	Members int     `json:"members"`
	Ranked  int     `json:"ranked"` // of Members
	Games   int     `json:"games"`  // summed over the members
	Skill   float64 `json:"skill"`  // the mean of all members
	Rating  float64 `json:"rating"` // likewise
	Record          // against other clans
}

// Record counts matches between clans: those in which each team was mostly one clan's.
type Record struct {
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
	Draws  int `json:"draws"`
}

// ClanList is part of the ranking of clans.
type ClanList struct {
	Rows  []ClanRow `json:"rows"`
	Total int       `json:"total"`
}

// Clan is all that is public of one clan.
type Clan struct {
	ClanRow
	Players []Row    `json:"players"` // the page of members asked for, ranked ones first
	Versus  []Versus `json:"versus"`  // the 50 most met
}

// Versus is a clan's record against one other.
type Versus struct {
	Tag  string `json:"tag"`
	Name string `json:"name"`
	Gone bool   `json:"gone,omitempty"` // the other clan is no longer listed
	Record
}
