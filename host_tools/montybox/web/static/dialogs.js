// Opens a dialog from a button with data-open="ID", and closes it from one with data-close.
// A <form method="dialog"> could close it too, but the frame of a learning platform may forbid all forms.
import { showRulesIn } from "./rules.js";

export const FORM_WAS_SENT = "sent"; // to close a dialog with

export function wireDialogs() {
  document.addEventListener("click", ({ target, detail: clicksInARow }) => {
    if (clicksInARow > 1) return; // The first click may have put this button where another was.
    if (target.dataset.open) openDialog(document.getElementById(target.dataset.open));
    else if (target.matches("[data-close]")) target.closest("dialog").close();
  });
}

// What was chosen last time and then abandoned must not pass for what is in force. A form that was sent stays
// as it is, so that it can be corrected if it was refused.
export function openDialog(dialog) {
  if (dialog.returnValue !== FORM_WAS_SENT) {
    for (const form of dialog.querySelectorAll("form")) form.reset();
  }
  dialog.returnValue = "";
  showRulesIn(dialog);
  dialog.showModal();
}
