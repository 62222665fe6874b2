// A pupil's page. The pupil's own box runs on the teacher's computer, and this only shows it.
import { showBox, showButtons } from "./box.js";
import { wirePresses } from "./buttons.js";
import { $, all, showParts, showText } from "./dom.js";
import { connect } from "./live.js";

const FAILURES_BEFORE_ASKING_WHY = 2;
const LONGEST_CHECK_MS = 4000;

// pupil.html has a message for each state of the connection, with that state in its `data-state`.
let state = "connecting";
let notice = ""; // why the box cannot be played, if the server has given a reason
let phase = "";

function update(news) {
  showParts(news);
  if (news.buttons) showButtons(news.buttons);
  if (news.box) {
    showBox(news.box);
    phase = news.box.phase;
  }
  notice = news.notice ?? notice;
  if (news.ended) server.close();
  showState(news.ended ?? "connected");
}

function showState(newState) {
  state = newState;
  const isConnected = state === "connected";
  for (const message of all("[data-state]")) {
    message.hidden = !message.dataset.state.split(" ").includes(state);
  }
  showText($("#notice"), isConnected || state === "ended" ? notice : "");
  const isBlocked = !isConnected || Boolean(notice);
  document.body.classList.toggle("stale", isBlocked);
  for (const button of all("[data-button]")) button.disabled = isBlocked;
  $("#ballot").disabled = !isConnected;
}

async function onLost(failures) {
  if (state === "connected") showState("lost");
  if (failures < FAILURES_BEFORE_ASKING_WHY) return;
  const asked = state;
  // If plain requests get through, then something on the way stops only sockets.
  const cause = (await canReachServer()) ? "blocked" : "unreachable";
  if (state === asked) showState(cause);
}

async function canReachServer() {
  const request = new AbortController();
  setTimeout(() => request.abort(), LONGEST_CHECK_MS);
  try {
    return (await fetch("/goat.svg", { signal: request.signal })).ok;
  } catch {
    return false;
  }
}

const server = connect(document.body.dataset.live, update, onLost);
wirePresses((button) => server.send({ press: button, seen: phase }));
$("#ballot").addEventListener("click", ({ target }) => {
  if (target.matches("button")) server.send({ vote: target.value });
});
