// The game's page, for the virtual box or a real one. It shows the server's news, and sends back presses.
import { showBox, showButtons } from "./box.js";
import { wireButtons } from "./buttons.js";
import { wireControls } from "./controls.js";
import { $, all, showParts, showText } from "./dom.js";
import { connect } from "./live.js";
import { playCue, wireSound } from "./sound.js";

// Every control but a dialog's Close button (in its `.top`), the sound's switch and the box's own buttons.
const CONTROLS_THAT_NEED_THE_SERVER = "main :is(button, input, select):not(.top *, #sound, [data-button])";

// The server sends only the parts that have changed. This holds the latest of each.
// A box counts as plugged in until the server says otherwise.
const latest = { present: true };

function update(news) {
  const phaseBefore = latest.box?.phase;
  Object.assign(latest, news);
  showParts(news);
  showText($("#notice"), latest.notice);
  enableControls();
  if (news.buttons) showButtons(news.buttons);
  if (news.box) {
    showBox(news.box);
    const { phase, audible } = news.box;
    if (phaseBefore && phase !== phaseBefore && audible) playCue(latest.cues[phase]);
  }
}

function enableControls() {
  const { box, present, isDisconnected } = latest;
  const isOutOfReach = isDisconnected || !present;
  document.body.classList.toggle("stale", isOutOfReach);
  for (const control of all(CONTROLS_THAT_NEED_THE_SERVER)) control.disabled = isDisconnected;
  for (const button of all("[data-button]")) button.disabled = isOutOfReach || !box?.playable;
  if (latest.can_simulate === false) {
    for (const simulationControl of all(".right form > *")) simulationControl.disabled = true;
  }
  $("#hide").hidden = !latest.is_simulated;
}

const { live: socketPath, box: kindOfBox } = $(".halves").dataset;
const server = connect(
  socketPath,
  (news) => update({ ...news, isDisconnected: false }),
  () => update({ notice: document.body.dataset.stopped, isDisconnected: true }),
);
wireControls(server.send);
wireButtons((held) => server.send({ held }));
wireSound($("#sound"), { isVirtualBox: kindOfBox === "virtual" });
