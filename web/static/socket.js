// Keeps a WebSocket open for as long as the page is.
//
//   connect(path, {open(), message(text), close(event)}) returns {send(text)}.
//
// Every handler is optional. If close returns false, no new connection is tried.
export function connect(path, handlers) {
  const address = new URL(path, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  let socket;
  let failures = 0;

  function dial() {
    socket = new WebSocket(address);
    socket.onopen = () => handlers.open?.();
    socket.onmessage = (event) => {
      failures = 0;
      handlers.message?.(event.data);
    };
    socket.onclose = (event) => {
      if (handlers.close?.(event) === false) return;
      // The jitter keeps everyone from coming back in the same instant after a restart.
      const wait = Math.min(500 * 2 ** failures++, 10000);
      setTimeout(dial, wait * (0.5 + Math.random() / 2));
    };
  }

  dial();
  return {
    send(text) {
      if (socket.readyState === WebSocket.OPEN) socket.send(text);
    },
  };
}
