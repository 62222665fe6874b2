// The projector's page for a whole class.
import { wireControls } from "./controls.js";
import { $, all, showParts } from "./dom.js";
import { connect } from "./live.js";

const state = {};
const { send } = connect(
  "/live/class",
  (news) => update({ ...news, stopped: false }),
  () => update({ notice: document.body.dataset.stopped, stopped: true }),
);

function update(news) {
  const { notice, stopped, is_open: isOpen } = Object.assign(state, news);
  showParts(news);
  if ($("#notice").textContent !== notice) $("#notice").textContent = notice;
  for (const control of all("main :is(button, input, select):not(.top *)")) control.disabled = stopped;
  $("#open").hidden = !isOpen;
  $("#closed").hidden = isOpen;
}

wireControls(send);
