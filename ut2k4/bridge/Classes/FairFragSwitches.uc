// FairFragSwitches changes a player's team in mid-match. Whatever fairfrag sends, it waits until the player is out of play,
// does so once a match, and does not move anyone who was asked and has not said yes.
class FairFragSwitches extends Info;

const MAX_OPEN_SECONDS = 60;
const UNEVEN_SECONDS = 20;

// A player's answer, numbered as in the protocol.
const NOT_ASKED = 0;
const UNANSWERED = 1;
const SAID_YES = 2;
const SAID_NO = 3;

// Words such as "ok" and "sure" are left out, because players say them to each other all the time.
const YES_WORDS = " yes y ";
const NO_WORDS = " no n nope ";

struct Consent
{
	var int Answer;
	var float OpenUntil;
	var string Reminder;  // the question, until it has been shown again at a death
	var bool bSwitching;
	var int ToTeam;
	var bool bSwitched;
};

var MutFairFrag Mut;
var FairFragMatch Match;
var array<Consent> Consents;  // by PlayerID
var float EvenBy;             // when to see whether a switch has left a team short

// IndexOf returns a player's index in Consents, and makes room for it.
// Because it can resize the array, it must not be called inside the brackets.
function int IndexOf(Controller C)
{
	if (C.PlayerReplicationInfo.PlayerID >= Consents.Length)
		Consents.Length = C.PlayerReplicationInfo.PlayerID + 1;
	return C.PlayerReplicationInfo.PlayerID;
}

function int AnswerOf(Controller C)
{
	local int i;

	i = IndexOf(C);
	return Consents[i].Answer;
}

function bool IsSwitching(Controller C)
{
	local int i;

	i = IndexOf(C);
	return Consents[i].bSwitching;
}

function bool HasSwitched(Controller C)
{
	local int i;

	i = IndexOf(C);
	return Consents[i].bSwitched;
}

function Ask(PlayerController PC, int OpenFor, string Question)
{
	local int i;

	if (PC == None || !Match.bCanSwitch || AnswerOf(PC) == SAID_NO || IsSwitching(PC) || HasSwitched(PC))
		return;
	i = IndexOf(PC);
	Consents[i].Answer = UNANSWERED;
	Consents[i].OpenUntil = Match.Played + Min(OpenFor, MAX_OPEN_SECONDS);
	Consents[i].Reminder = Eval(PC.Pawn != None, Question, "");
	Mut.Show(PC, Question);
}

function bool IsQuestionOpen(int i)
{
	return Consents[i].Answer == UNANSWERED && Match.Played < Consents[i].OpenUntil;
}

// RecordAnswer looks for an answer in a line of chat or a mutate command.
// A plain "no" may be meant for someone else, so it takes back a yes only while a switch is waiting.
function RecordAnswer(PlayerController PC, string Text, bool bCommand)
{
	local int i;
	local bool bQuestion;

	i = IndexOf(PC);
	bQuestion = InStr(Text, "?") >= 0;  // "y?" means "why?"
	Text = " " $ Locs(Mut.WithoutPunctuation(Text)) $ " ";
	if (!bQuestion && (Text == " volunteer " || (InStr(YES_WORDS, Text) >= 0 && IsQuestionOpen(i))))
		Consents[i].Answer = SAID_YES;
	else if (InStr(NO_WORDS, Text) >= 0
		&& (IsQuestionOpen(i) || (Consents[i].Answer == SAID_YES && (bCommand || Consents[i].bSwitching))))
		Consents[i].Answer = SAID_NO;
}

function bool MaySwitch(Controller C, int ToTeam)
{
	return Match.bCanSwitch && (ToTeam == 0 || ToTeam == 1) && Match.TeamOf(C) == 1 - ToTeam
		&& !HasSwitched(C) && (AnswerOf(C) == NOT_ASKED || AnswerOf(C) == SAID_YES);
}

function Schedule(PlayerController PC, int ToTeam)
{
	local int i;

	if (PC == None || !MaySwitch(PC, ToTeam))
		return;
	i = IndexOf(PC);
	Consents[i].bSwitching = true;
	Consents[i].ToTeam = ToTeam;
}

function Cancel(PlayerController PC)
{
	local int i;

	if (PC == None)
		return;
	i = IndexOf(PC);
	Consents[i].OpenUntil = 0;
	Consents[i].bSwitching = false;
}

// No pawn is killed or destroyed here, so a switch costs no point and no death.
function bool IsOutOfPlay(Controller C)
{
	if (C.PlayerReplicationInfo.HasFlag != None || Vehicle(C.Pawn) != None)
		return false;
	return Match.bBetweenRounds || (C.Pawn == None && !Match.HasLimitedLives());
}

function Update()
{
	local Controller C;
	local PlayerController Ready[2];  // by the team that they are to join
	local int i;

	for (C = Level.ControllerList; C != None; C = C.nextController)
	{
		if (!Mut.IsHuman(C))
			continue;
		i = IndexOf(C);
		if (C.Pawn == None && Consents[i].Reminder != "")
		{
			if (IsQuestionOpen(i))
				Mut.Show(PlayerController(C), Consents[i].Reminder);
			Consents[i].Reminder = "";
		}
		if (!Consents[i].bSwitching)
			continue;
		if (Mut.Link == None || !MaySwitch(C, Consents[i].ToTeam))
			Consents[i].bSwitching = false;
		else if (IsOutOfPlay(C))
			Ready[Consents[i].ToTeam] = PlayerController(C);
	}
	// A player switches without a partner only to the smaller team, or where bots can take their place.
	for (i = 0; i < 2; i++)
		if (Ready[i] != None && (Ready[1 - i] != None || Mut.Bots.bInCharge || Shortfall(i) > 0))
			SwitchNow(Ready[i], i);
	if (EvenBy > 0 && Match.Played >= EvenBy)
		EvenWithBots();
}

// Shortfall returns how many players a team has fewer than the other.
function int Shortfall(int TeamIndex)
{
	return TeamGame(Mut.Game).Teams[1 - TeamIndex].Size - TeamGame(Mut.Game).Teams[TeamIndex].Size;
}

function SwitchNow(PlayerController PC, int ToTeam)
{
	local int i;

	i = IndexOf(PC);
	Consents[i].bSwitching = false;
	Consents[i].bSwitched = true;
	if (EvenBy == 0)
		EvenBy = Match.Played + UNEVEN_SECONDS;
	Mut.PutOnTeam(PC, ToTeam);
	Mut.Scores.WriteHelped(PC);
	// This is the message of TeamGame.ChangeTeam.
	Mut.Game.BroadcastLocalizedMessage(Mut.Game.GameMessageClass, 3, PC.PlayerReplicationInfo, None, PC.PlayerReplicationInfo.Team);
	Mut.Show(PC, "You now play for" @ Eval(ToTeam == 0, "red", "blue") $ ". Thank you for evening the teams.");
}

// EvenWithBots fills a team that a switch has left short by two or more.
function EvenWithBots()
{
	local int TeamIndex, Count;

	EvenBy = 0;
	for (TeamIndex = 0; TeamIndex < 2; TeamIndex++)
		if (Shortfall(TeamIndex) >= 2)
			for (Count = Shortfall(TeamIndex); Count > 0; Count--)
				Mut.Bots.AddBot(TeamIndex, int(Mut.Game.AdjustedDifficulty));
}
