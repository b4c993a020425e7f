package identity

import (
	"cmp"
	"slices"

	"github.com/fairfrag/fairfrag/ranks/model"
)

// An Account is the people who have played on one key. The first is its owner.
// There are others only if several have played on it at once.
type Account struct{ People []Person }

// A Person is one of the people on a key.
type Person struct {
	ID    model.PlayerID // before merges
	Names []string       // folded, newest first
}

// Identify returns the ID behind each of the names that played on key in one match, and remembers the names.
//
// A name that the key has had before belongs to the same person as then. A new name counts as a rename of the first
// person who is not otherwise in the match. Only if they all are does it make a new person.
func (a *Account) Identify(key string, names []string, d *Decisions) []model.PlayerID {
	folded := make([]string, len(names))
	for i, name := range names {
		folded[i] = Fold(cmp.Or(name, DefaultName))
	}
	ids := make([]model.PlayerID, len(names))
	if key == "" { // People without a key have only their names.
		for i, name := range folded {
			ids[i] = PlayerID("", name)
		}
		return ids
	}
	if len(a.People) == 0 {
		a.People = []Person{{ID: PlayerID(key, "")}}
	}
	present := a.assign(key, folded, d)
	for i, name := range folded {
		ids[i] = a.People[slices.Index(present, name)].ID
	}
	for i, name := range present {
		a.remember(i, name)
	}
	return ids
}

// assign returns the name that each person plays under, or "" for one who is absent. It adds people as needed.
func (a *Account) assign(key string, names []string, d *Decisions) []string {
	present := make([]string, len(a.People))
	for i, p := range a.People {
		if at := slices.IndexFunc(p.Names, func(name string) bool { return slices.Contains(names, name) }); at >= 0 {
			present[i] = p.Names[at]
		}
	}
	var unknown []string
	for _, name := range names {
		if !slices.Contains(present, name) && !slices.Contains(unknown, name) {
			unknown = append(unknown, name)
		}
	}
	slices.SortFunc(unknown, defaultLast)
	for _, name := range unknown {
		absent, id := slices.Index(present, ""), PlayerID(key, name)
		// The first release made a new person of every new name on a shared key. If the admin has hidden or merged
		// such a person, they must stay separate.
		separate := len(a.People) > 1 && d.Concern(id) && !slices.ContainsFunc(a.People, func(p Person) bool { return p.ID == id })
		if absent >= 0 && !separate {
			present[absent] = name
		} else {
			a.People, present = append(a.People, Person{ID: id}), append(present, name)
		}
	}
	return present
}

// defaultLast orders names so that DefaultName comes last.
func defaultLast(a, b string) int {
	switch {
	case IsDefault(a):
		return 1
	case IsDefault(b):
		return -1
	default:
		return cmp.Compare(a, b)
	}
}

// remember makes name the newest of one person, and takes it from the others.
func (a *Account) remember(person int, name string) {
	p := &a.People[person]
	if IsDefault(name) || len(p.Names) > 0 && p.Names[0] == name {
		return
	}
	for i := range a.People {
		a.People[i].Names = slices.DeleteFunc(a.People[i].Names, func(n string) bool { return n == name })
	}
	p.Names = Renamed(p.Names, name)
}
