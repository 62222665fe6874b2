// Shows each field of a puzzle's form only while it applies, and fills in what a choice needs. Each of these
// attributes is written like the query of an address:
//
//   data-only-with   on a field: it applies only if one of these other fields has this word in it
//   data-not-with    on a field: it does not apply if one of them has
//   data-needs       on an option: these fields, if they are empty, get these values while it is chosen
import { all } from "./dom.js";
import { showRulesIn } from "./rules.js";

export function wireFields(form) {
  const controls = form.elements;
  const didApply = new Map();
  let filledIn = []; // each control that an option has filled in, with the value that it gave

  function textOf(control) {
    if (control.disabled) return "";
    return control.type === "checkbox" && !control.checked ? "" : control.value;
  }

  function matches(query) {
    return [...new URLSearchParams(query)].some(([name, word]) =>
      textOf(controls[name])
        .split(/[^\w-]/)
        .includes(word),
    );
  }

  function isVaried(name) {
    return all(".sweep select").some((list) => list.value === name);
  }

  // A field that stops applying is switched off, and keeps its text in case it comes back. One that a link has
  // filled in stays in sight even if it does not apply, since the answer will complain of it.
  function showWhatApplies() {
    for (const field of all("[data-field]")) {
      const { field: name, onlyWith, notWith } = field.dataset;
      const applies = (!onlyWith || matches(onlyWith)) && !matches(notWith) && !isVaried(name);
      if (applies === didApply.get(name)) continue;
      const isFromTheLink = !didApply.has(name) && textOf(controls[name]) !== "";
      field.hidden = controls[name].disabled = !applies && !isFromTheLink;
      didApply.set(name, applies);
    }
    showRulesIn(form);
  }

  function fillInNeeds(changedList) {
    for (const [control, value] of filledIn) {
      if (control.value === value) control.value = "";
    }
    filledIn = [];
    // From the last, since what is to vary may need a host, who has needs of his own.
    for (const list of all("#question select:enabled").reverse()) {
      for (const [name, value] of new URLSearchParams(list.selectedOptions[0]?.dataset.needs)) {
        const control = controls[name];
        if (control === changedList || control.value || isVaried(name)) continue;
        control.value = value;
        control.closest("details")?.setAttribute("open", "");
        filledIn.push([control, value]);
      }
    }
  }

  form.addEventListener("input", ({ target }) => {
    if (target.matches("select")) {
      showWhatApplies();
      fillInNeeds(target);
    }
    showWhatApplies();
  });
  showWhatApplies();
}
