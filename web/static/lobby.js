// The lobby page: keeps what the server has said, and turns clicks into requests. docs/lobby.md has the protocol.
import { connect } from "./socket.js";
import { draw, drawClocks } from "./lobby-view.js";

const $ = (selector) => document.querySelector(selector);
const CENSUS_EVERY_MS = 5000;

// All that the server tells afresh after each hello.
const blank = () => ({
  place: null, // the last roster or available message
  started: null,
  waiting: null,
  invitees: null,
  invitations: new Map(),
  circle: { friends: [], incoming: [], outgoing: [] },
});

// link is nameless (before hello), down, up or replaced.
const state = { ...blank(), self: null, census: null, code: null, notice: "", friendLink: "", link: "nameless" };
let socket;
let guestName;
let hadPlace = false;

const send = (request) => socket.send(JSON.stringify(request));
const recount = () => state.link === "up" && !document.hidden && send({ type: "census" });
const deadline = (seconds) => Date.now() + seconds * 1000;

function leave(notice = "") {
  Object.assign(state, { place: null, started: null, waiting: null, invitees: null, notice });
}

const handlers = {
  welcome({ token, ...self }) {
    localStorage.setItem("lobby-token", token);
    hadPlace = Boolean(state.place || state.waiting);
    Object.assign(state, blank(), { self });
    send({ type: "census" });
  },
  // The first census after a hello also marks the end of what the server had to recap.
  census(m) {
    state.census = m;
    if (state.link === "up") return;
    state.link = "up";
    if (hadPlace && !state.place && !state.waiting) state.notice = "The connection was down too long, so you have lost your place.";
    followLink();
  },
  self(m) {
    if (m.claimed) state.code = null;
    state.self = m;
  },
  roster(m) {
    if (state.place?.match !== m.match) leave();
    state.place = { ...m, startsAt: m.starts_in_s === undefined ? null : deadline(m.starts_in_s) };
  },
  available(m) {
    state.place = m;
    state.started = null;
  },
  started(m) {
    if (state.link === "up") ring();
    Object.assign(state, { started: m, waiting: null });
  },
  waiting(m) {
    if (m.for === "invitation") {
      leave();
      state.invitations.clear(); // those that still hold are sent again after the wait
    }
    state.waiting = m;
  },
  left: (m) => leave(m.reason === "cancelled" ? "" : m.message),
  booted: () => leave("The host has taken you out of the match."),
  invited: (m) => state.invitations.set(m.match, m),
  uninvited: (m) => state.invitations.delete(m.match),
  invitees: (m) => (state.invitees = m),
  friends: (m) => (state.circle = m),
  claim_code: (m) => (state.code = { text: m.code, endsAt: deadline(m.expires_in_s) }),
  presence(m) {
    for (const person of [...state.circle.friends, ...(state.place?.players ?? [])]) {
      if (person.id === m.player) Object.assign(person, { name: m.name, away: m.away });
    }
  },
  error(m) {
    if (m.code === "replaced") {
      state.link = "replaced";
      return;
    }
    state.notice = m.message;
    if (m.code === "bad_token") {
      localStorage.removeItem("lobby-token");
      state.notice = "The lobby no longer knows this browser. Give a name to start afresh.";
    }
    if (state.link === "down") Object.assign(state, { link: "nameless", self: null });
  },
};

function hello() {
  const token = localStorage.getItem("lobby-token");
  if (state.link === "down") send(token ? { type: "hello", token } : { type: "hello", name: guestName });
}

function signIn() {
  state.link = "down";
  if (socket) hello();
  socket ??= connect($("#lobby").dataset.socket, {
    open: hello,
    message(text) {
      const m = JSON.parse(text);
      handlers[m.type]?.(m);
      if (state.link !== "down") draw(state);
    },
    close() {
      if (state.link === "up") state.link = "down";
      draw(state);
      return state.link !== "replaced";
    },
  });
}

// Shared links keep their secret after the #, which reaches no server's log.
function followLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  if (state.link !== "up" || !(link.has("match") || link.has("friend"))) return;
  history.replaceState(null, "", location.pathname);
  if (link.has("friend")) {
    state.friendLink = link.get("friend"); // asked about first: any site can send a browser here
  } else if (link.get("match") !== state.place?.match) {
    send({ type: "enter", match: link.get("match"), key: link.get("key") });
  }
}

// People wait for a pickup game with the tab in the background.
function ring() {
  const audio = new AudioContext();
  const tone = new OscillatorNode(audio, { frequency: 660 });
  tone.frequency.setValueAtTime(990, 0.15);
  tone.connect(new GainNode(audio, { gain: 0.15 })).connect(audio.destination);
  tone.onended = () => audio.close();
  tone.start();
  tone.stop(0.4);
}

const actions = {
  reload: () => location.reload(),
  dismiss: () => (state.notice = ""),
  forgetFriendLink: () => (state.friendLink = ""),
  // Cancelling a friend or private match leads to its lurker queue, which takes a second cancel to leave.
  leaveHosted() {
    send({ type: "cancel" });
    send({ type: "cancel" });
  },
  copy(button) {
    button.previousElementSibling.select();
    // navigator.clipboard is missing on the plain http that many clans use.
    if (document.execCommand("copy")) button.textContent = "Copied";
  },
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-send], [data-do]");
  if (!button || (button.dataset.confirm && !confirm(button.dataset.confirm))) return;
  if (button.dataset.send) {
    state.notice = "";
    socket.send(button.dataset.send);
  }
  actions[button.dataset.do]?.(button);
  recount();
  draw(state);
});

function onSubmit(selector, handle) {
  $(selector).addEventListener("submit", (event) => {
    event.preventDefault();
    state.notice = "";
    handle(Object.fromEntries(new FormData(event.target)));
    recount();
    draw(state);
  });
}

onSubmit("#gate", ({ name }) => {
  guestName = name;
  signIn();
});

onSubmit("#rename", ({ name }) => {
  send({ type: "rename", name });
  $("#rename").closest("details").open = false;
});

onSubmit("#random", (fields) => {
  localStorage.setItem("lobby-search", JSON.stringify(fields));
  send({ type: "random", ...Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, Number(value)])) });
});

function prepareSearch() {
  const fields = $("#random").elements;
  for (const side of [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16]) {
    for (const select of [fields.min, fields.max]) select.add(new Option(`${side} v ${side}`, 2 * side));
  }
  const last = JSON.parse(localStorage.getItem("lobby-search")) ?? { min: 2, max: 10 };
  for (const [key, value] of Object.entries(last)) fields[key].value = value;
  $("#random details").open = Boolean(last.rank_min || last.rank_max);
  fields.min.onchange = () => (fields.max.selectedIndex = Math.max(fields.min.selectedIndex, fields.max.selectedIndex));
  fields.max.onchange = () => (fields.min.selectedIndex = Math.min(fields.min.selectedIndex, fields.max.selectedIndex));
}

window.addEventListener("hashchange", () => {
  followLink();
  draw(state);
});
setInterval(recount, CENSUS_EVERY_MS);
setInterval(() => drawClocks(state), 250);

prepareSearch();
if (localStorage.getItem("lobby-token")) signIn();
draw(state);
