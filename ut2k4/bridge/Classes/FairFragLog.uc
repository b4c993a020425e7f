// FairFragLog writes into the stats log what the game and its mods leave out: true scores and teams, and the bots.
// Its lines have the tag FF, which other readers of these logs skip.
class FairFragLog extends Info;

// PlayerState is a player as of the latest tick. The game wipes their score and team when they go to the spectators.
struct PlayerState
{
	var bool bPlaying;
	var int PlayerNum;
	var int TeamIndex;
	var float Score;
	var int Difficulty;
};

var MutFairFrag Mut;
var FairFragMatch Match;
var array<PlayerState> Seen;  // by PlayerID
var bool bStarted, bBetweenRounds, bEnded;

function WriteLine(string Fields)
{
	if (!bEnded && Mut.Game.GameStats != None)
		Mut.Game.GameStats.Logf(Mut.Game.GameStats.Header() $ "FF" $ Chr(9) $ Fields);
}

function WritePlayer(Controller C, string Reason)
{
	local string Tab, Fields;
	local int i;

	Tab = Chr(9);
	i = C.PlayerReplicationInfo.PlayerID;
	Fields = string(C.PlayerNum) $ Tab $ Seen[i].TeamIndex $ Tab $ Seen[i].Score $ Tab $ Reason;
	if (Bot(C) == None)
		WriteLine("player" $ Tab $ Fields);
	else
		WriteLine("bot" $ Tab $ Fields $ Tab $ Seen[i].Difficulty $ Tab $ Repl(C.PlayerReplicationInfo.PlayerName, Tab, "_"));
}

function WriteHelped(Controller C)
{
	WriteLine("helped" $ Chr(9) $ C.PlayerNum);
}

function WriteScoreboard(string Reason)
{
	local Controller C;

	for (C = Level.ControllerList; C != None; C = C.nextController)
		if (Mut.IsListed(C) && !C.PlayerReplicationInfo.bOnlySpectator)
			WritePlayer(C, Reason);
	WriteLine("teams" $ Chr(9) $ Match.TeamScore(0) $ Chr(9) $ Match.TeamScore(1) $ Chr(9) $ Reason);
}

function Observe(Controller C)
{
	local int i, TeamIndex, Difficulty;
	local string Reason;

	i = C.PlayerReplicationInfo.PlayerID;
	if (i >= Seen.Length)
		Seen.Length = i + 1;
	if (C.PlayerReplicationInfo.bOnlySpectator)
	{
		WriteLeft(C);
		return;
	}
	TeamIndex = Match.TeamOf(C);
	Difficulty = Mut.DifficultyOf(C);
	if (!Seen[i].bPlaying)
		Reason = "join";
	else if (TeamIndex != Seen[i].TeamIndex || Difficulty != Seen[i].Difficulty)
		Reason = "change";
	Seen[i].bPlaying = true;
	Seen[i].PlayerNum = C.PlayerNum;
	Seen[i].TeamIndex = TeamIndex;
	Seen[i].Score = C.PlayerReplicationInfo.Score;
	Seen[i].Difficulty = Difficulty;
	if (Reason != "")
		WritePlayer(C, Reason);
}

function ObserveAll()
{
	local Controller C;

	for (C = Level.ControllerList; C != None; C = C.nextController)
		if (Mut.IsListed(C))
			Observe(C);
}

function WriteLeft(Controller C)
{
	local int i;

	i = C.PlayerReplicationInfo.PlayerID;
	// A controller that never logged in still has the first player's PlayerID.
	if (i >= Seen.Length || !Seen[i].bPlaying || Seen[i].PlayerNum != C.PlayerNum)
		return;
	if (!C.PlayerReplicationInfo.bOnlySpectator)
		Seen[i].Score = C.PlayerReplicationInfo.Score;
	WritePlayer(C, "left");
	Seen[i].bPlaying = false;
}

function Update(bool bBeforeStart)
{
	ObserveAll();
	if (!bBeforeStart && !bStarted)
		WriteScoreboard("start");
	if (Match.bBetweenRounds && !bBetweenRounds)
		WriteScoreboard("round");
	bStarted = !bBeforeStart;
	bBetweenRounds = Match.bBetweenRounds;
}

function WriteEnd()
{
	local PlayerReplicationInfo Winner;

	ObserveAll();
	// In a team game the winner is a team.
	Winner = PlayerReplicationInfo(Mut.Game.GameReplicationInfo.Winner);
	if (Winner != None && Controller(Winner.Owner) != None)
		WriteLine("winner" $ Chr(9) $ Controller(Winner.Owner).PlayerNum);
	WriteScoreboard("end");
	bEnded = true;
}

// GameInfo.EndGame triggers the actors with this Tag just before it closes the log, in every game type.
// GameRules.CheckEndGame would miss Assault, Last Man Standing and ArenaMaster.
event Trigger(Actor Other, Pawn EventInstigator)
{
	if (Mut.Game.bGameEnded)
		WriteEnd();
}
