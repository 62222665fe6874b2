// Keeps a form, the page's address and the answer in step. The server reads the form and words the answer.
// The window gets a "questionchange" event when the form asks something new, and "answer" when it is answered.
import { $, all, fillGaps, showParts } from "./dom.js";
import { canReachServer, serverIsBack } from "./live.js";

const TYPING_PAUSE_MS = 250;
const NARROWEST_WIDE_PICTURE = 520; // px

const form = $("#question");
let latestRequest; // the AbortController that cancels it
let nextAsking; // the timer
let fieldBeingEdited = null;

// The form's fields, as they go into an address.
export function formQuery() {
  const query = new URLSearchParams();
  for (const field of form.elements) {
    // A ticked box is sent even if its value is empty, since that stands for the rounds with no label.
    const isGiven = field.type === "checkbox" ? field.checked : Boolean(field.value);
    if (field.name && isGiven && !field.disabled) query.append(field.name, field.value);
  }
  return query;
}

// Shows a problem beside the field that it names, or else above the answer. Any earlier one is cleared.
export function showProblem({ problem = "", field = "" }) {
  for (const earlier of all(".problem")) earlier.textContent = "";
  for (const control of form.elements) control.setAttribute("aria-invalid", control.id === `field-${field}`);
  const beside = document.getElementById(`problem-${field}`);
  const isBeside = beside !== null && !beside.closest("[hidden]");
  const place = isBeside ? beside : $("#problem");
  place.closest("details")?.setAttribute("open", "");
  place.textContent = problem;
  // The field may be out of sight, so the headline has a link to it.
  const link = $("#problem-elsewhere");
  link.hidden = !isBeside;
  if (!isBeside) return;
  link.href = `#field-${field}`;
  link.textContent = fillGaps(link.dataset.sentence, { field: $(`label[for="field-${field}"]`).textContent });
}

// The server replies with lines of JSON: its progress, then the answer or a problem, and then the pictures.
async function ask(query) {
  stopAsking();
  latestRequest = new AbortController();
  const { signal } = latestRequest;
  const headers = { "Narrow-Pictures": $(".headline").clientWidth < NARROWEST_WIDE_PICTURE };
  try {
    const response = await fetch(`/answer/${form.dataset.name}?${query}`, {
      method: "POST",
      headers,
      signal,
    });
    if (!response.ok) return showOutcome({ problem: document.body.dataset.refused });
    for await (const line of linesOf(response)) {
      const news = JSON.parse(line);
      if ("progress" in news) showProgress(news.progress);
      else showOutcome(news);
    }
  } catch {
    const hasFailedOnTheServer = !signal.aborted && (await canReachServer());
    if (signal.aborted) return;
    if (hasFailedOnTheServer) return showOutcome({ problem: document.body.dataset.refused });
    showOutcome({ problem: document.body.dataset.stopped });
    await serverIsBack();
    if (!signal.aborted) ask(query);
  }
}

function stopAsking() {
  latestRequest?.abort();
  clearTimeout(nextAsking);
  showState("working");
}

// Gives each line as soon as all of it has arrived.
async function* linesOf(response) {
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  while (true) {
    const { value: bytes, done } = await reader.read();
    if (done) return;
    const lines = (unfinished + decoder.decode(bytes, { stream: true })).split("\n");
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
  const wasWorking = document.body.classList.contains("working");
  $("#busy").hidden = true;
  showParts(news);
  showProblem(news);
  showState("problem" in news ? "outdated" : "answered");
  if (wasWorking && !("problem" in news)) window.dispatchEvent(new Event("answer"));
}

// The answer to an earlier question must not pass for that of this one.
function showState(state) {
  document.body.classList.toggle("working", state === "working");
  if (state !== "working") document.body.classList.toggle("outdated", state === "outdated");
  for (const control of all("[data-needs-answer]")) control.disabled = state !== "answered";
}

// All that is typed into one field, until another is changed, is one step of the browser's history.
function askWhatTheFormSays(editedField = null) {
  const query = formQuery();
  const queryInAddress = location.search.replace("?", "");
  if (query.toString() !== queryInAddress) {
    const address = `${location.pathname}?${query}`;
    if (editedField && editedField === fieldBeingEdited) history.replaceState(null, "", address);
    else history.pushState(null, "", address);
    fieldBeingEdited = editedField;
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

export function wireQuestion() {
  // A field can belong to the form without being inside it, so this listens on the whole document.
  document.addEventListener("input", ({ target }) => {
    if (target.form !== form) return;
    stopAsking(); // An answer that is on its way could put back a tick that has just been changed.
    const isTyped = target.matches("input:not([type=checkbox])");
    nextAsking = setTimeout(() => askWhatTheFormSays(isTyped ? target : null), TYPING_PAUSE_MS);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    askWhatTheFormSays();
  });
  // After Back or Forward, the server fills in the form from the address.
  window.addEventListener("popstate", () => location.reload());
  $("#cancel").addEventListener("click", ({ target }) => {
    stopAsking();
    showOutcome({ problem: target.dataset.cancelled });
  });
  $("#problem-elsewhere").addEventListener("click", (event) => {
    event.preventDefault(); // Following it would count as a step of the history.
    $(event.target.hash)?.focus();
  });
  ask(queryOnArrival());
}
