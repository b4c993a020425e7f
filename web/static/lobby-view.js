// Draws the lobby page from its state. Names only ever become text nodes.

const $ = (selector) => document.querySelector(selector);
const pageTitle = document.title;
const methodNames = { random: "Random match", friend: "Friends’ match", private: "Private match", tank: "Tank battle" };

// el("p.note", {title: "…"}, child, …) makes an element. Children that are false or missing are left out.
function el(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

// fill leaves alone what has not changed, so that focus and selection survive a redraw.
const drawn = new Map();
function fill(selector, ...children) {
  const fresh = el("div", ...children);
  if (drawn.get(selector) === fresh.innerHTML) return;
  drawn.set(selector, fresh.innerHTML);
  $(selector).replaceChildren(...fresh.childNodes);
}

const request = (kind, label, message, more = {}) => el(kind, { "data-send": JSON.stringify(message), ...more }, label);
const about = (person, label, type, kind = "button.quiet.small") =>
  request(kind, label, { type, player: person.id }, { "aria-label": `${label}: ${person.name}` });
const count = (n, thing) => `${n} ${thing}${n === 1 ? "" : "s"}`;
const has = (people, id) => people.some((person) => person.id === id);

function shareLink(label, fields) {
  const address = `${location.origin}${location.pathname}#${new URLSearchParams(fields)}`;
  return el("div.share", el("input", { readonly: "", value: address, "aria-label": label }), el("button.quiet", { "data-do": "copy" }, "Copy"));
}

function who(person, ...tags) {
  const standing = person.rank ? `Rank ${person.rank}` : person.claimed && "Claimed";
  return el("span.who", el("bdi", person.name), standing && el("span.tag.proven", standing), tags.map((tag) => tag && el("span.tag", tag)));
}

function seat(state, person, ...buttons) {
  const { self, place, circle } = state;
  const me = person.id === self.id;
  const stranger = !me && !has(circle.friends, person.id) && !has(circle.outgoing, person.id);
  return el(
    me ? "li.me" : "li",
    who(person, me && "You", person.id === place.controller && !state.started && "Host", person.away && "Away"),
    stranger && about(person, "Add friend", "befriend"),
    ...buttons,
  );
}

function heading(kicker, title, aside) {
  return el("div.heading", el("div", el("p.kicker", kicker), el("h2.title", title)), aside);
}

const why = (state, text = state.waiting?.message) => text && el("p.why", text);

function searchView(state) {
  const { players, min, max, startsAt } = state.place;
  const emptySeats = Array.from({ length: max - players.length }, (_, i) =>
    players.length + i < min ? el("li.needed", "Needed") : el("li.open", "Open"),
  );
  return el(
    "section.panel",
    heading(methodNames.random, `${players.length} of ${startsAt ? max : min} players`, startsAt && el("p.countdown", { role: "timer" }, el("span.kicker", "Starts in"), el("b"))),
    why(state),
    el("ul.seats", players.map((person) => seat(state, person)), emptySeats),
    request("button.quiet", "Stop searching", { type: "cancel" }),
  );
}

function hostedView(state) {
  const { players, method, controller } = state.place;
  const hosting = controller === state.self.id;
  const hint = method === "friend" ? "Your friends can enter now. Start when everyone is in." : "Invite your players, and start when everyone is in.";
  return [
    el(
      "section.panel",
      heading(methodNames[method], count(players.length, "player")),
      hosting ? why(state, hint) : why(state),
      el("ul.seats", players.map((person) => seat(state, person, hosting && person.id !== controller && about(person, "Boot", "boot")))),
      el("div.row", hosting && request("button.big", "Start the match", { type: "start" }, { id: "start" }), el("button.quiet", { "data-do": "leaveHosted" }, hosting ? "Close the match" : "Leave")),
    ),
    hosting && state.invitees && inviteView(state),
  ];
}

function inviteView({ invitees, place, circle }) {
  const pending = invitees.players.filter((person) => !has(place.players, person.id));
  const others = circle.friends.filter((person) => !has(invitees.players, person.id));
  return el(
    "section.panel",
    { id: "invite" },
    el("h2", "Invite"),
    el("p.note", "Anyone with this link can enter. Booting a player replaces it."),
    shareLink("Invitation link", { match: invitees.match, key: invitees.key }),
    el(
      "ul.people",
      pending.map((person) => el("li", who(person, "Invited"), about(person, "Withdraw", "uninvite"))),
      others.map((person) => el("li", who(person, person.away && "Offline"), about(person, "Invite", "invite", "button.small"))),
    ),
  );
}

const offer = (kind, m, text) => el(kind, el("span.who", el("span", el("bdi", m.name), text)), request("button", "Enter", { type: "enter", match: m.match }));

function lurkView(state) {
  const { method, matches } = state.place;
  const nothing = method === "friend" ? "No friend has a match open. It appears here the moment one does." : "Nobody has invited you yet. The match appears here the moment someone does.";
  return el(
    "section.panel",
    heading(methodNames[method], matches.length ? `${matches.length} open to you` : "Nothing open yet"),
    matches.length ? el("ul.seats.offers", matches.map((m) => offer("li", m, "’s match"))) : why(state, nothing),
    el("div.row", request("button.quiet", "Open my own", { type: method, how: "create" }), request("button.quiet", "Back", { type: "cancel" })),
  );
}

function startedView(state) {
  const { teams, join_url: address, server } = state.started;
  const colours = ["red", "blue"];
  const mine = colours[teams.findIndex((team) => has(team, state.self.id))];
  const onTheServer = state.self.claimed
    ? `If the server does not put you on ${mine}, switch yourself.`
    : `Pick ${mine} there. A server that draws its own teams may move a guest: claim your rank to keep yours.`;
  const team = (people, side) =>
    el(
      `section.panel.${colours[side]}`,
      el(`h2.team.${colours[side]}`, `${colours[side]} team`),
      el("ul.people", people.map((person) => seat(state, { ...person, away: false }))),
      !people.length && el("p.muted", "Nobody."),
    );
  return [
    el(
      "section.panel",
      heading("Teams are drawn", ["You play ", el(`span.team.${mine}`, mine)], address && el("a.button.big", { id: "join", href: address }, "Join ", el("bdi", server))),
      address
        ? el("p.note", "Or type ", el("code", `open ${address.replace("ut2004://", "")}`), " in the game’s console. ", onTheServer)
        : why(state, state.waiting?.message ?? "This lobby has no game server to send you to, so agree on one yourselves."),
      !address && state.waiting && !state.self.claimed && el("p.note", "Are you on the server yourself? Claim your rank, or change your name here to the one you play under, and you no longer count as another player."),
    ),
    el("div.pair", teams.map(team)),
    el("div", request("button.quiet", "Leave the match", { type: "cancel" })),
  ];
}

function stageView(state) {
  const { place, started, waiting } = state;
  if (started) return startedView(state);
  if (place?.matches) return lurkView(state);
  if (place) return place.controller ? hostedView(state) : place.max && searchView(state);
  return waiting && el("section.panel", heading("In the queue", "Waiting"), why(state), request("button.quiet", "Stop waiting", { type: "cancel" }));
}

function selfView({ self, code }) {
  if (self.claimed) return [el("p", who(self)), el("p.note", "Teams are drawn with your real skill.")];
  if (!code) {
    return [
      el("p", who(self, "Guest")),
      el("p.note", "A guest counts as a newcomer. Claim your rank, and teams are drawn with your real skill."),
      request("button.quiet", "Claim my rank", { type: "claim" }, { id: "claim" }),
    ];
  }
  return [
    el("p", who(self, "Guest")),
    el("p.note", "Join ", el("a", { href: "live", target: "_blank" }, "one of our servers"), ", and say this in the chat:"),
    el("p.code", el("code", `!claim ${code.text}`)),
    el("p.note", "It works once, and expires in ", el("span.expiry"), "."),
  ];
}

function friendsView(state) {
  const { friends, outgoing } = state.circle;
  const free = !state.place && !state.waiting;
  const follow = (person) =>
    request("button.quiet.small", "Await", { type: "private", how: "await", controller: person.id }, { title: `Enter ${person.name}’s private match as soon as you are invited` });
  const remove = (person) =>
    request("button.quiet.small", "Remove", { type: "unfriend", player: person.id }, { "aria-label": `Remove: ${person.name}`, "data-confirm": `Remove ${person.name} from your friends?` });
  const online = friends.toSorted((a, b) => Boolean(a.away) - Boolean(b.away) || a.name.localeCompare(b.name));
  return [
    el(
      "ul.people",
      online.map((person) => el(person.away ? "li.offline" : "li.online", who(person), el("span.unseen", person.away ? "offline" : "online"), free && !person.away && follow(person), remove(person))),
      outgoing.map((person) => el("li", who(person, "Asked"), about(person, "Withdraw", "unfriend"))),
    ),
    el("p.note", "Send this link to a friend. They ask, you accept."),
    shareLink("Your friend link", { friend: state.self.id }),
  ];
}

function invitationsView({ invitations, place, friendLink, self, circle }) {
  const listed = (m) => m.match === place?.match || place?.matches?.some((other) => other.match === m.match);
  const forget = { "data-do": "forgetFriendLink" };
  return [
    friendLink && friendLink !== self.id && el("p.notice.ask", el("span", "You have opened someone’s friend link."), request("button", "Ask to be friends", { type: "befriend", player: friendLink }, forget), el("button.quiet", forget, "No")),
    ...[...invitations.values()].filter((m) => !listed(m)).map((m) => offer("p.notice.ask", m, " invites you to a private match.")),
    ...circle.incoming.slice(0, 3).map((person) =>
      el("p.notice.ask", el("span.who", el("span", el("bdi", person.name), " wants to be your friend.")), about(person, "Accept", "befriend", "button"), about(person, "Decline", "unfriend", "button.quiet")),
    ),
  ];
}

function censusText({ online, searching, servers, free_servers: free }) {
  return [`${online} here`, `${searching} searching`, servers && (free ? `${count(free, "server")} free` : "no server free")].filter(Boolean).join(" · ");
}

function status({ started, place }) {
  if (started) return started.join_url ? "Ready to join!" : "Teams are drawn";
  return place?.players ? count(place.players.length, "player") : "";
}

let lastScene;

export function draw(state) {
  const { link, self } = state;
  $("#gate").hidden = $("#steps").hidden = link !== "nameless";
  $("#gate-link").hidden = !location.hash.includes("match=");
  $("#offline").hidden = link !== "down";
  $("#replaced").hidden = link !== "replaced";
  $("#notice").hidden = !state.notice;
  fill("#notice span", state.notice);
  $("#lobby").hidden = !self || link === "replaced";
  $("#lobby").inert = link !== "up";
  if (link !== "up") return;

  // On a phone the button that led here can be a screen below what it opened.
  const scene = state.started?.join_url ?? state.place?.method ?? state.waiting?.for;
  if (scene !== lastScene) scrollTo(0, 0);
  lastScene = scene;

  $("#methods").hidden = Boolean(state.place || state.waiting);
  fill("#census", censusText(state.census));
  fill("#invitations", invitationsView(state));
  fill("#stage", stageView(state));
  fill("#self", selfView(state));
  fill("#friends", friendsView(state));
  fill("#spoken", status(state));
  document.title = [status(state), pageTitle].filter(Boolean).join(" · ");
  drawClocks(state);
}

export function drawClocks(state) {
  if (state.code?.endsAt < Date.now()) {
    state.code = null;
    draw(state);
  }
  for (const [selector, end] of [[".countdown b", state.place?.startsAt], [".expiry", state.code?.endsAt]]) {
    const seconds = Math.max(0, Math.ceil((end - Date.now()) / 1000));
    if (end) $(selector)?.replaceChildren(`${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  }
}
