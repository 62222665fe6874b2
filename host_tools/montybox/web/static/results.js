// The tally, and what a simulation found, in words.
import { drawChart } from "./chart.js";

const count = (number) => number.toLocaleString("en");

export function showResults(box, chart, simulation) {
  const [, stickWins, sticks, switchWins, switches] = box.score;
  showTally("#stick", stickWins, sticks);
  showTally("#switch", switchWins, switches);
  drawChart(document.querySelector("#chart"), chart, simulation);
  const words = box.mode === "mystery" ? "A simulation would give the mystery away." : describe(simulation, box);
  const caption = document.querySelector("#simulated");
  if (caption.textContent !== words) caption.textContent = words;
}

function showTally(selector, wins, played) {
  const card = document.querySelector(selector);
  card.querySelector("strong").textContent = played ? `${Math.round((100 * wins) / played)}%` : "–";
  card.querySelector(".counts").textContent = `won ${count(wins)} of ${count(played)}`;
}

function describe(simulation, box) {
  if (!simulation) return "";
  const outcome = (name) => {
    const [played, wins] = simulation[name].points.at(-1);
    return `${name} won ${((100 * wins) / played).toFixed(1)}% (exactly ${simulation[name].exact})`;
  };
  const [played] = simulation.stick.points.at(-1);
  const which = box.mode === "bertrand" ? "showed a car first" : "offered a choice";
  const counted = played < simulation.trials ? `, of which ${count(played)} ${which}` : "";
  return `Thin lines: ${count(simulation.trials)} simulated rounds${counted}. In them ${outcome("stick")} and ${outcome("switch")}.`;
}
