// A puzzle played by hand. The server runs the game, and keeps this tab's tally for each set of rules.
import { $, showParts } from "./dom.js";
import { serverIsBack } from "./live.js";
import { formQuery } from "./question.js";

const TAB_STORAGE_KEY = "montybox-tab";

export function wireHand() {
  const tab = sessionStorage.getItem(TAB_STORAGE_KEY) ?? String(Math.random());
  sessionStorage.setItem(TAB_STORAGE_KEY, tab);
  let queryShown = ""; // of the game that is on the screen. The form may be ahead of it.
  let lastKey = "";
  let answered = Promise.resolve();

  async function play(query, key) {
    const address = `/by-hand/${$("#question").dataset.name}?${query}`;
    try {
      const response = await fetch(address, { method: "POST", body: new URLSearchParams({ tab, key }) });
      showParts(response.ok ? await response.json() : { "#hand": document.body.dataset.refused });
      queryShown = query;
    } catch {
      $("#hand").textContent = document.body.dataset.stopped;
      await serverIsBack();
      await play(query, "");
    }
  }

  // One at a time, so that the replies are shown in their order.
  function send(query, key = "") {
    answered = answered.then(() => play(query, key));
  }

  $("#hand").addEventListener("click", ({ target, detail: clicksInARow }) => {
    const button = target.closest("button");
    // The second half of a double click would land on whatever has taken the first one's place.
    if (!button || (clicksInARow > 1 && button.value !== lastKey)) return;
    lastKey = button.value;
    send(queryShown, button.value);
  });
  for (const type of ["questionchange", "answer"]) window.addEventListener(type, () => send(formQuery()));
  send(formQuery());
}
