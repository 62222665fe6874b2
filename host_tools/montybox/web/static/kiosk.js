// The kiosk's page. It shows the server's news, and sends nothing back.
import { showBox } from "./box.js";
import { $, showParts } from "./dom.js";
import { connect } from "./live.js";

const looks = document.body.classList;

function update(news) {
  showParts(news);
  if (news.box) showBox(news.box);
  if ("present" in news) looks.toggle("away", !news.present);
  if ("shows_display" in news) looks.toggle("shows-display", news.shows_display);
}

// On the box, it would be too small to read across a room.
$("#show").append($("#display"));
connect("/live/kiosk", update, () => looks.add("away"));
