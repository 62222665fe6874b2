// Plays back the recordings of web/sharing/recording.py. It knows no rule: it draws at random, and follows the forks.
import { art, showBox } from "./box.js";
import { wirePresses } from "./buttons.js";
import { $, all } from "./dom.js";
import { openLog } from "./shared_log.js";

const content = unpack(JSON.parse($("#content").textContent));
const CHOICES = ["stick", "switch"];
const [STICK_BUTTON, SWITCH_BUTTON] = [4, 5];
const isOffer = (options) => STICK_BUTTON in options;
const pressedAt = {};
const log = openLog(content.log, () => ($("#notice").textContent = content.words.noStorage));
let mode, onPress, simulation;
let turn = 0; // Changing the game starts a new turn, at which the old game's loop ends.

function unpack(packed) {
  const values = [];
  for (const item of packed) {
    if (Array.isArray(item)) values.push(item.map((place) => values[place]));
    else if (item && typeof item === "object") values.push(Object.fromEntries(Object.entries(item).map(([key, place]) => [key, values[place]])));
    else values.push(item);
  }
  return values.at(-1);
}

const language = document.documentElement.lang;
const fill = (sentence, gaps) => sentence.replace(/{(\w+)}/g, (_, name) => gaps[name].toLocaleString(language));
const percent = (share, places) => share.toLocaleString(language, { style: "percent", minimumFractionDigits: places });

// A byte from the uneven top of its range is thrown away, so that every option is exactly as likely.
function oneOf(options) {
  const [byte] = crypto.getRandomValues(new Uint8Array(1));
  return byte < 256 - (256 % options.length) ? options[byte % options.length] : oneOf(options);
}

async function play(myTurn) {
  for (;;) {
    let steps = [...content.games[mode].steps];
    let [tenths, ending] = [0, null];
    while (steps.length) {
      const [kind, value, ...more] = steps.shift();
      if (kind === "draw") steps = [...oneOf(value)];
      if (kind === "log") {
        log.add({ cells: value, choice: more[0], won: more[1], mode, tenths });
        ending = more[2];
      }
      if (kind === "show") {
        showBox(value);
        if (ending && value.phase !== "reveal" && value.phase !== "host") {
          $("#last").innerHTML = ending;
          showResults();
        }
        await new Promise((done) => setTimeout(done, more[0]));
      }
      if (kind === "ask") {
        const asked = Date.now();
        // As on the box, the second half of a double tap on a door is no answer to the offer.
        const takes = (button, isRepeat) => value[button] && !(isRepeat && isOffer(value) && button < STICK_BUTTON);
        steps = [...(await new Promise((done) => (onPress = (button, isRepeat) => takes(button, isRepeat) && done(value[button]))))];
        tenths = Math.max(0, Math.floor((Date.now() - asked) / 100));
      }
      if (myTurn !== turn) return;
    }
  }
}

// Every round is drawn, with a random first pick, and scored for both choices.
function simulate() {
  const found = { stick: [], switch: [] };
  function follow(steps) {
    for (const [kind, value, choice, won] of steps) {
      if (kind === "log" && found[choice]) found[choice].push(won);
      if (kind === "draw") follow(oneOf(value));
      if (kind === "ask") {
        (isOffer(value) ? [value[STICK_BUTTON], value[SWITCH_BUTTON]] : [oneOf(Object.values(value))]).forEach(follow);
      }
    }
  }
  for (let round = 0; round < content.simulated; round += 1) follow(content.games[mode].steps);
  return found;
}

const ownResults = (choice) => log.rounds().filter((round) => round.mode === mode && round.choice === choice).map(({ won }) => won);
const winsIn = (results) => results.filter(Boolean).length;

function showResults() {
  const { names, exact } = content.games[mode];
  const own = CHOICES.map(ownResults);
  CHOICES.forEach((choice, index) => {
    const [won, played] = [winsIn(own[index]), own[index].length];
    const texts = [names[choice], played ? percent(won / played, 0) : "–", fill(content.words.won, { won, played })];
    [...$(`#${choice}`).children].forEach((part, place) => (part.textContent = texts[place]));
  });
  const count = ownResults("void").length;
  $(".voids").textContent = count ? fill(content.words.voids, { count }) : "";
  const outcome = (choice) =>
    fill(content.words.outcome, { choice: names[choice], share: percent(winsIn(simulation[choice]) / simulation[choice].length, 1), exact: exact[choice][0] });
  $("#simulated").textContent = simulation ? [fill(content.words.simulated, { trials: content.simulated }), ...CHOICES.map(outcome)].join(" ") : "";
  $("#hide").hidden = !simulation;
  drawChart([...own, ...CHOICES.map((choice) => simulation?.[choice] ?? [])], exact);
}

function drawChart(lines, exact) {
  const longest = Math.max(...lines.map((line) => line.length));
  const axis = content.axes.find(({ end }) => end >= longest) ?? content.axes.at(-1);
  const across = (count) => 100 * (axis.isLog ? Math.log(count) / Math.log(axis.end) : count / axis.end);
  $("#chart").innerHTML = axis.html;
  for (const dot of all("#chart circle")) dot.remove();
  all("#chart .curve").forEach((curve, index) => {
    let wins = 0;
    curve.setAttribute("d", lines[index].map((won, at) => `${at ? "L" : "M"}${across(at + 1)},${100 - (100 * (wins += won)) / (at + 1)}h0`).join(""));
  });
  all("#chart .exact").forEach((line, index) => line.setAttribute("d", simulation ? `M0 ${100 - 100 * exact[CHOICES[index]][1]}H100` : ""));
}

function choose(wanted) {
  const game = content.games[(mode = wanted)];
  [onPress, simulation] = [null, null];
  [$("#title").textContent, $("#story").textContent, $("#last").textContent] = [game.title, game.story, ""];
  $("#cases").innerHTML = game.why.replace(/\/\w+\.svg/g, (name) => content.pictures[name]);
  showResults();
  play((turn += 1));
}

function save() {
  const link = Object.assign(document.createElement("a"), { download: log.name() });
  link.href = URL.createObjectURL(new Blob([log.text()], { type: "text/csv" }));
  link.click();
  const totals = CHOICES.map(ownResults).flatMap((results) => [winsIn(results), results.length]);
  all("#saved dd").forEach((cell, index) => (cell.textContent = totals[index]));
  $("#saved").showModal();
}

document.onclick = ({ target }) => {
  if (target.dataset.open) $(`#${target.dataset.open}`).showModal();
  if (target.id === "save") save();
  if (target.dataset.mode) {
    $("#settings").close();
    choose(target.dataset.mode);
  }
  if (target.id === "simulate" || target.id === "hide") {
    simulation = target.id === "simulate" ? simulate() : null;
    showResults();
  }
};
for (const prize of Object.keys(art)) art[prize] = content.pictures[art[prize]];
for (const button of all("[data-button]")) button.disabled = false;
wirePresses((button) => {
  onPress?.(button, Date.now() - pressedAt[button] < content.repeatMs);
  pressedAt[button] = Date.now();
});
choose(log.rounds().at(-1)?.mode ?? Object.keys(content.games)[0]);
