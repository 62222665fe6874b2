// Bertrand's boxes as a table of how many coins of each metal they hold, and a list of what could be seen.
// The form's own field has a word for each box, such as "GG GS SS". This keeps the two in step.
import { $, all, fillGaps } from "./dom.js";

const USUAL_METALS = ["G", "S", "B"];
const NO_BOXES = ","; // An empty field would stand for the usual boxes.
const MOST_METALS = 6; // More would not fit.
const MOST_COINS = 1000;
const MOST_SEEN = 3; // A link or a command can ask about more.
const MOST_CHOICES = 30;

export function wireCoins(form) {
  const { boxes: field, observed: list } = form.elements;
  const table = $("#coins table");
  const words = $("#coins").dataset;
  const metalNames = Object.fromEntries(all("#coins data").map((metal) => [metal.value, metal.textContent]));
  const nameOf = (letter) => metalNames[letter] ?? letter;
  const boxes = () => (field.value || field.placeholder).toUpperCase().match(/[A-Z]+/g) ?? [];
  const metalsIn = (text) => [...new Set(text)];

  function showTable() {
    const metals = metalsIn([...USUAL_METALS, ...boxes().join("")]);
    $("#coins").hidden = metals.length > MOST_METALS;
    table.replaceChildren();
    table
      .insertRow()
      .append(element("td"), ...metals.map((letter) => element("th", nameOf(letter))), element("td"));
    for (const [index, box] of boxes().entries()) {
      const boxName = fillGaps(words.box, { number: index + 1 });
      const row = table.insertRow();
      row.append(element("th", index + 1));
      for (const letter of metals)
        row.insertCell().append(buildCount(box, letter, `${boxName}: ${nameOf(letter)}`));
      const remove = Object.assign(element("button", "×"), {
        type: "button",
        disabled: boxes().length === 1,
      });
      remove.setAttribute("aria-label", `${words.remove}: ${boxName}`);
      remove.addEventListener("click", () => {
        row.remove();
        setBoxes(typedBoxes());
      });
      row.insertCell().append(remove);
    }
  }

  // A box with no coin is left out.
  function typedBoxes() {
    const coinsIn = (count) =>
      count.dataset.letter.repeat(Math.min(Math.max(count.value, 0), MOST_COINS + 1));
    return [...table.rows]
      .map((row) => [...row.querySelectorAll("input")].map(coinsIn).join(""))
      .filter(Boolean);
  }

  function setBoxes(wanted) {
    field.value = wanted.join(" ");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // Every run of coins that leaves one in each box. What is chosen stays, even if it can no longer be seen.
  function showWhatCanBeSeen() {
    const metals = metalsIn(boxes().join(""));
    const longest = Math.min(MOST_SEEN, ...boxes().map((box) => box.length - 1));
    const chosen = list.value || "G";
    const runs = [...metals];
    for (const run of runs) {
      if (run.length < longest && runs.length < MOST_CHOICES)
        runs.push(...metals.map((letter) => run + letter));
    }
    list.replaceChildren();
    for (const run of new Set([...runs, chosen])) {
      const name = /^[A-Z]+$/.test(run) ? [...run].map(nameOf).join(" → ") : run;
      list.add(new Option(name, run === "G" ? "" : run, false, run === chosen));
    }
  }

  table.addEventListener("input", () => {
    field.value = typedBoxes().join(" ") || NO_BOXES;
    showWhatCanBeSeen();
  });
  field.addEventListener("input", () => {
    showTable();
    showWhatCanBeSeen();
  });
  $("#add-box").addEventListener("click", () => setBoxes([...typedBoxes(), "GS"]));
  showTable();
  showWhatCanBeSeen();
}

function buildCount(box, letter, label) {
  const count = Object.assign(element("input"), { type: "number", min: 0, max: MOST_COINS });
  count.value = [...box].filter((coin) => coin === letter).length;
  count.dataset.letter = letter;
  count.setAttribute("aria-label", label);
  return count;
}

function element(tag, textContent = "") {
  return Object.assign(document.createElement(tag), { textContent });
}
