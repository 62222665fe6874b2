// What the reports' page adds to question.js: uploads, downloads, changes to the plays, and choosing columns.
import { $, all } from "./dom.js";
import { formQuery, showProblem, wireQuestion } from "./question.js";

// A change loads the page anew, so the sentence that says what was done waits in the tab's storage.
const DONE_STORAGE_KEY = "montybox-done";

// Gives the server's reply. If that is a problem, it shows the problem and gives null.
async function post(address, body) {
  let reply;
  try {
    const response = await fetch(address, { method: "POST", body });
    reply = await response.json();
  } catch {
    reply = { problem: document.body.dataset.stopped };
  }
  showProblem(reply);
  if (reply.problem) {
    $(".problem:not(:empty)").scrollIntoView({ block: "nearest" });
    return null;
  }
  return reply;
}

function openReport(query) {
  location.assign(`/reports?${new URLSearchParams(query)}`);
}

// The files go one at a time. Each reply has a query that names the upload, which the next file joins.
async function upload(files) {
  if (files.length === 0) return;
  let uploadQuery = {};
  for (const file of files) {
    const reply = await post(`/upload?${new URLSearchParams({ ...uploadQuery, name: file.name })}`, file);
    if (!reply) return;
    uploadQuery = reply.query;
  }
  openReport(uploadQuery);
}

async function changePlays(form) {
  const kind = form.dataset.change;
  const query = new URLSearchParams([...formQuery(), ...new FormData(form), ["change", kind]]);
  // What an import would add is on the page already. Any other change first says what it would do, and asks.
  if (kind !== "import") {
    const preview = await post(`/preview?${query}`);
    if (!preview) return;
    if (preview.question && !confirm(preview.question)) return;
  }
  const result = await post(`/change?${query}`);
  if (!result) return;
  sessionStorage.setItem(DONE_STORAGE_KEY, result.done);
  openReport(result.query);
}

// Each table has its own form for saying what its columns are, and only one form is sent. Corrections made
// in the others are copied into it, or those tables would quietly go back to Montybox's guess.
function includeOtherCorrections(form) {
  for (const other of all("#chooser .corrected")) {
    if (other === form) continue;
    // The hidden inputs hold earlier choices, each of which begins with its table's scope.
    for (const earlier of form.querySelectorAll("input")) {
      if (earlier.value.startsWith(other.dataset.scope)) earlier.disabled = true;
    }
    for (const select of other.querySelectorAll("select")) {
      const copy = document.createElement("input");
      copy.type = "hidden";
      copy.name = select.name;
      copy.value = select.value;
      form.append(copy);
    }
  }
}

$("#file").addEventListener("change", ({ target }) => upload([...target.files]));
for (const type of ["dragover", "dragleave", "drop"]) {
  window.addEventListener(type, (event) => {
    event.preventDefault(); // Otherwise the browser would open the file itself.
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") upload([...event.dataTransfer.files]);
  });
}

$("#pasting").addEventListener("submit", async (event) => {
  event.preventDefault();
  const reply = await post("/paste", event.target.elements.text.value);
  if (reply) openReport(reply.query);
});

for (const moment of all(".moment")) {
  const [day, time, both] = moment.children;
  moment.addEventListener("input", () => {
    time.disabled = !day.value;
    both.value = day.value && `${day.value} ${time.value}`.trim();
  });
}

// On a phone the report comes first, so its form starts folded away. reports.css then shows its summary.
const isOneColumn = matchMedia("(max-width: 44em)");
isOneColumn.addEventListener("change", () => $("#choosing").setAttribute("open", ""));
$("#choosing").open = !isOneColumn.matches;

// A download is of whatever the form says at that moment.
for (const link of all("[data-download]")) {
  link.addEventListener("click", () => {
    link.search = formQuery();
  });
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.change) return;
  event.preventDefault();
  const button = form.querySelector("button");
  button.disabled = true; // A double click must not undo two changes.
  await changePlays(form);
  button.disabled = false;
});

$("#chooser").addEventListener("input", ({ target }) => target.form.classList.add("corrected"));
for (const forms of all("#chooser, #copies")) {
  forms.addEventListener("submit", ({ target }) => includeOtherCorrections(target));
}

$("#done").textContent = sessionStorage.getItem(DONE_STORAGE_KEY);
sessionStorage.removeItem(DONE_STORAGE_KEY);
window.addEventListener("questionchange", () => {
  $("#done").textContent = "";
});
wireQuestion();
