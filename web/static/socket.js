// Keeps a WebSocket open for as long as the page is.
//
//   connect(path, {open(), message(text), close(), silenceMs, retryMs}) returns {send(text)}.
//
// Everything is optional. If close returns false, no new connection is tried. A connection on which nothing
// arrives for silenceMs counts as closed; an empty message is a heartbeat. retryMs is the longest pause between tries.
const HANDSHAKE_MS = 5000;

export function connect(path, { open, message, close, silenceMs, retryMs = 10000 }) {
  const address = new URL(path, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  let socket;
  let timer; // gives up on the socket or, while there is none, dials again
  let failures = 0;
  let stopped = false;
  let left = false; // the visitor has gone to another page

  function after(ms, action) {
    clearTimeout(timer);
    if (ms) timer = setTimeout(action, ms);
  }

  function dial() {
    socket = new WebSocket(address);
    after(HANDSHAKE_MS, lost);
    socket.onclose = lost;
    socket.onopen = () => {
      after(silenceMs, lost);
      open?.();
    };
    socket.onmessage = ({ data }) => {
      failures = 0;
      after(silenceMs, lost);
      if (data) message?.(data);
    };
  }

  // The browser can take minutes to report that a dead connection has closed, so that is not waited for.
  function lost() {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
    stopped = close?.() === false;
    // The jitter keeps everyone from coming back in the same instant after a restart.
    after(!stopped && Math.min(500 * 2 ** failures++, retryMs) * (0.5 + Math.random() / 2), dial);
  }

  // Timers are slowed in a background tab, so reconnect at once when the page or the network comes back.
  const dialNow = () => socket || stopped || left || dial();
  window.addEventListener("online", dialNow);
  document.addEventListener("visibilitychange", dialNow);
  // A page in the back/forward cache would keep its connection open, and its player would seem to be present.
  window.addEventListener("pagehide", () => {
    left = true;
    if (socket) lost();
    clearTimeout(timer);
  });
  window.addEventListener("pageshow", () => {
    left = false;
    dialNow();
  });

  dial();
  return {
    send(text) {
      if (socket?.readyState === WebSocket.OPEN) socket.send(text);
    },
  };
}
