// Passes the server's news to the parts of the page, and the visitor's wishes back. No game rule lives here.
import { showBox } from "./box.js";
import { wireButtons } from "./buttons.js";
import { showResults } from "./results.js";
import { playCue, wireSound } from "./sound.js";

const RECONNECT_MS = 1000;
const STOPPED = "Montybox has stopped. Start it again in the terminal, and this page will carry on.";
const $ = (selector) => document.querySelector(selector);
const state = {};
let socket;

function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function connect() {
  socket = new WebSocket(`ws://${location.host}/live`);
  socket.onmessage = (event) => update(JSON.parse(event.data));
  socket.onclose = () => {
    update({ notice: STOPPED });
    setTimeout(connect, RECONNECT_MS);
  };
}

function update(news) {
  const before = { ...state };
  Object.assign(state, news);
  const { setup, box, notice } = state;
  if (news.setup && !before.setup) setUp(setup);
  // One port may serve `play` and later `watch`.
  if (news.setup && before.setup && setup.playable !== before.setup.playable) location.reload();
  if ($("#notice").textContent !== notice) $("#notice").textContent = notice;
  document.body.classList.toggle("stale", notice === STOPPED || Boolean(notice && !setup?.playable));
  if (!box) return;
  if (news.box) showBox(box);
  if (before.box && box.phase !== before.box.phase && box.audible) playCue(setup.cues[box.phase]);
  if (box.rule !== before.box?.rule) showGame(box);
  if (news.chart || news.simulation) {
    showResults(box, state.chart, state.simulation?.rule === box.rule ? state.simulation : null);
  }
}

function setUp({ playable, modes, sizes }) {
  document.body.classList.toggle("mirror", !playable);
  wireButtons(playable, (held) => send({ held }));
  wireSound($("#sound"), playable);
  $("#mode").append(...modes.map(({ name, title }) => new Option(title, name)));
  $("#mode").onchange = (event) => send({ change: event.target.value });
  for (const button of document.querySelectorAll("[data-change]")) {
    button.onclick = () => send({ change: button.dataset.change });
  }
  for (const size of sizes) {
    const button = document.createElement("button");
    button.textContent = `Simulate ${size.toLocaleString("en")}`;
    button.onclick = () => send({ simulate: size });
    $("#simulate").append(button);
  }
}

function showGame(box) {
  const mystery = box.mode === "mystery";
  $("#title").textContent = box.title;
  $("#mode").value = box.mode;
  $("#new-mystery").hidden = !mystery;
  for (const button of $("#simulate").children) button.disabled = mystery;
  showResults(box, state.chart, null);
}

connect();
