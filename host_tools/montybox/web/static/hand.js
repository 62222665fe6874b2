// A puzzle played by hand. It starts again whenever the form's question changes.
import { $, showParts } from "./dom.js";
import { connect } from "./live.js";
import { query } from "./question.js";

let game;

function start() {
  game?.close();
  $("#hand").replaceChildren();
  game = connect(`/by-hand/${$("#question").dataset.name}?${query()}`, showParts);
}

$("#hand").onclick = ({ target }) => target.matches("button") && game.send({ key: target.value });
addEventListener("question", start);
start();
