package sim_test

import (
	"fmt"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

// Before the match starts, addbots seems to do nothing. An admin who repeats it gets too many bots at the start.
func Example() {
	server := sim.New(sim.Config{Peaceful: true})
	defer server.Close()
	server.Join(sim.Named("Ann"), sim.Red)
	for range 3 {
		server.Console("addbots 1")
	}
	fmt.Println(server.State().Phase, len(server.State().Roster))
	server.Advance(10 * time.Second)
	fmt.Println(server.State().Phase, len(server.State().Roster))
	// Output:
	// pending 1
	// playing 4
}
