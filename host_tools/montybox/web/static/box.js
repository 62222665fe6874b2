// Draws the doors, the lamps and the display, and says the same to a screen reader.
import { $, all } from "./dom.js";

const display = $("#display");
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
export const art = { car: "/car.svg", goat: "/goat.svg" };
const bays = all(".bay");

export function showBox({ swings, lamps, screen, phase, sights, narration }) {
  swings.forEach((swing, index) => showDoor(bays[index], sights[index], swing));
  const blinking = ["ready", "won", "lost", "void"].includes(phase);
  bays.forEach((bay, index) => {
    const lit = stillness.matches && blinking ? phase === "won" : lamps[index];
    bay.querySelector(".lamp").classList.toggle("lit", lit);
  });
  if (display.dataset.rows !== JSON.stringify(screen)) {
    display.dataset.rows = JSON.stringify(screen);
    display.replaceChildren(...screen.map(buildRow));
  }
  if ($("#narration").textContent !== narration) $("#narration").textContent = narration;
}

// A swing runs from -1, the goat, through 0, closed, to 1, the car.
function showDoor(bay, sight, swing) {
  const doorway = bay.querySelector(".doorway");
  const picture = bay.querySelector("img");
  const prize = swing > 0 ? "car" : "goat";
  if (swing && picture.getAttribute("src") !== art[prize]) picture.src = art[prize];
  if (swing) picture.hidden = false;
  const open = stillness.matches ? Math.round(Math.abs(swing)) : Math.abs(swing);
  doorway.style.setProperty("--open", open);
  doorway.ariaLabel = sight;
}

// A number stands for a bar of that percentage.
function buildRow(row) {
  const line = document.createElement("div");
  line.textContent = typeof row === "number" ? `${row}%` : row;
  if (typeof row === "number") {
    line.className = "bar";
    line.style.setProperty("--filled", `${row}%`);
  }
  return line;
}
