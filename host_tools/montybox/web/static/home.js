// Shows on the home page that a box has been plugged in, and asks about an interrupted class.
import { wireControls } from "./controls.js";
import { $, showParts } from "./dom.js";
import { connect } from "./live.js";

function update({ present, "#lesson": lesson }) {
  if (present !== undefined && $("#present")) $("#present").hidden = !present;
  if (lesson !== undefined) showParts({ "#lesson": lesson });
}

const { send } = connect(`/live/${$("#lesson").dataset.stage}`, update, () => update({ present: false, "#lesson": "" }));
wireControls(send);
