// Makes a live page's buttons, sliders and forms work, going by the attributes that the server gave them:
//
//   data-send="NAME"   sends the control's value, or all of a form's fields, to the server under this name
//   data-ask="TEXT"    asks this question before sending. In a form, it may be on any element
//   data-stay          leaves the control's dialog open after sending
import { FORM_WAS_SENT, wireDialogs } from "./dialogs.js";

export function wireControls(send) {
  wireDialogs();

  function sendFrom(control, value) {
    const question = control.dataset.ask ?? control.querySelector("[data-ask]")?.dataset.ask;
    if (question && !confirm(question)) return;
    send({ [control.dataset.send]: value });
    if (!control.hasAttribute("data-stay")) {
      control.closest("dialog")?.close(control.matches("form") ? FORM_WAS_SENT : "");
      document.activeElement.blur(); // Otherwise Space would press the control again.
    }
  }

  // The server replaces parts of the page, so the listeners are on the document and not on each control.
  document.addEventListener("click", ({ target, detail: clicksInARow }) => {
    // The second half of a double click would press the button that undoes the first.
    if (target.matches("button[data-send]") && clicksInARow <= 1) sendFrom(target, target.value || null);
  });
  document.addEventListener("input", ({ target }) => {
    if (target.matches("input[data-send]")) sendFrom(target, target.value);
  });
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!form.dataset.send) return;
    event.preventDefault();
    sendFrom(form, Object.fromEntries(new FormData(form)));
  });
}
