// Keeps a socket to the server open.
const RECONNECT_MS = 1000;

export function connect(path, onNews, onLost = () => {}) {
  let socket;
  let wanted = true;
  function open() {
    if (!wanted) return;
    socket = new WebSocket(`ws://${location.host}${path}`);
    socket.onmessage = (event) => onNews(JSON.parse(event.data));
    socket.onclose = () => {
      if (wanted) onLost();
      setTimeout(open, RECONNECT_MS);
    };
  }
  open();
  return {
    send: (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message)),
    close() {
      wanted = false;
      socket.close();
    },
  };
}
