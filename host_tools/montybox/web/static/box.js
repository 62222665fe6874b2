// Draws the box's doors, lamps and display, and describes them to a screen reader.
import { $, all, showText } from "./dom.js";

// The address of each prize's picture. The shared file replaces these with the pictures themselves.
export const prizePictures = { car: "/car.svg", goat: "/goat.svg" };

const BLINKING_PHASES = ["ready", "invite", "won", "lost", "void"];
const NO_LIGHTS = { choose: false, pixels: [] };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const display = $("#display");
const strip = $(".strip");
const bays = all(".bay"); // Each holds one door, with its lamp and its button.

// box.css fits the box into its room by these. CSS could measure the room itself, but not on older phones.
new ResizeObserver(([{ target, contentRect }]) => {
  if (contentRect.width === 0) return; // It is hidden, and should come back at the size that it had.
  // In the next frame, since a box that grows with its room would be measured again in this one.
  requestAnimationFrame(() => {
    target.style.setProperty("--room-width", `${contentRect.width}px`);
    target.style.setProperty("--room-height", `${contentRect.height}px`);
  });
}).observe($(".room"));

// The argument is made by web/game/box_view.py. `swings`, `sights` and `lamps` have an item for each door.
export function showBox({ swings, sights, lamps, screen, phase, narration, lights }) {
  // For someone who has asked for less motion, blinking lamps stay lit after a win, and dark otherwise.
  const holdsLampsSteady = reducedMotion.matches && BLINKING_PHASES.includes(phase);
  for (const [index, bay] of bays.entries()) {
    showDoor(bay, swings[index], sights[index]);
    const isLit = holdsLampsSteady ? phase === "won" : lamps[index];
    bay.querySelector(".lamp").classList.toggle("lit", isLit);
  }
  showLights(lights ?? NO_LIGHTS);
  showDisplay(screen);
  showText($("#narration"), narration);
}

// For Stick and for Switch: its `name` in this game, and its `lettering` on a real box, if that differs.
export function showButtons(buttons) {
  for (const [choice, { name, lettering }] of Object.entries(buttons)) {
    $(`.choice.${choice} b`).textContent = name;
    $(`.choice.${choice} small`).textContent = lettering;
  }
  const lengths = Object.values(buttons).map(({ name }) => name.length);
  $(".desk").style.setProperty("--letters", Math.max(...lengths));
}

// A swing runs from -1 (open on the goat) through 0 (closed) to 1 (open on the car).
function showDoor(bay, swing, description) {
  if (swing !== 0) {
    const picture = bay.querySelector("img");
    const prize = swing > 0 ? "car" : "goat";
    const address = prizePictures[prize];
    if (picture.getAttribute("src") !== address) picture.src = address;
    picture.className = prize;
    picture.hidden = false;
  }
  const openness = Math.abs(swing);
  const doorway = bay.querySelector(".doorway");
  doorway.style.setProperty("--open", reducedMotion.matches ? Math.round(openness) : openness);
  doorway.setAttribute("aria-label", description);
}

// The lamps in Stick and Switch, and the strip, of a box that has them.
function showLights({ choose, pixels }) {
  for (const button of all(".box .choice")) button.classList.toggle("lit", choose);
  strip.hidden = pixels.length === 0;
  if (strip.children.length !== pixels.length) {
    strip.replaceChildren(...pixels.map(() => document.createElement("span")));
  }
  for (const [index, choice] of pixels.entries()) strip.children[index].className = choice;
}

// News comes many times a second while a door moves, so the display is rebuilt only when it has changed.
function showDisplay(rows) {
  const json = JSON.stringify(rows);
  if (display.dataset.rows === json) return;
  display.dataset.rows = json;
  display.replaceChildren(...rows.map(buildDisplayRow));
}

// A row is text, or a number, which stands for a bar filled to that percentage.
function buildDisplayRow(row) {
  const element = document.createElement("div");
  if (typeof row === "number") {
    element.textContent = `${row}%`;
    element.className = "bar";
    element.style.setProperty("--filled", `${row}%`);
  } else {
    element.textContent = row;
  }
  return element;
}
