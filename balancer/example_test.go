package balancer_test

import (
	"fmt"

	"github.com/fairfrag/fairfrag/balancer"
)

func ExampleDraw() {
	players := []balancer.Player{
		{Name: "Xan", Skill: 1500}, {Name: "Malcolm", Skill: 1200}, {Name: "Lauren", Skill: 1000},
		{Name: "Brock", Skill: 900}, {Name: "Gorge", Skill: 1100},
	}
	lineup, err := balancer.Draw(players, balancer.DefaultSettings())
	if err != nil {
		panic(err)
	}
	for i, p := range players {
		fmt.Println(p.Name, lineup.Teams[i])
	}
	for _, bot := range lineup.Bots {
		fmt.Println(balancer.DifficultyName(bot.Difficulty), "bot", bot.Team)
	}
	// Output:
	// Xan red
	// Malcolm blue
	// Lauren red
	// Brock red
	// Gorge blue
	// Adept bot blue
}
