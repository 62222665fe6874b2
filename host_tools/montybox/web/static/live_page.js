// What the game's page and the projector's share: the server's parts, its notice, and the controls that it obeys.
import { wireControls } from "./controls.js";
import { $, all, showParts, showText } from "./dom.js";
import { connect } from "./live.js";

// Every control but a dialog's Close button (in its `.top`), the sound's switch and the box's own buttons.
const CONTROLS_THAT_NEED_THE_SERVER = "main :is(button, input, select):not(.top *, #sound, [data-button])";

// The server sends only the parts that have changed. `onUpdate` is given those, and then the latest of every
// part, with `isDisconnected` among them. Returns the connection.
export function wireLivePage(path, onUpdate) {
  const latest = {};

  function update(news) {
    Object.assign(latest, news);
    showParts(news);
    showText($("#notice"), latest.notice);
    for (const control of all(CONTROLS_THAT_NEED_THE_SERVER)) control.disabled = latest.isDisconnected;
    onUpdate(news, latest);
  }

  const server = connect(
    path,
    (news) => update({ ...news, isDisconnected: false }),
    () => update({ notice: document.body.dataset.stopped, isDisconnected: true }),
  );
  wireControls(server.send);
  return server;
}
