// Passes the server's news to the game's page, and the visitor's wishes back.
import { showBox } from "./box.js";
import { wireButtons } from "./buttons.js";
import { wireControls } from "./controls.js";
import { $, all, showParts } from "./dom.js";
import { connect } from "./live.js";
import { playCue, wireSound } from "./sound.js";

const stage = $(".stage").dataset.stage;
const state = {};
const { send } = connect(
  `/live/${stage}`,
  (news) => update({ ...news, stopped: false }),
  () => update({ notice: document.body.dataset.stopped, stopped: true }),
);

function update(news) {
  const phase = state.box?.phase;
  const { setup, box, notice, stopped, present = true, simulation } = Object.assign(state, news);
  showParts(news);
  if ($("#notice").textContent !== notice) $("#notice").textContent = notice;
  document.body.classList.toggle("stale", stopped || !present);
  for (const control of all("main :is(button, input, select):not(.top *, #sound, [data-button])")) control.disabled = stopped;
  for (const button of all("[data-button]")) button.disabled = stopped || !present || !box?.playable;
  for (const control of all(".right form > *")) control.disabled ||= box?.mode === "mystery";
  $("#hide").hidden = !simulation;
  if (news.box) showBox(box);
  if (phase && box.phase !== phase && box.audible) playCue(setup.cues[box.phase]);
}

wireControls(send);
wireButtons((held) => send({ held }));
wireSound($("#sound"), stage === "play");
