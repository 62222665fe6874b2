// Shows on the home page that a box has been plugged in.
import { $ } from "./dom.js";
import { connect } from "./live.js";

const sign = $("#present");
if (sign) connect("/live/box", (news) => "present" in news && (sign.hidden = !news.present), () => (sign.hidden = true));
