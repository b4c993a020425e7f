package statslog

import "testing"

func TestWhoIsWho(t *testing.T) {
	const ann = "1 login 7 #a Ann; 10 SG; 20 S 7 1 frag;"
	const end = "; 610 EG fraglimit"
	checkBoards(t, []boardCase{
		{"a reconnect is summed, with the suicide of quitting", dm, ann + "110 K 7 Suicided 7 Gun; 110 S 7 -1 self_frag; 110 D 7; 210 login 8 #a Ann; 220 S 8 3 frag" + end, "Ann 3 in 500"},
		{"so are spells between spectating", dm, ann + "110 D 7; 120 S 7 1 frag; 510 C 7 #a user secret; 520 S 7 2 frag" + end, "Ann 3 in 200"},
		{"a quick reconnect is one player, who keeps her name", dm, ann + "100 login 8 #a Player; 105 S 8 2 frag; 115 S 7 -1 self_frag; 115 D 7" + end, "Ann 2 in 600"},
		{"even if the dropped connection gets an assist", dm, ann + "100 login 8 #a Player; 105 S 8 2 frag; 110 S 7 5 flag_cap_assist; 115 D 7" + end, "Ann 8 in 600"},
		{"the latest name is shown", dm, ann + "30 G NameChange 7 Annie; 40 G NameChange 7 player" + end, "Annie 1 in 600"},
		{"two who score at once on one key are two", dm, ann + "20 login 8 #a Bob; 30 S 8 5 frag; 40 S 7 1 frag" + end, "Bob 5 in 590; Ann 2 in 600"},
		{"and their reconnects go by name", dm, "1 login 6 #a Bob; 2 D 6;" + ann + "20 login 8 #a Bob; 30 S 8 5 frag; 40 S 7 1 frag; 120 D 8; 510 login 9 #a BOB; 520 S 9 1 frag" + end, "BOB 6 in 200; Ann 2 in 600"},
		{"two keys with one name are two", dm, ann + "110 D 7; 110 login 8 #b Ann" + end, "Ann 1 in 100; Ann 0 in 500"},
		{"a number can pass to someone else", dm, ann + "110 D 7; 110 login 7 #b Bob; 120 S 7 4 frag" + end, "Bob 4 in 500; Ann 1 in 100"},
		{"OLStats' bots are never ranked", dm, ann + "110 C 6 Gorge; 110 G NameChange 6 [BOT]Gorge; 110 BI 6 4.00; 120 S 6 9 frag" + end, "Gorge 9 in 500 (bot); Ann 1 in 600"},
		{"a human may call himself one", dm, ann + "110 login 8 #b [BOT]Bob" + end, "Ann 1 in 600; [BOT]Bob 0 in 500"},
		{"a human without a key goes by name", dm, ann + "110 C 8; 110 G NameChange 8 Bob; 210 D 8; 510 C 9; 510 G NameChange 9 bob" + end, "Ann 1 in 600; bob 0 in 200"},
	})
}

func TestKeyIsTheFirst32HexDigits(t *testing.T) {
	for _, rest := range []string{key("a"), key("A") + "\t\t", key("a") + "\tuser\tsecret", key("a") + "_more"} {
		r := mustRead(t, header(dm)+"1\tC\t0\t"+rest+"\n"+script("1 PS 0 192.0.2.1:7777 10000 #b; 10 SG; 610 EG timelimit"))
		if e := r.Players[0]; e.Key != key("a") || e.Alias != key("b") || e.Name != "Player" {
			t.Errorf("%q gave %+v", rest, e)
		}
	}
}

func TestTeams(t *testing.T) {
	const end = "; 610 T 0 1 flag_cap; 610 EG timelimit"
	const crowd = duel + "10 login 3 #c Cat 0; 50 D 3; 110 C 3 #c;"
	const others = "Ann red 0 in 600; Bob blue 0 in 600; "
	checkBoards(t, []boardCase{
		{"any team means the other one, and the score is kept", ctf, duel + "20 S 1 1 frag; 110 G TeamChange 1 255" + end, "Ann blue 1 in 600; Bob blue 0 in 600; 1:0 red"},
		{"so does the player's own", ctf, duel + "110 G TeamChange 2 1" + end, "Ann red 0 in 600; Bob red 0 in 600; 1:0 red"},
		{"the side played on longest is given", ctf, duel + "600 G TeamChange 2 0" + end, others + "1:0 red"},
		{"a move before the start", ctf, "1 login 1 #a Ann 1; 2 login 2 #b Bob 1; 5 G TeamChange 1 0; 10 SG" + end, others + "1:0 red"},
		{"a spectator returns to the same team if nothing says otherwise", ctf, crowd + end, others + "Cat red 0 in 540; 1:0 red"},
		{"or to the smaller one", ctf, duel + "10 login 3 #c Cat 0; 50 D 3; 100 D 2; 110 C 3 #c" + end, "Ann red 0 in 600; Bob blue 0 in 90; Cat blue 0 in 540; 1:0 red"},
		{"a death gives the team away", ctf, crowd + "500 K 1 Rocket 3 Gun" + end, others + "Cat blue 0 in 540; 1:0 red"},
		{"so does a flag", ctf, crowd + "500 G flag_taken 3 0" + end, others + "Cat blue 0 in 540; 1:0 red"},
		{"which also moves an earlier fall", tdm, crowd + "200 K -1 Fell 3 Gun; 200 T 0 1 team_frag; 500 S 3 1 frag; 500 T 1 1 tdm_frag; 600 T 0 1 tdm_frag; 610 EG timelimit",
			"Cat blue 1 in 540; " + others + "1:0 red"},
	})
}
