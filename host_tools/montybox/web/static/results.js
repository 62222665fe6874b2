// The tally, and what a simulation found, in words.
import { drawChart } from "./chart.js";

const count = (number) => number.toLocaleString("en");

export function showResults(box, chart, simulation) {
  showTally("#stick", box.score.stick_wins, box.score.sticks);
  showTally("#switch", box.score.switch_wins, box.score.switches);
  drawChart(document.querySelector("#chart"), chart, simulation);
  const words = box.mode === "mystery" ? "A simulation would give the mystery away." : describe(simulation);
  const caption = document.querySelector("#simulated");
  if (caption.textContent !== words) caption.textContent = words;
}

function showTally(selector, wins, played) {
  const card = document.querySelector(selector);
  card.querySelector("strong").textContent = played ? `${Math.round((100 * wins) / played)}%` : "–";
  card.querySelector(".counts").textContent = `won ${count(wins)} of ${count(played)}`;
}

function describe(simulation) {
  if (!simulation) return "";
  const outcome = (name) => {
    const [played, wins] = simulation[name].points.at(-1);
    return `${name} won ${((100 * wins) / played).toFixed(1)}% (exactly ${simulation[name].exact})`;
  };
  const [played] = simulation.stick.points.at(-1);
  const counted = played < simulation.trials ? `, of which ${count(played)} were counted` : "";
  return `Thin lines: ${count(simulation.trials)} simulated rounds${counted}. In them ${outcome("stick")} and ${outcome("switch")}.`;
}
