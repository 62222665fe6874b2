// A pupil's page. The pupil's own box runs on the teacher's computer, and this only shows it.
import { showBox, showButtons } from "./box.js";
import { wirePresses } from "./buttons.js";
import { $, all, showParts, showText } from "./dom.js";
import { canReachServer, connect } from "./live.js";

const FAILURES_TO_BE_SURE = 2;

// pupil.html has a message for each state of the connection, with that state in its `data-state`.
let state = "connecting";
let notice = ""; // why the box cannot be played, if the server has given a reason
let phase = "";
let timesOnlySocketsFailed = 0; // in a row
let isTapUnanswered = false;

function update(news) {
  timesOnlySocketsFailed = 0;
  if (state !== "connected") $("#lost-tap").hidden = !isTapUnanswered;
  isTapUnanswered = false;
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

// If plain requests get through while sockets fail, something on the way stops only sockets. That must be seen
// twice, since a socket that began during an outage may fail just after the network has come back.
async function onLost(failures) {
  if (state === "connected") showState("lost");
  const stateBeforeCheck = state;
  const canReach = await canReachServer();
  if (state !== stateBeforeCheck) return;
  timesOnlySocketsFailed = canReach ? timesOnlySocketsFailed + 1 : 0;
  const hasJustLoaded = state === "connecting"; // so there has been no outage
  if (timesOnlySocketsFailed >= (hasJustLoaded ? 1 : FAILURES_TO_BE_SURE)) showState("blocked");
  else if (!canReach && failures >= FAILURES_TO_BE_SURE) showState("unreachable");
}

function sendTap(message) {
  isTapUnanswered = true;
  $("#lost-tap").hidden = true;
  server.send(message);
}

const server = connect(document.body.dataset.live, update, onLost);
wirePresses((button) => sendTap({ press: button, seen: phase }));
$("#ballot").addEventListener("click", ({ target }) => {
  if (target.matches("button")) sendTap({ vote: target.value });
});
