package ut2k4_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

func manySkills(n int) map[string]float64 {
	all := map[string]float64{}
	for i := range n {
		all[fmt.Sprintf("Player_number_%03d", i+1)] = float64(1000 - i)
	}
	return all
}

func TestAnswers(t *testing.T) {
	overEachLink(t, setup{skills: skills}, func(e *env) {
		e.Join(sim.Named("Ann"), sim.Red)
		e.wait(5)
		e.StartMatch()
		e.wait(5)
		e.Join(sim.Named("Zoë"), sim.Blue)
		e.wait(10)
		e.expect(e.ask("Ann", "RANKS"), "Top 5: 1. Ann 40.0, 2. Bob 30.0, 3. Ed 25.0, 4. Cy 20.0, 5. Di 10.0")
		e.expect(e.ask("Zoë", "ranks  2"), "Top 2: 1. Ann 40.0, 2. Bob 30.0\nZoë needs 10 more games to be ranked.")
		e.expect(e.ask("Ann", "ranks 201"), "ranks takes a number from 1 to 200.")
		e.expect(e.ask("Ann", "balance"), "No move or swap would make the teams fairer.")
		e.expect(e.ask("Ann", "dance"), "")
		if got := e.ask("Ann", "help"); !strings.Contains(got, "friend NAME") {
			e.Errorf("help: %q", got)
		}
		e.Spectate("Zoë")
		e.wait(5)
		got := e.ask("Zoë", "skills")
		for _, want := range []string{"Red 40.0, ", "Ann 40.0 (#1)", "Blue 40.0, ", " 40.0 (Adept bot)", "Difference in skill: 0.0."} {
			if !strings.Contains(got, want) {
				e.Errorf("skills lacks %q: %q", want, got)
			}
		}
	})
}

func TestLookingPeopleUp(t *testing.T) {
	overEachLink(t, setup{skills: skills, opts: func(o *ut2k4.Options) { o.PageURL = "https://example.org/" }}, func(e *env) {
		e.join("Bob", "Zoë")
		e.wait(5)
		bob, _ := e.store.Lookup([]ranks.Who{{Name: "Bob"}}, "", time.Now())
		want := fmt.Sprintf("Bob is number 2, with skill 30.0. Rating %.0f, games 10.", bob[0].Estimate.Value)
		if e.bridged() {
			want += "\nhttps://example.org/players/" + bob[0].ID.String()
		}
		e.expect(e.ask("Bob", "rank"), want)
		e.expect(e.ask("Zoë", "rank BOB"), want)
		e.expect(e.ask("Zoë", "rank"), "Zoë needs 10 more games to be ranked.")
		e.expect(e.ask("Bob", "rank 2"), "Top 2: 1. Ann 40.0, 2. Bob 30.0")
		nobody := e.ask("Zoë", "rank Nobody")
		if err := e.store.Hide(bob[0].ID); err != nil {
			e.Fatal(err)
		}
		e.expect(e.ask("Zoë", "rank Bob"), nobody)
	})
}

func TestRankFindsANameAsPlayersTypeIt(t *testing.T) {
	play(t, setup{links: byBridge, skills: map[string]float64{"[FLAK]Quasar": 30, "[A]Moth": 20, "[B]Moth": 10, "Big_Bob": 5}}, func(e *env) {
		e.join("Ann")
		e.wait(1)
		if got := e.ask("Ann", "stats quasar"); !strings.HasPrefix(got, "[FLAK]Quasar is number 1") {
			e.Errorf("got %q", got)
		}
		if got := e.ask("Ann", "rank big bob"); !strings.HasPrefix(got, "Big_Bob is number 4") {
			e.Errorf("got %q", got)
		}
		e.expect(e.ask("Ann", "rank Moth"), "That name fits nobody, or several. Give the whole name, with any clan tag.")
	})
}

func TestLongRanks(t *testing.T) {
	overEachLink(t, setup{skills: manySkills(210), opts: func(o *ut2k4.Options) { o.PageURL = "https://example.org" }}, func(e *env) {
		const asker = "Player_number_205"
		e.join(asker)
		e.wait(5)
		got := e.ask(asker, "ranks 200")
		e.wait(10)
		got += e.heard(asker)
		if !strings.HasSuffix(got, asker+" is number 205, with skill 796.0.") {
			e.Errorf("no own rank in %q", got)
		}
		if e.bridged() && !strings.Contains(got, "200. Player_number_200 801.0") {
			e.Errorf("the list is short: %q", got)
		}
		if !e.bridged() && (strings.Count(got, "\n") > 5 || !strings.Contains(got, "https://example.org")) {
			e.Errorf("said in public: %q", got)
		}
	})
}

func TestBalanceNamesTheBestSwapOfThoseWhoHaveNotSaidNo(t *testing.T) {
	play(t, setup{links: byWebAdmin, skills: skills, game: freeSwitching}, func(e *env) {
		e.join("Ann", "Cy", "Bob", "Di")
		e.StartMatch()
		e.wait(5)
		e.ask("Ann", "no")
		e.expect(e.ask("Cy", "teams"), "Fairest swap: Bob with Di. Switch while you are dead, or you lose a point.")
		e.expect(e.teams(), "Ann Bob | Cy Di")
	})
}

func TestOnlyAdminBalance(t *testing.T) {
	play(t, setup{links: bothLinks, opts: func(o *ut2k4.Options) { o.OnlyAdminBalance = true }}, func(e *env) {
		e.Join(sim.Person{Name: "Boss", Admin: true}, sim.Red)
		e.Join(sim.Named("Ann"), sim.Blue)
		e.wait(5)
		e.expect(e.ask("Ann", "balance"), "Only an admin who is logged in may call for a balance.")
		e.expect(e.ask("Boss", "balance"), "The teams are drawn: nobody needs to move.")
		e.Say("Ann", "Mutate teams")
		e.wait(5)
		e.expect(e.heard("Boss"), "Only an admin who is logged in may call for a balance.")
	})
}

func TestManyCallsForTeamsGetOnePublicReply(t *testing.T) {
	overEachLink(t, setup{skills: skills, game: freeSwitching}, func(e *env) {
		e.startAs("Ann Di", "Bob Cy")
		for _, wait := range []int{5, 5, 20} {
			e.Say("Ann", "teams")
			e.wait(wait)
		}
		const reply = "No move or swap would make the teams fairer."
		e.expect(e.heard("Bob"), reply)
		e.Say("Di", "teams plz")
		e.wait(5)
		e.expect(e.heard("Bob"), reply)
	})
}

func TestYesByWebAdminSaysHowToSwitch(t *testing.T) {
	play(t, setup{links: byWebAdmin}, func(e *env) {
		e.join("Ann")
		e.wait(5)
		e.expect(e.ask("Ann", "yes"), "Ann, you cannot be moved here. Type switchteam in the console.")
	})
}

func TestSpammerIsSlowedAndOthersAnswered(t *testing.T) {
	overEachLink(t, setup{skills: manySkills(60)}, func(e *env) {
		e.join("Pest", "Ann")
		e.wait(5)
		for i := range 60 {
			e.Say("Pest", fmt.Sprint("!ranks ", i+1))
			e.Mutate("Pest", fmt.Sprint("ranks ", i+1))
			if i != 10 {
				e.wait(1)
			} else if got := e.ask("Ann", "ranks 0"); !strings.Contains(got, "ranks takes a number") {
				e.Errorf("Ann heard %q", got)
			}
		}
		if status := e.sidecar.Status(); status.Throttled < 10 {
			e.Errorf("%+v", status)
		}
	})
}

func TestOldChatIsNotAnsweredAgain(t *testing.T) {
	play(t, setup{links: byWebAdmin}, func(e *env) {
		// Answers start with this name, so the sidecar's own lines look like commands.
		e.join("Ann", "Ann:")
		e.wait(5)
		e.expect(e.ask("Ann", "ranks"), "Nobody is ranked yet.\nAnn needs 10 more games to be ranked.")
		e.stop()
		e.start()
		e.wait(20)
		e.expect(e.heard("Ann"), "")

		e.ChangeMap()
		e.wait(40)
		e.expect(e.ask("Ann", "ranks"), "Nobody is ranked yet.\nAnn needs 10 more games to be ranked.")
		e.wait(20)
		e.expect(e.heard("Ann"), "")
	})
}

func TestClaimNeedsMoreThanAName(t *testing.T) {
	var claimed ranks.PlayerID
	claim := func(o *ut2k4.Options) {
		o.Claim = func(code string, player ranks.PlayerID) error {
			if code != "AB12" {
				return errors.New("that code is not known")
			}
			claimed = player
			return nil
		}
	}
	overEachLink(t, setup{skills: skills, opts: claim}, func(e *env) {
		ann, _ := e.store.Lookup([]ranks.Who{{Key: sim.Named("Ann").Key}}, "", time.Now())
		impostor := sim.Named("Impostor")
		impostor.Name = "Ann"
		e.Join(impostor, sim.Red)
		e.wait(10)
		if e.ask("Ann", "claim AB12"); claimed == ann[0].ID {
			e.Error("Ann's rank was claimed by her name")
		}
		e.Leave("Ann")
		e.ChangeMap()
		e.wait(40)
		e.join("Ann")
		e.wait(10)
		e.expect(e.ask("Ann", "claim XX"), "Ann, that code is not known.")
		e.expect(e.ask("Ann", "claim AB12"), "Ann, the lobby now knows you.")
		e.expect(claimed.String(), ann[0].ID.String())
		claimed = 0
	})
}

func TestHiddenPlayersShowNoFigures(t *testing.T) {
	play(t, setup{links: byBridge, skills: skills}, func(e *env) {
		ann, _ := e.store.Lookup([]ranks.Who{{Name: "Ann"}}, "", time.Now())
		if err := e.store.Hide(ann[0].ID); err != nil {
			e.Fatal(err)
		}
		e.join("Ann", "Bob", "Cy", "Di")
		e.wait(5)
		if shown := fmt.Sprint(e.ask("Bob", "ranks"), e.sidecar.View()); strings.Contains(shown, "Ann") || strings.Contains(e.ask("Bob", "skills"), "Ann 4") {
			e.Errorf("shown: %s", shown)
		}
	})
}

func TestChatIsAnsweredOnceOverAnyLinks(t *testing.T) {
	oldMutator := func(c *sim.Config) { c.Bridge.FirstRelease = true }
	for _, s := range []setup{{links: byBridge}, {links: byWebAdmin}, {links: bothLinks}, {links: bothLinks, game: oldMutator}} {
		s.skills = skills
		play(t, s, func(e *env) {
			e.join("Ann", "Bob")
			e.wait(10)
			for _, c := range [][2]string{
				{"Teams!", "The teams are drawn: nobody needs to move."},
				{"teams are unfair", ""},
				{"no", ""},
				{" ! Top  1", "Top 1: 1. Ann 40.0"},
				{"!top 1 dm", "Top 1 in DM: 1. Ann 40.0"},
				{"mutate ranks CTF", "ranks takes a number, or a game type that is played here: DM"},
				{"!elo Nobody", "That name fits nobody, or several. Give the whole name, with any clan tag."},
			} {
				e.TakeEvents()
				e.Say("Ann", c[0])
				e.wait(6)
				e.expect(e.heard("Bob"), c[1])
			}
		})
	}
}

func TestLineAfterAMatchCanBeSwitchedOffForGood(t *testing.T) {
	play(t, setup{links: byBridge, skills: skills}, func(e *env) {
		e.join("Ann", "Bob")
		playOne := func(killer, victim string) {
			e.wait(15)
			e.StartMatch()
			e.wait(150)
			e.Kill(killer, victim)
			e.EndMatch()
			e.TakeEvents()
			e.wait(50)
		}
		playOne("Bob", "Ann")
		if got := e.heard("Ann"); !regexp.MustCompile(`^You placed 2 of 2\. Rating \d+ \(-\d+\)\. To stop these: !recap off$`).MatchString(got) {
			e.Errorf("Ann heard %q", got)
		}
		playOne("Ann", "Bob")
		if got := e.heard("Ann"); !regexp.MustCompile(`^You placed 1 of 2\. Rating \d+ \(\+\d+\)\.$`).MatchString(got) {
			e.Errorf("after the next match, Ann heard %q", got)
		}
		e.expect(e.ask("Ann", "recap off"), "Ann, your line after each match is off.")
		e.stop()
		e.start()
		playOne("Bob", "Ann")
		var told []string
		for _, event := range e.TakeEvents() {
			if strings.HasPrefix(event.Text, "You placed") {
				told = append(told, event.Name)
			}
		}
		e.expect(fmt.Sprint(told), "[Bob]")
	})
}
