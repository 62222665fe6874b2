// A puzzle's page. The fields are made ready first, since the first question is what they then say.
import { wireCoins } from "./coins.js";
import { $ } from "./dom.js";
import { wireFields } from "./fields.js";
import { wireHand } from "./hand.js";
import { wireMix } from "./mix.js";
import { wireQuestion } from "./question.js";
import { wireSweeps } from "./sweep.js";

const COPIED_LABEL_MS = 1500;

function wireCopying(button) {
  const usualLabel = button.textContent;
  button.addEventListener("click", async () => {
    // biome-ignore lint/performance/useDomNodeTextContent: only innerText keeps a table's cells apart.
    const parts = [$("#verdict").innerText, $("#working").innerText];
    await navigator.clipboard.writeText(parts.join("\n\n"));
    button.textContent = button.dataset.done;
    setTimeout(() => {
      button.textContent = usualLabel;
    }, COPIED_LABEL_MS);
  });
}

// See #picture in puzzle.css.
function keepRoomFor(place) {
  function onLoad({ target }) {
    place.style.setProperty("--picture-height", `${target.offsetHeight}px`);
    place.classList.remove("awaited");
  }
  place.addEventListener("load", onLoad, { capture: true });
}

const form = $("#question");
if ($("#coins")) wireCoins(form);
wireFields(form);
if ($("#mix")) wireMix(form);
wireSweeps(form);
wireQuestion();
if ($("#hand")) wireHand();
wireCopying($("#copy"));
keepRoomFor($("#picture"));
