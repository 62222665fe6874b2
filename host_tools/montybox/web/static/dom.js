// Finding elements, and showing the server's text and HTML in them.
export const $ = (selector) => document.querySelector(selector);
export const all = (selector) => [...document.querySelectorAll(selector)];

// A button that is replaced while a finger is on it would never be clicked. So its new HTML waits here.
const waitingParts = new Map();
let pressedButton = null;
let releasing; // the timer

// A screen reader reads a notice out whenever its text is set, so the same text is not set twice.
export function showText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Puts a value into each gap, such as {count}, of a sentence that the server has translated.
export function fillGaps(sentence, values) {
  return sentence.replace(/{(\w+)}/g, (_gap, name) =>
    values[name].toLocaleString(document.documentElement.lang),
  );
}

// The server's news is an object of named parts. A part named like "#results" is the HTML for that element.
export function showParts(news) {
  for (const [name, html] of Object.entries(news)) {
    const element = name.startsWith("#") && $(name);
    if (!element) continue;
    waitingParts.delete(name);
    if (element.contains(pressedButton)) waitingParts.set(name, html);
    else replaceKeepingFocus(element, html);
  }
}

// If the control that had the focus is gone afterwards, the first that has an id in the new HTML gets it.
function replaceKeepingFocus(element, html) {
  const focusedId = element.contains(document.activeElement) ? document.activeElement.id : "";
  element.innerHTML = html;
  if (focusedId) {
    const control =
      document.getElementById(focusedId) ?? element.querySelector("[id]:enabled, [id][tabindex]");
    control?.focus({ preventScroll: true });
  }
}

function showWaitingParts() {
  pressedButton = null;
  showParts(Object.fromEntries(waitingParts));
}

document.addEventListener("pointerdown", ({ target }) => {
  clearTimeout(releasing);
  pressedButton = target.closest("button");
});
// On a touch screen, the click comes a moment after the finger has left.
const CLICK_FOLLOWS_MS = 100;
for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, () => {
    clearTimeout(releasing);
    releasing = setTimeout(showWaitingParts, CLICK_FOLLOWS_MS);
  });
}
