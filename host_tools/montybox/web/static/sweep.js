// Asks for the values of whatever is chosen to vary: by ticks if it is chosen from a list, and else as text.
import { all } from "./dom.js";

export function wireSweeps(form) {
  const sweeps = all(".sweep");

  function showValues(sweep) {
    const list = sweep.querySelector("select");
    const text = sweep.querySelector(".sweep-values input");
    const options = [...(form.elements[list.value]?.options ?? [])].filter((option) => option.dataset.choice);
    const chosen = (text.value || list.selectedOptions[0].dataset.toTry || "").split(/ *, */);
    const canTick = chosen.every((value) => options.some((option) => option.dataset.choice === value));
    sweep.querySelector(".sweep-values").hidden = !list.value || canTick;
    sweep.querySelector(".sweep-ticks").hidden = !canTick;
    sweep
      .querySelector(".sweep-ticks div")
      .replaceChildren(...options.map((option) => buildTick(option, chosen)));
    // A second thing is offered once there is a first.
    sweeps[1].hidden = sweeps.every((each) => !each.querySelector("select").value);
  }

  for (const sweep of sweeps) {
    const text = sweep.querySelector(".sweep-values input");
    sweep.querySelector("select").addEventListener("input", () => {
      text.value = ""; // The values for one thing would mean nothing for the next.
      showValues(sweep);
    });
    sweep.querySelector(".sweep-ticks").addEventListener("input", ({ target }) => {
      if (!sweep.querySelector("input:checked")) target.checked = true; // One must be left.
      text.value = [...sweep.querySelectorAll("input:checked")].map((tick) => tick.value).join(",");
    });
    showValues(sweep);
  }
}

function buildTick(option, chosen) {
  const box = document.createElement("input");
  box.type = "checkbox";
  box.value = option.dataset.choice;
  box.checked = chosen.includes(box.value);
  const label = document.createElement("label");
  label.className = "tick";
  label.append(box, " ", option.text);
  return label;
}
