package ranks

// ClanRule names a clan and, by player name, members whose names lack its tag.
type ClanRule struct {
	Tag     string
	Name    string
	Members []string
}

// Options say how to open a store. The zero value opens or creates one and keeps its rules.
type Options struct {
	Rules *Rules // replaces the stored rules
	Clans []ClanRule
	// ReadOnly never creates or changes the file, and shares it with other readers.
	ReadOnly bool
}
