// When something is chosen to vary, this sets the rest of the form so that there is an answer to show.
import { all } from "./dom.js";

const lists = all(".sweep select");
let filledIn = []; // the fields that this has filled in, each with the value that it gave

function prepareFor(list) {
  const fields = list.form.elements;
  // The values that were typed for one thing would mean nothing for the next.
  fields[`${list.name}_values`].value = "";
  for (const [field, value] of filledIn) {
    if (field.value === value) field.value = "";
  }
  filledIn = [];

  const varied = lists.map((each) => each.value).filter(Boolean);
  for (const name of varied) {
    if (fields[name].type === "checkbox") fields[name].checked = false;
    else fields[name].value = "";
  }
  for (const each of lists) {
    for (const [name, value] of new URLSearchParams(each.selectedOptions[0].dataset.needs)) {
      if (varied.includes(name) || fields[name].value) continue;
      fields[name].value = value;
      filledIn.push([fields[name], value]);
    }
  }
}

for (const list of lists) list.addEventListener("input", () => prepareFor(list));
