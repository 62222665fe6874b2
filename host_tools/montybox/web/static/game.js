// The game's page, for the virtual box or a real one. It shows the server's news, and sends back presses.
import { showBox, showButtons } from "./box.js";
import { wireButtons } from "./buttons.js";
import { $, all } from "./dom.js";
import { wireLivePage } from "./live_page.js";
import { playCue, wireSound } from "./sound.js";

let phaseBefore;

function update(news, latest) {
  enableControls(latest);
  if (news.buttons) showButtons(news.buttons);
  if (news.box) {
    showBox(news.box);
    const { phase, audible } = news.box;
    if (phaseBefore && phase !== phaseBefore && audible) playCue(latest.cues[phase]);
    phaseBefore = phase;
  }
}

function enableControls(latest) {
  const isOutOfReach = latest.isDisconnected || !latest.present;
  document.body.classList.toggle("stale", isOutOfReach);
  for (const button of all("[data-button]")) button.disabled = isOutOfReach || !latest.box?.playable;
  if (latest.can_simulate === false) {
    for (const simulationControl of all(".right form > *")) simulationControl.disabled = true;
  }
  $("#hide").hidden = !latest.is_simulated;
}

const { live: socketPath, box: kindOfBox } = $(".halves").dataset;
const server = wireLivePage(socketPath, update);
wireButtons((held) => server.send({ held }));
wireSound($("#sound"), { isVirtualBox: kindOfBox === "virtual" });
