// Draws the lobby page from its state.
import { el, morph } from "./lobby-dom.js";

const $ = (selector) => document.querySelector(selector);
const pageTitle = document.title;
const methodNames = { random: "Random match", friend: "Friends’ match", private: "Private match", tank: "Tank battle" };
const colours = ["red", "blue"];

const fill = (selector, ...children) => morph($(selector), el("div", ...children));
const request = (kind, label, message, more = {}) => el(kind, { "data-send": JSON.stringify(message), ...more }, label);
const personButton = (person, label, type, kind = "button.quiet.small") =>
  request(kind, label, { type, player: person.id }, { "aria-label": `${label}: ${person.name}` });
const count = (n, thing) => `${n} ${thing}${n === 1 ? "" : "s"}`;
const has = (people, id) => people.some((person) => person.id === id);
const choiceText = (m) => [m.game_type, m.map].filter(Boolean).join(" on ");
const over = ({ progress }) => ["finished", "released"].includes(progress?.stage);
const hosting = ({ roster, self }) => roster?.controller === self.id;

// committed is true for a player who would give something up by entering another match.
export const committed = (state) => Boolean(state.match) && !over(state);

function clock(end) {
  const seconds = Math.max(0, Math.ceil((end - Date.now()) / 1000));
  return el("b", { role: "timer", "aria-live": "off" }, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
}

const countdown = (label, end) => end && el("p.countdown", el("span.kicker", label), clock(end));

function shareLink(state, label, fields) {
  const address = `${location.origin}${location.pathname}#${new URLSearchParams(fields)}`;
  return el("div.share", el("input", { readonly: "", value: address, "aria-label": label }), el("button.quiet", { "data-do": "copy" }, state.copied === address ? "Copied" : "Copy"));
}

function nameWithTags(person, ...tags) {
  const standing = person.rank ? `Rank ${person.rank}` : person.claimed && "Claimed";
  return el(
    "span.who",
    el("bdi", person.name),
    person.game_name && person.game_name !== person.name && el("span.note.alias", "plays as ", el("bdi", person.game_name)),
    standing && el("span.tag.proven", standing),
    tags.map((tag) => (typeof tag === "string" ? el("span.tag", tag) : tag)),
  );
}

function seat(state, person, ...buttons) {
  const { self, roster, contacts, progress } = state;
  const me = person.id === self.id;
  const stranger = !me && !has(contacts.friends, person.id) && !has(contacts.outgoing, person.id);
  const arrived = progress?.arrived?.includes(person.id);
  const good = (text) => el("span.tag.good", text);
  return el(
    me ? "li.me" : "li",
    { "data-key": person.id },
    nameWithTags(
      person,
      me && "You",
      person.id === roster?.controller && "Host",
      arrived ? good("On the server") : person.away && "Away",
      roster?.unready && !person.away && (roster.unready.includes(person.id) ? "Not ready yet" : good("Ready")),
      progress?.rematch?.includes(person.id) && good("Rematch"),
    ),
    stranger && personButton(person, "Add friend", "befriend"),
    ...buttons,
  );
}

const heading = (kicker, title, aside) => el("div.heading", el("div", el("p.kicker", kicker), el("h2.title", title)), aside);
const why = (text) => text && el("p.why", text);
const leaveButton = (label, more = {}) => el("button.quiet", { "data-do": "leave", ...more }, label);

function readyView({ readyBy }) {
  return (
    readyBy &&
    el(
      "section.panel",
      heading("Ready check", "Are you ready to play?", countdown("Answer in", readyBy)),
      el("div.row", request("button.big", "I am ready", { type: "ready" }, { id: "confirm", "data-do": "ready" }), leaveButton("Not now")),
    )
  );
}

function voteView(state) {
  const { games, roster, self } = state;
  if (!games.length || !roster) return null;
  const votes = roster.votes ?? [];
  const mine = votes.find((vote) => vote.player === self.id) ?? {};
  const option = (gameType, map) => {
    const chosen = mine.game_type === gameType && mine.map === map;
    const backers = votes.filter((vote) => vote.game_type === gameType && (!map || vote.map === map)).length;
    const message = chosen ? { type: "vote" } : { type: "vote", game_type: gameType, map };
    return request("button.quiet.small", [map ?? gameType, el("b", backers && String(backers))], message, { "data-key": map ?? gameType, "aria-pressed": String(chosen) });
  };
  const rule = hosting(state) ? "Your pick decides. Without one, the votes do." : roster.controller ? "The most votes win, unless the host picks." : "The most votes win.";
  return el(
    "section.panel",
    { id: "vote" },
    el("h2", over(state) ? "Game type and map for a rematch" : "Game type and map"),
    el("p.note", rule, !over(state) && choiceText(roster) && ` As it stands: ${choiceText(roster)}.`),
    games.map((game) => el("div.ballot", { role: "group", "aria-label": game.type }, option(game.type), game.maps.map((map) => option(game.type, map)))),
  );
}

function searchView(state) {
  const { players, min, max, startsAt } = state.roster;
  const enough = players.length >= min;
  const emptySeats = Array.from({ length: max - players.length }, (_, i) => (players.length + i < min ? el("li.needed", "Needed") : el("li.open", "Open")));
  return [
    el(
      "section.panel",
      { id: "search" },
      heading(methodNames.random, `${players.length} of ${enough ? max : min} players`, countdown("Starts in", startsAt)),
      why(state.waiting?.message),
      el("ul.seats", players.map((person) => seat(state, person)), emptySeats),
      leaveButton("Stop searching", { id: "stop" }),
    ),
    voteView(state),
  ];
}

// Start comes before the seats, so that it stays where it is when someone arrives.
function hostedView(state) {
  const { players, method, controller } = state.roster;
  const host = hosting(state);
  const away = players.filter((person) => person.away).length;
  const alone = players.length - away < 2;
  const start = request("button.big", away ? `Start without ${away} away` : "Start the match", { type: "start" }, { id: "start", "data-confirm": alone && "Nobody else is here. Start a match of one?" });
  const hint = method === "friend" ? "Your friends can enter now. Start when everyone is in." : "Invite your players, and start when everyone is in. The lobby then splits them by skill, not by clan.";
  return [
    el(
      "section.panel",
      { id: "room" },
      heading(methodNames[method], count(players.length, "player"), host && start),
      why(host && state.waiting?.for === "start" ? hint : state.waiting?.message),
      el("ul.seats", players.map((person) => seat(state, person, host && person.id !== controller && personButton(person, "Boot", "boot")))),
      leaveButton(host ? "Close the match" : "Leave", { "data-confirm": host && players.length > 1 && "Close the match for everyone?" }),
    ),
    host && state.invitees && inviteView(state),
    voteView(state),
  ];
}

function inviteView(state) {
  const { invitees, roster, contacts } = state;
  const pending = invitees.players.filter((person) => !has(roster.players, person.id));
  const others = contacts.friends.filter((person) => !has(invitees.players, person.id));
  return el(
    "section.panel",
    { id: "invite" },
    el("h2", "Invite"),
    el("p.note", "Anyone with this link can enter. Booting a player replaces it."),
    shareLink(state, "Invitation link", { match: invitees.match, key: invitees.key }),
    el(
      "ul.people",
      pending.map((person) => el("li", { "data-key": person.id }, nameWithTags(person, "Invited"), personButton(person, "Withdraw", "uninvite"))),
      others.map((person) => el("li", { "data-key": person.id }, nameWithTags(person, person.away && "Offline"), personButton(person, "Invite", "invite", "button.small"))),
    ),
  );
}

function enterButton(state, label, target, more = {}) {
  const closes = hosting(state) && state.roster.players.length > 1;
  return request("button", label, { type: "enter", ...target, switch: true }, { "data-confirm": closes && "That closes your own match. Go on?", ...more });
}

const sentence = (name, text) => el("span.who", el("span", name && el("bdi", name), text));
const question = (key, ...children) => el("p.notice.ask", { "data-key": key }, ...children);

function lurkView(state) {
  const { method, matches } = state.available;
  const nothing = method === "friend" ? "No friend has a match open. It appears here the moment one does." : "Nobody has invited you yet. The match appears here the moment someone does.";
  const offer = (m) => el("li", { "data-key": m.match }, sentence(m.name, "’s match"), enterButton(state, "Enter", { match: m.match }));
  return el(
    "section.panel",
    { id: "lurk" },
    heading(methodNames[method], matches.length ? `${matches.length} open to you` : "Nothing open yet"),
    matches.length ? el("ul.seats.offers", matches.map(offer)) : why(nothing),
    el("div.row", request("button.quiet", "Open my own", { type: method, how: "create" }), leaveButton("Back")),
  );
}

function resultHeading({ winner, scores }, kicker) {
  const score = scores && el("p.score", el("span.red", String(scores[0])), " : ", el("span.blue", String(scores[1])));
  return heading(kicker, winner ? [el(`span.team.${winner}`, winner), " wins"] : scores ? "A draw" : "The match is over", score);
}

function startedView(state) {
  const { started, roster, self } = state;
  const { stage, message, result, open, left = [], rematch = [], rematchAt } = state.progress ?? {};
  const address = started.join_url;
  const mine = colours[started.teams.findIndex((team) => has(team, self.id))];
  const kicker = choiceText(roster ?? {}) || "The teams are made";
  const canRematch = over(state) || stage === "no_server";
  // The roster says who is still in, and what they are called now.
  const current = (people) => (roster ? roster.players.filter((person) => has(people, person.id)) : people);
  const team = (people, side) =>
    el(
      `section.panel.${colours[side]}`,
      el(`h2.team.${colours[side]}`, `${colours[side]} team`),
      el("ul.people", current(people).map((person) => seat(state, person))),
      !current(people).length && el("p.muted", "Nobody."),
    );
  const names = (people) => people.flatMap((person, i) => [i > 0 && ", ", el("bdi", person.name)]);
  return [
    el(
      "section.panel",
      { id: "match" },
      result
        ? resultHeading(result, kicker)
        : heading(kicker, ["You play ", el(`span.team.${mine}`, mine)], address && el("a.button.big", { id: "join", href: address }, "Join ", el("bdi", started.server))),
      why(message),
      address && el("p.note", "Or type ", el("code", `open ${address.replace("ut2004://", "")}`), ` in the game’s console. If the server does not put you on ${mine}, switch yourself.`),
      stage === "waiting" && !self.claimed && el("p.note", "Are you on the server yourself? Claim your rank, or change your name here to the one you play under, and you no longer count as another player."),
      left.length > 0 && !over(state) && el("p.notice", { id: "left" }, names(left), left.length > 1 ? " have left." : " has left.", open && ` ${count(open, "seat")} on offer to those who wait.`),
      canRematch &&
        el(
          "div.row",
          request("button.big", rematch.includes(self.id) ? "Waiting for the others" : "Rematch with new teams", { type: "rematch" }, { id: "rematch" }),
          result && el("a.button.quiet", { id: "result", href: `matches/${result.id}`, target: "_blank" }, "See the match"),
          rematchAt && el("span.note", `${rematch.length} of ${roster?.players.length} are in. `, clock(rematchAt)),
        ),
    ),
    el("div.pair", started.teams.map(team)),
    (stage === "waiting" || over(state)) && voteView(state),
    el("div", leaveButton(over(state) ? "Back to the lobby" : "Leave the match", { id: "quit" })),
  ];
}

function stageView(state) {
  const { roster, available, started, waiting } = state;
  if (started) return startedView(state);
  if (available) return lurkView(state);
  if (roster) return roster.controller ? hostedView(state) : roster.max && searchView(state);
  return waiting && el("section.panel", heading("In the queue", "Waiting"), why(waiting.message), leaveButton("Stop waiting"));
}

function selfView({ self, code }) {
  if (self.claimed) return [el("p", nameWithTags(self)), el("p.note", "Teams are made with your real skill.")];
  if (!code || code.endsAt < Date.now()) {
    return [
      el("p", nameWithTags(self, "Guest")),
      el("p.note", "Under the name that you play by, teams are made with your real skill. Claim your rank to show it, and to be sure of being recognised."),
      request("button.quiet", "Claim my rank", { type: "claim" }, { id: "claim" }),
    ];
  }
  return [
    el("p", nameWithTags(self, "Guest")),
    el("p.note", "Join ", el("a", { href: "live", target: "_blank" }, "one of our servers"), ", and say this in the chat:"),
    el("p.code", el("code", `!claim ${code.text}`)),
    el("p.note", "It works once, and expires in ", clock(code.endsAt), "."),
  ];
}

function friendsView(state) {
  const { friends, outgoing, together = [], together_by: togetherBy = [] } = state.contacts;
  const follow = (person) =>
    request("button.quiet.small", "Follow", { type: "private", how: "await", controller: person.id }, { title: `Enter ${person.name}’s private match as soon as you are invited` });
  const remove = (person) =>
    request("button.quiet.small", "Remove", { type: "unfriend", player: person.id }, { "aria-label": `Remove: ${person.name}`, "data-confirm": `Remove ${person.name} from your friends?` });
  const friend = (person) => {
    const [asked, asks] = [together.includes(person.id), togetherBy.includes(person.id)];
    const more = { "data-key": "together", "aria-label": `Same team: ${person.name}`, "aria-pressed": String(asked), title: "If you both ask, you stay on one team while that keeps the teams fair" };
    return el(
      person.away ? "li.offline" : "li.online",
      { "data-key": person.id },
      nameWithTags(person, asked !== asks && (asks ? "Wants same team" : "Has yet to agree")),
      el("span.unseen", person.away ? "offline" : "online"),
      el("span.row", request("button.quiet.small", "Same team", { type: asked ? "apart" : "together", player: person.id }, more), !state.match && !state.waiting && !person.away && follow(person), remove(person)),
    );
  };
  return [
    el(
      "ul.people",
      friends.toSorted((a, b) => Boolean(a.away) - Boolean(b.away) || a.name.localeCompare(b.name)).map(friend),
      outgoing.map((person) => el("li", { "data-key": person.id }, nameWithTags(person, "Asked"), personButton(person, "Withdraw", "unfriend"))),
    ),
    el("p.note", "Send this link to a friend. They ask, you accept."),
    shareLink(state, "Your friend link", { friend: state.self.id }),
  ];
}

const listed = ({ match, available }, m) => m.match === match || available?.matches.some((other) => other.match === m.match);

function invitationsView(state) {
  const { invitations, friendLink, matchLink, self, contacts } = state;
  const forget = { "data-do": "forgetLink" };
  const invitation = (m) =>
    question(m.match, sentence(m.name, " invites you to a private match."), enterButton(state, committed(state) ? "Switch" : "Enter", { match: m.match }), request("button.quiet", "Decline", { type: "decline", match: m.match }));
  return [
    matchLink && question("link", sentence("", "You have opened an invitation. Leave where you are, and enter that match?"), enterButton(state, "Switch", matchLink, forget), el("button.quiet", forget, "Stay")),
    friendLink && friendLink !== self.id && question("friend", sentence("", "You have opened someone’s friend link."), request("button", "Ask to be friends", { type: "befriend", player: friendLink }, forget), el("button.quiet", forget, "No")),
    ...[...invitations.values()].filter((m) => !listed(state, m)).slice(0, 3).map(invitation),
    ...contacts.incoming.slice(0, 3).map((person) => question(person.id, sentence(person.name, " wants to be your friend."), personButton(person, "Accept", "befriend", "button"), personButton(person, "Decline", "unfriend", "button.quiet"))),
  ];
}

function suggestionsView(state) {
  const suggestion = (m) =>
    m.open
      ? question(m.match, sentence(m.name, `’s match of ${m.size}${choiceText(m) && ` (${choiceText(m)})`} needs ${count(m.open, "substitute")}.`), enterButton(state, "Step in", { match: m.match }))
      : question(m.match, sentence(m.name, " has a match open for friends."), enterButton(state, committed(state) ? "Switch" : "Enter", { match: m.match }));
  return state.suggested.filter((m) => !listed(state, m)).map(suggestion);
}

function censusText({ online, searching, servers, free_servers: free }) {
  return [`${online} here`, `${searching} searching`, servers && (free ? `${count(free, "server")} free` : "no server free")].filter(Boolean).join(" · ");
}

function status(state) {
  const { readyBy, started, roster } = state;
  if (readyBy) return "Are you ready?";
  if (over(state)) return "Rematch?";
  if (started) return started.join_url ? "Ready to join!" : "The teams are made";
  return roster ? count(roster.players.length, "player") : "";
}

let lastScene;

export function draw(state) {
  const { connection, self } = state;
  const focused = document.activeElement;
  $("#gate").hidden = $("#steps").hidden = connection !== "signedOut";
  $("#gate-link").hidden = !location.hash.includes("match=");
  $("#offline").hidden = connection !== "down";
  $("#closed").hidden = connection !== "closed";
  fill("#closed span", state.closed);
  $("#notice").hidden = !state.notice;
  fill("#notice span", state.notice);
  $("#lobby").hidden = !self || connection === "closed";
  $("#lobby").inert = $("#ready").hidden = $("#invitations").hidden = connection !== "up";
  if (connection !== "up") return;

  // On a phone, the button that opened a new view can be a screen below it, so scroll to the top.
  const scene = state.started?.join_url ?? (state.roster ?? state.available)?.method ?? state.waiting?.for;
  if (scene !== lastScene) scrollTo(0, 0);
  lastScene = scene;

  const checking = $("#confirm");
  $("#methods").hidden = Boolean(state.match || state.available || state.waiting);
  $("#no-link").hidden = !state.census.no_link || Boolean(state.started);
  fill("#no-link", state.census.no_link);
  fill("#census", censusText(state.census));
  fill("#ready", readyView(state));
  fill("#invitations", invitationsView(state));
  fill("#suggestions", suggestionsView(state));
  fill("#stage", stageView(state));
  fill("#self", selfView(state));
  fill("#friends", friendsView(state));
  fill("#spoken", status(state));
  document.title = [status(state), pageTitle].filter(Boolean).join(" · ");

  // When the focused button goes, the focus must not pass to another that a second Enter would press.
  if (!checking && $("#confirm")) $("#confirm").focus();
  else if (!focused.isConnected || focused.closest("[hidden]")) $($("#methods").hidden ? "#stage" : "#methods").focus({ preventScroll: true });
}
