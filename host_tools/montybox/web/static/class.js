// The projector's page for a whole class.
import { $ } from "./dom.js";
import { wireLivePage } from "./live_page.js";

wireLivePage("/live/class", (_news, latest) => {
  $("#open").hidden = !latest.is_open;
  $("#closed").hidden = latest.is_open;
});
