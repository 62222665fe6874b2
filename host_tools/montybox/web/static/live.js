// A WebSocket to the server, which connects again whenever it is lost. Messages are JSON in both directions.
//
// A phone that sleeps, or walks out of the Wi-Fi, is not told that its connection has died. So whenever a
// second passes with no news, this asks the server for a sign of life.
const TICK_MS = 1000;
const MOST_QUIET_TICKS = 4;
const MOST_TICKS_TO_CONNECT = 6;
const LONGEST_CHECK_MS = 4000;

// By a plain request, for a small file that every one of Montybox's servers has.
export async function canReachServer() {
  const request = new AbortController();
  setTimeout(() => request.abort(), LONGEST_CHECK_MS);
  try {
    return (await fetch("/goat.svg", { signal: request.signal })).ok;
  } catch {
    return false;
  }
}

export async function serverIsBack() {
  do await new Promise((resolve) => setTimeout(resolve, TICK_MS));
  while (!(await canReachServer()));
}

// `onNews` is given each message from the server. `onLost` is called whenever a connection ends or cannot be
// made, with the number of times in a row that this has happened.
export function connect(path, onNews, onLost) {
  let socket = null;
  let failures = 0;
  // Ticks are counted, and not seconds, since none pass while a question such as confirm() holds the page up.
  let quietTicks = 0;
  let heardAt = Date.now();

  function open() {
    quietTicks = 0;
    socket = new WebSocket(`ws://${location.host}${path}`);
    socket.onclose = giveUp;
    socket.onmessage = (event) => {
      quietTicks = failures = 0;
      heardAt = Date.now();
      const news = JSON.parse(event.data);
      if (!news.pong) onNews(news);
    };
  }

  // A dead socket may take a minute to close, so it is not waited for.
  function drop() {
    if (!socket) return;
    socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
  }

  function giveUp() {
    drop();
    failures += 1;
    onLost(failures);
  }

  function tick() {
    quietTicks += 1;
    if (!socket) open();
    else if (quietTicks > (isOpen() ? MOST_QUIET_TICKS : MOST_TICKS_TO_CONNECT)) giveUp();
    else if (quietTicks > 1) send({ ping: true });
  }

  function renewAfterSleep() {
    const hasSlept = Date.now() - heardAt > MOST_QUIET_TICKS * TICK_MS;
    if (document.hidden || !hasSlept) return;
    giveUp();
    open();
  }

  function isOpen() {
    return socket?.readyState === WebSocket.OPEN;
  }

  // A message is dropped if there is no connection. By then `onLost` has been called, or soon will be.
  function send(message) {
    if (isOpen()) socket.send(JSON.stringify(message));
  }

  function close() {
    clearInterval(ticking);
    document.removeEventListener("visibilitychange", renewAfterSleep);
    drop();
  }

  const ticking = setInterval(tick, TICK_MS);
  document.addEventListener("visibilitychange", renewAfterSleep);
  open();
  return { send, close };
}
