// Keeps a form, the page's address and the answer in step. The server reads the form and words the answer.
// When the form asks something new, the window gets a "questionchange" event, which other scripts listen for.
import { $, all, showParts } from "./dom.js";

const TYPING_PAUSE_MS = 250;
const COPIED_LABEL_MS = 1500;

const form = $("#question");
let latestRequest; // the AbortController that cancels it
let typingTimer;

// The form's fields, as they go into an address.
export function formQuery() {
  const query = new URLSearchParams();
  for (const field of form.elements) {
    // A ticked box is sent even if its value is empty, since that stands for the rounds with no label.
    const isGiven = field.type === "checkbox" ? field.checked : Boolean(field.value);
    if (field.name && isGiven) query.append(field.name, field.value);
  }
  return query;
}

// Shows a problem beside the field that it names, or else above the answer. Any earlier one is cleared.
export function showProblem({ problem = "", field = "" }) {
  for (const earlier of all(".problem")) earlier.textContent = "";
  for (const control of form.elements) control.ariaInvalid = control.id === `field-${field}` ? "true" : null;
  const place = document.getElementById(`problem-${field}`) ?? $("#problem");
  place.closest("details")?.setAttribute("open", "");
  place.textContent = problem;
}

// The server replies with lines of JSON: its progress, then the answer or a problem, and then the pictures.
async function ask(query) {
  latestRequest?.abort();
  latestRequest = new AbortController();
  const { signal } = latestRequest;
  document.body.classList.add("working");
  try {
    const response = await fetch(`/answer/${form.dataset.name}?${query}`, { method: "POST", signal });
    if (!response.ok) throw new Error(response.statusText);
    for await (const line of linesOf(response)) {
      const news = JSON.parse(line);
      if ("progress" in news) showProgress(news.progress);
      else showOutcome(news);
    }
  } catch {
    if (!signal.aborted) showOutcome({ problem: document.body.dataset.stopped });
  }
}

// Gives each line as soon as all of it has arrived.
async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (true) {
    const { value: text, done } = await reader.read();
    if (done) return;
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop();
    yield* lines;
  }
}

function showProgress(shareDone) {
  // Once the answer is showing, its pictures are waited for with no bar.
  if (!document.body.classList.contains("working")) return;
  $("#busy").hidden = false;
  const bar = $("#busy progress");
  if (shareDone) bar.value = shareDone;
  else bar.removeAttribute("value"); // A bar with no value only shows that something is going on.
}

function showOutcome(news) {
  $("#busy").hidden = true;
  showParts(news);
  showProblem(news);
  document.body.classList.remove("working");
  // The answer and the pictures of an earlier question must not pass for those of this one.
  document.body.classList.toggle("outdated", "problem" in news);
  if ("#answer" in news) $("#pictures").replaceChildren();
}

function askWhatTheFormSays() {
  clearTimeout(typingTimer);
  const query = formQuery();
  const queryInAddress = location.search.replace("?", "");
  if (query.toString() !== queryInAddress) {
    history.pushState(null, "", `${location.pathname}?${query}`);
    window.dispatchEvent(new Event("questionchange"));
  }
  ask(query);
}

// The address comes first, since it may hold names that the form lacks, and the server should see those too.
// It may spell a name as the command line does, with hyphens.
function queryOnArrival() {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of formQuery()) {
    if (!query.has(name) && !query.has(name.replaceAll("_", "-"))) query.append(name, value);
  }
  return query;
}

function wireCopying(button) {
  const usualLabel = button.textContent;
  button.addEventListener("click", async () => {
    // biome-ignore lint/performance/useDomNodeTextContent: only innerText keeps a table's cells apart.
    await navigator.clipboard.writeText($("#answer").innerText);
    button.textContent = button.dataset.done;
    setTimeout(() => {
      button.textContent = usualLabel;
    }, COPIED_LABEL_MS);
  });
}

// A field can belong to the form without being inside it, so this listens on the whole document.
document.addEventListener("input", ({ target }) => {
  if (target.form !== form) return;
  latestRequest?.abort(); // Its answer could put back a tick that has just been changed.
  clearTimeout(typingTimer);
  typingTimer = setTimeout(askWhatTheFormSays, TYPING_PAUSE_MS);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  askWhatTheFormSays();
});
// After Back or Forward, the server fills in the form from the address.
window.addEventListener("popstate", () => location.reload());
$("#cancel").addEventListener("click", ({ target }) => {
  latestRequest.abort();
  showOutcome({ problem: target.dataset.cancelled });
});
if ($("#copy")) wireCopying($("#copy"));

ask(queryOnArrival());
