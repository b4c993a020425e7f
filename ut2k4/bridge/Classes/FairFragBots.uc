// FairFragBots adds and removes the bots that fairfrag asks for, and meanwhile keeps the game from adding its own.
class FairFragBots extends Info;

const MAX_HEAD_COUNT = 32;

var DeathMatch Game;
var bool bInCharge;
var bool bAdding;  // the bot being spawned is one of ours
var int AdminMinPlayers;

function TakeCharge()
{
	if (bInCharge || TeamGame(Game) == None || Game.bPlayersVsBots)
		return;
	bInCharge = true;
	AdminMinPlayers = Game.MinPlayers;
	KeepHeadCount(0);
}

function Release()
{
	if (bInCharge)
		Game.MinPlayers = AdminMinPlayers;
	bInCharge = false;
}

// The game adds and removes bots until the head count is MinPlayers.
function KeepHeadCount(int Change)
{
	if (bInCharge)
		Game.MinPlayers = Game.NumPlayers + Game.NumBots + Change;
}

// The game's own AddBot is used, because mods override it. It picks the smaller team at the game's
// difficulty, so for the length of the call the other team is made to look full.
function AddBot(int TeamIndex, int Difficulty)
{
	local TeamGame TG;
	local float GameDifficulty;
	local bool bBalanceTeams;

	if (!bInCharge || TeamIndex < 0 || TeamIndex > 1 || Game.bWaitingToStartMatch || Game.bGameEnded
		|| Game.NumPlayers + Game.NumBots >= MAX_HEAD_COUNT)
		return;
	TG = TeamGame(Game);
	GameDifficulty = TG.AdjustedDifficulty;
	bBalanceTeams = TG.bBalanceTeams;

	TG.AdjustedDifficulty = Difficulty;
	TG.bBalanceTeams = true;
	TG.Teams[1 - TeamIndex].Size += 100;
	KeepHeadCount(1);
	bAdding = true;
	TG.AddBot();
	bAdding = false;
	KeepHeadCount(0);
	TG.Teams[1 - TeamIndex].Size -= 100;
	TG.bBalanceTeams = bBalanceTeams;
	TG.AdjustedDifficulty = GameDifficulty;
}

function SetBot(Bot B, int Difficulty)
{
	if (bInCharge && B != None)
		B.InitializeSkill(Difficulty);
}

function DropBot(Bot B)
{
	if (!bInCharge || B == None)
		return;
	// KillBot makes the bot kill itself, which in team deathmatch would cost its team a point.
	if (TeamGame(Game).bScoreTeamKills && B.Pawn != None && Vehicle(B.Pawn) == None && B.PlayerReplicationInfo.HasFlag == None)
		B.Pawn.Destroy();
	if (B != None)
		Game.KillBot(B);
	KeepHeadCount(0);
}
