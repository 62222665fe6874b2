// Draws the doors, the lamps and the display, and says the same to a screen reader.
const display = document.querySelector("#display");
const narration = document.querySelector("#narration");
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const bays = [1, 2, 3].map(buildBay);
let narrated;

function buildBay(door) {
  const bay = document.querySelector("#bay").content.firstElementChild.cloneNode(true);
  const button = bay.querySelector("button");
  button.textContent = `Door ${door}`;
  button.dataset.button = button.dataset.key = button.ariaKeyShortcuts = door;
  bay.querySelector(".shutter").textContent = door;
  document.querySelector(".bays").append(bay);
  return bay;
}

export function showBox({ swings, lamps, screen, phase }) {
  const sights = swings.map((swing, index) => showDoor(bays[index], index + 1, swing));
  const blinking = ["ready", "won", "lost", "void"].includes(phase);
  bays.forEach((bay, index) => {
    const lit = stillness.matches && blinking ? phase === "won" : lamps[index];
    bay.querySelector(".lamp").classList.toggle("lit", lit);
  });
  if (display.dataset.rows !== JSON.stringify(screen)) {
    display.dataset.rows = JSON.stringify(screen);
    display.replaceChildren(...screen.map(buildRow));
  }
  if (phase !== narrated || phase === "menu") {
    narrated = phase;
    const doors = phase === "closing" ? [] : sights.filter(Boolean).map((sight) => `${sight}.`);
    const words = [...doors, ...screen.slice(1, phase === "menu" ? undefined : 4)].join(" ").trim();
    if (narration.textContent !== words) narration.textContent = words;
  }
}

// A swing runs from -1, the goat, through 0, closed, to 1, the car.
function showDoor(bay, door, swing) {
  const doorway = bay.querySelector(".doorway");
  const picture = bay.querySelector("img");
  const prize = swing > 0 ? "car" : "goat";
  if (swing && picture.getAttribute("src") !== `${prize}.svg`) picture.src = `${prize}.svg`;
  if (swing) picture.hidden = false;
  const open = stillness.matches ? Math.round(Math.abs(swing)) : Math.abs(swing);
  doorway.style.setProperty("--open", open);
  doorway.ariaLabel = `Door ${door} ${open > 0.5 ? `shows a ${prize}` : "is closed"}`;
  return open > 0.5 && doorway.ariaLabel;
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
