// The lobby page: keeps what the server has said, and turns clicks into requests. docs/lobby.md has the protocol.
import { connect } from "./socket.js";
import { alertPlayer, prepareAlerts, stored, clearAlert } from "./lobby-browser.js";
import { committed, draw } from "./lobby-view.js";

const $ = (selector) => document.querySelector(selector);
const SILENCE_MS = 12000; // the server sends a census every five seconds
const RETRY_MS = 2000;
const DOUBLE_TAP_MS = 700;
const DOUBLE_TAP_PX = 40;

const token = stored("localStorage", "lobby-token");
const lastSearch = stored("localStorage", "lobby-search");
const hadPlace = stored("sessionStorage", "lobby-place"); // outlasts a visit to another page

// The state of a player who is in no match or queue. Apart from match, each field holds the last message of that type.
const noPlace = { match: null, roster: null, available: null, started: null, progress: null, waiting: null, invitees: null };

// The state that the server sends again after each hello.
const emptySession = () => ({
  ...noPlace,
  readyBy: null,
  code: null,
  games: [],
  suggested: [],
  invitations: new Map(),
  contacts: { friends: [], incoming: [], outgoing: [] },
});

// connection is signedOut (before hello), down, up or closed. friendLink and matchLink are links that were opened and
// await an answer. setback is the last notice of a failed start, which a later start clears.
const state = { ...emptySession(), self: null, census: null, notice: "", setback: "", closed: "", copied: "", friendLink: "", matchLink: null, connection: "signedOut" };
let socket;
let guestName;

const send = (request) => socket.send(JSON.stringify(request));
const deadline = (seconds) => (seconds === undefined ? null : Date.now() + seconds * 1000);
const placed = () => Boolean(state.match || state.waiting);

function leave(notice) {
  Object.assign(state, noPlace, { notice });
  hadPlace.set("");
  endReadyCheck();
}

function enter(match) {
  if (state.match !== match) Object.assign(state, noPlace, { match });
}

function endReadyCheck() {
  if (state.readyBy) clearAlert();
  state.readyBy = null;
}

// Alerts the player, except for messages that the server repeats after a hello.
const announce = (text) => state.connection === "up" && alertPlayer(text, 1);

const handlers = {
  welcome({ token: given, ...self }) {
    token.set(given);
    Object.assign(state, emptySession(), { self });
    send({ type: "census" });
  },
  // The first census after a hello also marks the end of what the server had to repeat.
  census(m) {
    state.census = m;
    if (state.connection === "up") return;
    state.connection = "up";
    if (hadPlace.get() && !placed()) state.notice = "You have lost your place: you were away too long, or the lobby has restarted.";
    followLink();
  },
  self(m) {
    if (m.claimed) state.code = null;
    state.self = m;
  },
  roster(m) {
    enter(m.match);
    state.roster = { ...m, startsAt: deadline(m.starts_in_s) };
    if (!m.unready?.includes(state.self.id)) endReadyCheck();
  },
  available(m) {
    Object.assign(state, noPlace, { available: m });
  },
  ready_check(m) {
    state.readyBy = deadline(m.expires_in_s);
    alertPlayer("Your match is ready. Are you?", 3);
  },
  roll_call: () => send({ type: "ready" }),
  started(m) {
    enter(m.match);
    if (m.join_url && !state.started?.join_url) announce(`Join ${m.server} now.`);
    state.started = m;
    if (state.notice === state.setback) state.notice = ""; // it is out of date
  },
  progress(m) {
    enter(m.match);
    if (m.rematch && !state.progress?.rematch && !m.rematch.includes(state.self.id)) announce("Someone wants a rematch.");
    state.progress = { ...m, rematchAt: deadline(m.rematch_in_s) };
  },
  waiting(m) {
    if (m.for === "invitation") {
      Object.assign(state, noPlace);
      state.invitations.clear(); // those that still hold are sent again after the wait
    }
    state.waiting = m;
  },
  suggested({ matches }) {
    const fresh = (m) => m.open && !state.suggested.some((known) => known.match === m.match);
    if (placed() && matches.some(fresh)) announce("A match needs a substitute.");
    state.suggested = matches;
  },
  called_off: (m) => (state.notice = state.setback = m.message),
  requeued: (m) => Object.assign(state, noPlace, { notice: m.message, setback: m.message }),
  left: (m) => leave(m.reason === "cancelled" ? "" : m.message),
  booted: () => leave("The host has taken you out of the match."),
  invited: (m) => state.invitations.set(m.match, m),
  uninvited: (m) => state.invitations.delete(m.match),
  invitees(m) {
    enter(m.match);
    state.invitees = m;
  },
  games: (m) => (state.games = m.games),
  friends: (m) => (state.contacts = m),
  claim_code: (m) => (state.code = { text: m.code, endsAt: deadline(m.expires_in_s) }),
  presence(m) {
    for (const person of state.contacts.friends) {
      if (person.id === m.player) Object.assign(person, { name: m.name, away: m.away });
    }
  },
  error(m) {
    if (m.code === "replaced" || m.code === "idle") {
      Object.assign(state, { connection: "closed", closed: m.message });
      hadPlace.set("");
      return;
    }
    state.notice = m.message;
    if (m.code === "bad_token") {
      token.set("");
      state.notice = "The lobby no longer knows this browser. Give a name to start afresh.";
    }
    if (state.connection === "down") Object.assign(state, { connection: "signedOut", self: null });
  },
};

function hello() {
  const who = token.get() ? { token: token.get() } : { name: guestName };
  if (state.connection === "down") send({ type: "hello", ...who, ready_check: true, watch: true });
}

function signIn() {
  state.connection = "down";
  if (socket) hello();
  socket ??= connect($("#lobby").dataset.socket, {
    silenceMs: SILENCE_MS,
    retryMs: RETRY_MS,
    open: hello,
    message(text) {
      const m = JSON.parse(text);
      handlers[m.type]?.(m);
      if (state.connection === "up" && ["started", "left"].includes(m.type)) send({ type: "census" }); // it has just changed
      if (state.connection === "up") hadPlace.set(placed() ? "yes" : "");
      if (state.connection !== "down") draw(state);
    },
    close() {
      if (state.connection === "up") state.connection = "down";
      draw(state);
      return state.connection !== "closed";
    },
  });
}

// Shared links keep their secret after the #, which reaches no server's log. Any site can send a browser here,
// so a link asks before it makes a friend or takes the player from where they are. It stays in the address until then.
function followLink() {
  if (state.connection !== "up") return;
  const link = new URLSearchParams(location.hash.slice(1));
  const wanted = { match: link.get("match"), key: link.get("key") };
  if (link.has("friend")) {
    state.friendLink = link.get("friend");
  } else if (wanted.match && wanted.match !== state.match && committed(state)) {
    state.matchLink = wanted;
  } else if (wanted.match) {
    if (wanted.match !== state.match) send({ type: "enter", ...wanted });
    actions.forgetLink();
  }
}

const actions = {
  reload: () => location.reload(),
  dismiss: () => (state.notice = ""),
  ready: endReadyCheck,
  forgetLink() {
    Object.assign(state, { friendLink: "", matchLink: null });
    history.replaceState(null, "", location.pathname);
  },
  // Cancelling a friend or private match leads to its lurker queue, which takes a second cancel to leave.
  leave() {
    if (state.roster?.controller) send({ type: "cancel" });
    send({ type: "cancel" });
  },
  copy(button) {
    const field = button.previousElementSibling;
    field.select();
    // navigator.clipboard is missing on the plain http that many clans use.
    if (document.execCommand("copy")) state.copied = field.value;
  },
};

// The page changes after a tap, so the second tap of a double tap would press whatever has moved to that spot.
let lastTap = { at: -Infinity };
document.addEventListener(
  "click",
  (event) => {
    if (!event.detail || !event.target.closest("button, a")) return; // detail is zero for the keyboard
    const tap = { at: event.timeStamp, x: event.clientX, y: event.clientY };
    if (tap.at - lastTap.at < DOUBLE_TAP_MS && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < DOUBLE_TAP_PX) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      lastTap = tap;
    }
  },
  { capture: true },
);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-send], [data-do]");
  if (!button || (button.dataset.confirm && !confirm(button.dataset.confirm))) return;
  if (button.dataset.send) {
    state.notice = "";
    socket.send(button.dataset.send);
    prepareAlerts();
  }
  actions[button.dataset.do]?.(button);
  draw(state);
});

function onSubmit(selector, handle) {
  $(selector).addEventListener("submit", (event) => {
    event.preventDefault();
    state.notice = "";
    handle(Object.fromEntries(new FormData(event.target)));
    draw(state);
  });
}

onSubmit("#gate", ({ name }) => {
  guestName = name;
  if (location.hash.includes("match=")) prepareAlerts();
  signIn();
});

onSubmit("#rename", ({ name }) => {
  send({ type: "rename", name });
  $("#rename").closest("details").open = false;
});

onSubmit("#random", (fields) => {
  lastSearch.set(JSON.stringify(fields));
  prepareAlerts();
  send({ type: "random", ...Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, Number(value)])) });
  send({ type: "census" });
});

function prepareSearch() {
  const fields = $("#random").elements;
  for (const side of [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16]) {
    for (const select of [fields.min, fields.max]) select.add(new Option(`${side} v ${side}`, 2 * side));
  }
  const last = lastSearch.get() ? JSON.parse(lastSearch.get()) : { min: 2, max: 10 };
  for (const [key, value] of Object.entries(last)) fields[key].value = value;
  $("#random details").open = Boolean(last.rank_min || last.rank_max);
  fields.min.onchange = () => (fields.max.selectedIndex = Math.max(fields.min.selectedIndex, fields.max.selectedIndex));
  fields.max.onchange = () => (fields.min.selectedIndex = Math.min(fields.min.selectedIndex, fields.max.selectedIndex));
}

window.addEventListener("hashchange", () => {
  followLink();
  draw(state);
});
// Redraw while a countdown is showing.
setInterval(() => state.connection === "up" && $("[role=timer]") && draw(state), 250);

prepareSearch();
if (token.get()) signIn();
draw(state);
