import {connect} from "./socket.js";

const servers = document.getElementById("servers");
const status = document.getElementById("status");
const pending = new Map(); // sections not yet shown, by id
let pressed = false; // a button or a finger is down, and nothing may move under it
let fresh = false; // the next message is the first of its connection

// Changes old to look like next, and keeps every node that it can, with its focus and selection.
function patch(old, next) {
  if (old.isEqualNode(next)) return;
  const alike = old instanceof Element && old.cloneNode().isEqualNode(next.cloneNode());
  if (!alike) return old.replaceWith(next);
  const [before, after] = [[...old.childNodes], [...next.childNodes]];
  after.forEach((child, i) => (i < before.length ? patch(before[i], child) : old.append(child)));
  before.slice(after.length).forEach((child) => child.remove());
}

function show() {
  if (pressed || pending.size === 0) return;
  // After a restart there may be fewer servers. Those that remain are sent again.
  if (fresh) [...servers.children].filter((section) => !pending.has(section.id)).forEach((section) => section.remove());
  fresh = false;
  for (const [id, section] of pending) {
    const old = document.getElementById(id);
    const focused = old?.contains(document.activeElement) && document.activeElement.getAttribute("href");
    if (old) patch(old, section);
    else servers.append(section);
    if (focused) document.querySelector(`#${id} a[href="${CSS.escape(focused)}"]`)?.focus({preventScroll: true});
  }
  pending.clear();
}

servers.addEventListener("pointerdown", (event) => (pressed = event.button === 0 && !event.ctrlKey));
for (const type of ["pointerup", "pointercancel", "blur"]) {
  // The click comes after pointerup.
  addEventListener(type, () => setTimeout(() => ((pressed = false), show()), 100));
}

connect(servers.dataset.socket, {
  silenceMs: 25000, // two heartbeats missed
  open() {
    fresh = true;
    status.textContent = "This page updates by itself.";
    servers.classList.remove("stale");
  },
  // Each message is one server's section, drawn and escaped by the template that drew this page.
  message(html) {
    if (!html) return;
    const holder = document.createElement("template");
    holder.innerHTML = html;
    pending.set(holder.content.firstElementChild.id, holder.content.firstElementChild);
    show();
  },
  close() {
    status.textContent = "Connection lost, so this is out of date. Trying again…";
    servers.classList.add("stale");
  },
});
