package ranks_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
)

func Example() {
	dir, err := os.MkdirTemp("", "ranks")
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(dir)
	store, err := ranks.Open(filepath.Join(dir, "fairfrag.db"), ranks.Options{Rules: &ranks.Rules{RankMinGames: 1}})
	if err != nil {
		log.Panic(err)
	}
	defer store.Close()

	duel := ranks.Result{ID: 1, Map: "DM-Rankin", GameType: "DM", Start: time.Now(), Seconds: 600, PlayedOut: true, Players: []ranks.Entry{
		{Key: "key-1", Name: "Ann", Counts: true, Score: 12, Seconds: 600},
		{Key: "key-2", Name: "Bob", Counts: true, Score: 25, Seconds: 600},
	}}
	added, err := store.Add(duel, duel)
	if err != nil {
		log.Panic(err)
	}
	fmt.Printf("%+v\n", added)
	top, err := store.Top(10)
	if err != nil {
		log.Panic(err)
	}
	for _, row := range top {
		fmt.Println(row.Rank, row.Name, row.Skill)
	}
	// Output:
	// {New:1 Replaced:0 Duplicate:1 Voided:0}
	// 1 Bob 25
	// 2 Ann 12
}
