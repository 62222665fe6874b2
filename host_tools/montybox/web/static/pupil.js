// A pupil's own box, which runs on the teacher's computer.
import { showBox } from "./box.js";
import { wirePresses } from "./buttons.js";
import { $, all, showParts } from "./dom.js";
import { connect } from "./live.js";

const line = connect(document.body.dataset.live, update, () => update({ notice: document.body.dataset.stopped }));

function update(news) {
  showParts(news);
  if (news.box) showBox(news.box);
  if (news.ended) line.close();
  if ("notice" in news) {
    $("#notice").textContent = news.notice;
    document.body.classList.toggle("stale", Boolean(news.notice));
    for (const button of all("[data-button]")) button.disabled = Boolean(news.notice);
  }
}

wirePresses((press) => line.send({ press }));
$("#ballot").onclick = ({ target }) => target.matches("button") && line.send({ vote: target.value });
