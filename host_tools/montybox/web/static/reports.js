// Dropped files, downloads and renaming, on the reports' page.
import { $, all } from "./dom.js";
import { query, showProblem } from "./question.js";

// Gives the query that shows the result, or nothing if there was a problem.
async function post(address, body) {
  const answer = await fetch(address, { method: "POST", body })
    .then((response) => response.json())
    .catch(() => ({ problem: document.body.dataset.stopped }));
  showProblem(answer);
  return answer.query;
}

async function upload(files) {
  let lot = {};
  for (const file of files) {
    lot = await post(`/upload?${new URLSearchParams({ ...lot, name: file.name })}`, file);
    if (!lot) return;
  }
  if (files.length) location.assign(`/reports?${new URLSearchParams(lot)}`);
}

$("#file").onchange = ({ target }) => upload([...target.files]);
ondragover = ondragleave = ondrop = (event) => {
  event.preventDefault();
  document.body.classList.toggle("dragging", event.type === "dragover");
  if (event.type === "drop") upload([...event.dataTransfer.files]);
};
for (const link of all("[data-download]")) link.onclick = () => void (link.search = query());
for (const form of all("[data-post]")) {
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.dataset.ask && !confirm(form.dataset.ask)) return;
    const result = await post(`/${form.dataset.post}?${new URLSearchParams([...query(), ...new FormData(form)])}`);
    if (result) location.assign(`/reports?${new URLSearchParams(result)}`);
  };
}
