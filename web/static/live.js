import {connect} from "./socket.js";

const servers = document.getElementById("servers");
const status = document.getElementById("status");
let fresh = false; // the next message is the first of its connection

// Each message is one server's section, drawn and escaped by the template that drew this page.
function show(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  const section = holder.content.firstElementChild;
  const old = document.getElementById(section.id);
  const focused = old?.contains(document.activeElement) && document.activeElement.getAttribute("href");

  if (old) old.replaceWith(section);
  else servers.append(section);
  // After a restart there may be fewer servers. Those that remain are about to be sent.
  if (fresh) [...servers.children].filter((other) => other !== section).forEach((other) => other.remove());
  fresh = false;
  if (focused) section.querySelector(`a[href="${CSS.escape(focused)}"]`)?.focus({preventScroll: true});
}

connect(servers.dataset.socket, {
  open() {
    fresh = true;
    status.textContent = "Connected: this page updates by itself.";
    servers.classList.remove("stale");
  },
  message: show,
  close() {
    status.textContent = "Connection lost. Trying again…";
    servers.classList.add("stale");
  },
});
