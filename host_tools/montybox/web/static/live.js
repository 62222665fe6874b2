// What every page's script needs: finding elements, showing the server's HTML, and keeping a socket open.
const RECONNECT_MS = 1000;

export const $ = (selector) => document.querySelector(selector);
export const all = (selector) => [...document.querySelectorAll(selector)];

// A part whose name begins with # is the HTML of that element. The focus survives its replacement.
export function showParts(parts) {
  for (const [name, html] of Object.entries(parts)) {
    const element = name.startsWith("#") && $(name);
    if (!element) continue;
    const focused = element.contains(document.activeElement) && document.activeElement.id;
    element.innerHTML = html;
    if (focused) (document.getElementById(focused) ?? element.querySelector("[id]:enabled"))?.focus({ preventScroll: true });
  }
}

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
