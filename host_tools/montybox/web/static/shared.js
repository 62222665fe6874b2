// The game in the one file that `montybox share` writes, which has no server behind it.
//
// It knows no rule of any game. web/share/content.py gives it a recording of every way that a round can go:
// lists of steps that fork at each random draw and at each press. This script plays them back.
//
// web/share/page.py joins this script and those that it imports into one, by deleting each line that begins
// with `import`. So each import must fit on one line, and no two scripts may share a top-level name.
import { prizePictures, showBox, showButtons } from "./box.js";
import { wirePresses } from "./buttons.js";
import { openDialog, wireDialogs } from "./dialogs.js";
import { $, all, fillGaps } from "./dom.js";
import { openLog } from "./shared_log.js";

const CHOICES = ["stick", "switch"];
const STICK_BUTTON = 4; // The doors' buttons are 1 to 3.
const SWITCH_BUTTON = 5;
const PHASES_BEFORE_THE_RESULT = ["host", "reveal"];

const language = document.documentElement.lang;
const content = unpack(JSON.parse($("#content").textContent));
const log = openLog(content.log, () => {
  $("#notice").textContent = content.words.noStorage;
});

let mode; // the key in `content.games` of what is being played
let playing; // the AbortController that stops it, when another is chosen
let onPress; // what a press does just now, if anything
let simulation; // for each choice, whether each simulated round was won. It is null when none is showing.

// To keep the file small, each different value is in `packed` once. A list or an object there holds, in place
// of its members, their positions earlier in `packed`. The last value is the whole content.
function unpack(packed) {
  const values = [];
  for (const item of packed) {
    if (Array.isArray(item)) {
      values.push(item.map((position) => values[position]));
    } else if (item !== null && typeof item === "object") {
      const entries = Object.entries(item).map(([key, position]) => [key, values[position]]);
      values.push(Object.fromEntries(entries));
    } else {
      values.push(item);
    }
  }
  return values.at(-1);
}

// Playing back a recording

// A random byte from the uneven top of its range is thrown away, so that every option is exactly as likely.
function oneOf(options) {
  const fairLimit = 256 - (256 % options.length);
  while (true) {
    const [byte] = crypto.getRandomValues(new Uint8Array(1));
    if (byte < fairLimit) return options[byte % options.length];
  }
}

// An "ask" step has `stepsByButton`: what follows a press of each button that it takes.
function isOfferToSwitch(stepsByButton) {
  return STICK_BUTTON in stepsByButton;
}

function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

// Gives the number of the first button to be pressed, of those that the step takes.
function nextPress(stepsByButton) {
  return new Promise((resolve) => {
    onPress = (button, isRepeat) => {
      // As on the box, the second half of a double tap on a door is no answer to the offer.
      const isDoubleTap = isRepeat && button < STICK_BUTTON && isOfferToSwitch(stepsByButton);
      if (button in stepsByButton && !isDoubleTap) resolve(button);
    };
  });
}

async function playRound(signal) {
  let steps = [...content.games[mode].steps];
  let tenths = 0; // of a second, from the offer to the choice
  let summary = null; // of the round, as HTML, once it has been logged
  while (steps.length > 0 && !signal.aborted) {
    const [kind, ...details] = steps.shift();
    if (kind === "show") {
      const [box, ms] = details;
      showBox(box);
      // A round is logged before the doors have opened, and the tally must not give the result away.
      if (summary && !PHASES_BEFORE_THE_RESULT.includes(box.phase)) {
        $("#last").innerHTML = summary;
        showResults();
      }
      await sleep(ms);
    } else if (kind === "log") {
      const [cells, choice, won, html] = details;
      log.add({ cells, choice, won, mode, tenths });
      summary = html;
    } else if (kind === "draw") {
      const [forks] = details;
      steps = [...oneOf(forks)];
    } else if (kind === "ask") {
      const [stepsByButton] = details;
      const askedAt = Date.now();
      const button = await nextPress(stepsByButton);
      const waitedMs = Math.max(0, Date.now() - askedAt); // The clock may have been put back meanwhile.
      if (isOfferToSwitch(stepsByButton)) tenths = Math.floor(waitedMs / 100);
      steps = [...stepsByButton[button]];
    }
  }
}

async function keepPlaying(signal) {
  while (!signal.aborted) await playRound(signal);
}

// Every round is drawn, with a random first pick, and is scored for both choices.
function simulate() {
  const results = { stick: [], switch: [] };

  function follow(steps) {
    for (const [kind, ...details] of steps) {
      if (kind === "log") {
        const [, choice, won] = details;
        if (CHOICES.includes(choice)) results[choice].push(won);
      } else if (kind === "draw") {
        const [forks] = details;
        follow(oneOf(forks));
      } else if (kind === "ask") {
        const [stepsByButton] = details;
        if (isOfferToSwitch(stepsByButton)) {
          follow(stepsByButton[STICK_BUTTON]);
          follow(stepsByButton[SWITCH_BUTTON]);
        } else {
          follow(oneOf(Object.values(stepsByButton)));
        }
      }
    }
  }

  for (let round = 0; round < content.simulated; round += 1) follow(content.games[mode].steps);
  return results;
}

// Showing the results. A list of results has true for each round won, and false for each round lost.

function ownResults(choice) {
  const rounds = log.rounds().filter((round) => round.mode === mode && round.choice === choice);
  return rounds.map((round) => round.won);
}

function countWins(results) {
  return results.filter((won) => won).length;
}

function percentWon(results, decimalPlaces) {
  const share = countWins(results) / results.length;
  return share.toLocaleString(language, { style: "percent", minimumFractionDigits: decimalPlaces });
}

function showResults() {
  for (const choice of CHOICES) showTally(choice);
  const count = ownResults("void").length;
  $(".voids").textContent = count > 0 ? fillGaps(content.words.voids, { count }) : "";
  $("#simulated").textContent = simulation ? describeSimulation() : "";
  $("#hide").hidden = !simulation;
  drawChart();
}

function showTally(choice) {
  const results = ownResults(choice);
  $(`#${choice} b`).textContent = content.games[mode].buttons[choice].name;
  $(`#${choice} strong`).textContent = results.length > 0 ? percentWon(results, 0) : "–";
  $(`#${choice} span`).textContent = describeOwn(choice);
}

function describeOwn(choice) {
  const results = ownResults(choice);
  return fillGaps(content.words.won, { won: countWins(results), played: results.length });
}

function describeSimulation() {
  const { buttons, exact } = content.games[mode];
  const sentences = [content.words.simulated];
  for (const choice of CHOICES) {
    const [fraction] = exact[choice];
    const share = percentWon(simulation[choice], 1);
    sentences.push(fillGaps(content.words.outcome, { choice: buttons[choice].name, share, exact: fraction }));
  }
  return sentences.join(" ");
}

// The file holds an empty chart for each length of axis. This fills in the lines of the shortest that fits.
function drawChart() {
  const own = CHOICES.map(ownResults);
  const simulated = CHOICES.map((choice) => (simulation ? simulation[choice] : []));
  const resultsByCurve = [...own, ...simulated];
  const mostRounds = Math.max(...resultsByCurve.map((results) => results.length));
  const { axes } = content.games[mode];
  const axis = axes.find(({ end }) => end >= mostRounds) ?? axes.at(-1);
  $("#chart").innerHTML = axis.html;
  for (const dot of all("#chart circle")) dot.remove();
  for (const [index, curve] of all("#chart .curve").entries()) {
    curve.setAttribute("d", winRatePath(resultsByCurve[index], axis));
  }
  for (const [index, line] of all("#chart .exact").entries()) {
    const [, exactRate] = content.games[mode].exact[CHOICES[index]];
    line.setAttribute("d", simulation ? `M0 ${chartY(exactRate)}H100` : "");
  }
}

// The SVG path of the share of wins so far, after each round.
function winRatePath(results, axis) {
  let path = "";
  let wins = 0;
  for (const [index, won] of results.entries()) {
    if (won) wins += 1;
    const rounds = index + 1;
    const moveOrLine = index === 0 ? "M" : "L";
    // "h0" is a line of no length, which makes a single round show as a dot.
    path += `${moveOrLine}${chartX(rounds, axis)},${chartY(wins / rounds)}h0`;
  }
  return path;
}

// The chart is 100 units each way, and y runs downwards.
function chartX(rounds, axis) {
  const shareOfAxis = axis.isLog ? Math.log(rounds) / Math.log(axis.end) : rounds / axis.end;
  return 100 * shareOfAxis;
}

function chartY(winRate) {
  return 100 - 100 * winRate;
}

// The page's controls

function startMode(chosen) {
  playing?.abort();
  playing = new AbortController();
  mode = chosen;
  onPress = null;
  simulation = null;
  const { title, story, why, buttons } = content.games[mode];
  showButtons(buttons);
  $("#title").textContent = title;
  $("#story").textContent = story;
  $("#last").textContent = "";
  // The explanation names its pictures by their addresses on the server, such as /car.svg.
  $("#cases").innerHTML = why.replace(/\/\w+\.svg/g, (address) => content.pictures[address]);
  showResults();
  keepPlaying(playing.signal);
}

// Tries to download the log. It also shows it as text, and the totals for a teacher who wants those instead.
function savePlays() {
  const link = document.createElement("a");
  link.download = log.fileName();
  link.href = URL.createObjectURL(new Blob([log.fileText()], { type: "text/csv" }));
  link.click();
  $("#plays").value = log.fileText();
  $("#copied").textContent = "";
  $("#clearing").open = false;
  const totals = CHOICES.map(
    (choice) => `${content.games[mode].buttons[choice].name}: ${describeOwn(choice)}`,
  );
  $("#totals").textContent = totals.join("\n");
  openDialog($("#saved"));
}

// A frame and a page on plain HTTP have no `navigator.clipboard`, but this older way works in both.
function copyPlays() {
  $("#plays").select();
  const { done, failed } = $("#copied").dataset;
  $("#copied").textContent = document.execCommand("copy") ? done : failed;
}

function clearPlays() {
  log.clear();
  $("#saved").close();
  startMode(mode);
}

wireDialogs();
for (const button of all("[data-mode]")) {
  button.addEventListener("click", () => {
    $("#settings").close();
    startMode(button.dataset.mode);
  });
}
$("#save").addEventListener("click", savePlays);
$("#copy").addEventListener("click", copyPlays);
$("#clear").addEventListener("click", clearPlays);
$("#simulate").addEventListener("click", () => {
  simulation = simulate();
  showResults();
});
$("#hide").addEventListener("click", () => {
  simulation = null;
  showResults();
});

const lastPressedAt = new Map();
wirePresses((button) => {
  const isRepeat = lastPressedAt.has(button) && Date.now() - lastPressedAt.get(button) < content.repeatMs;
  lastPressedAt.set(button, Date.now());
  onPress?.(button, isRepeat);
});
for (const button of all("[data-button]")) button.disabled = false;

for (const [prize, address] of Object.entries(prizePictures))
  prizePictures[prize] = content.pictures[address];

const lastRound = log.rounds().at(-1);
const [firstMode] = Object.keys(content.games);
startMode(lastRound ? lastRound.mode : firstMode);
