// Running win rates on a logarithmic axis. A point is [played, won], both running totals.
const [LEFT, RIGHT, TOP, BOTTOM] = [82, 514, 26, 300];
const NAMES = { stick: "Stick", switch: "Switch" };

export function drawChart(svg, own, simulation) {
  const curves = Object.keys(NAMES).flatMap((name) => [own[name], simulation?.[name].points ?? []]);
  const decades = Math.ceil(Math.log10(Math.max(10, ...curves.map((points) => points.at(-1)?.[0] ?? 1))));
  const x = (played) => LEFT + ((RIGHT - LEFT) * Math.log10(played)) / decades;
  const y = (rate) => BOTTOM - (BOTTOM - TOP) * rate;
  const line = (points) => points.map(([played, won]) => `${x(played)},${y(won / played)}`).join(" ");
  const add = (tag, attributes, text = "") => {
    const shape = document.createElementNS(svg.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
    shape.textContent = text;
    svg.append(shape);
  };

  svg.replaceChildren();
  drawAxes(add, x, y, decades);
  const rates = Object.keys(NAMES).map((name) => own[name].at(-1)).map((end) => (end ? end[1] / end[0] : 0));
  Object.entries(NAMES).forEach(([name, label], index) => {
    if (simulation) {
      const { points, chance, exact } = simulation[name];
      add("line", { class: `exact ${name}`, x1: LEFT, x2: RIGHT, y1: y(chance), y2: y(chance) });
      add("polyline", { class: `simulated ${name}`, points: line(points) });
      add("text", { class: `end ${name}`, x: RIGHT + 6, y: y(chance) + 6 }, exact);
    }
    if (!own[name].length) return;
    const [endX, endY] = [x(own[name].at(-1)[0]), y(rates[index])];
    add("polyline", { class: `own ${name}`, points: line(own[name]) });
    add("rect", { class: `end ${name}`, x: endX - 7, y: endY - 7, width: 14, height: 14, rx: index * 7 });
    // The higher curve is named above its end and the lower one below, so that the names never meet.
    const above = rates[1] >= rates[0] === Boolean(index);
    const nameY = Math.min(endY + (above ? -12 : 26), BOTTOM - 8 - 18 * above);
    add("text", { class: `end ${name}`, x: Math.min(endX + 10, RIGHT - 25), y: nameY }, label);
  });
  svg.ariaLabel = "Chart of the share won so far by sticking and by switching. The tally gives the latest values.";
}

function drawAxes(add, x, y, decades) {
  for (const rate of [0, 0.25, 0.5, 0.75, 1]) {
    add("line", { class: "grid", x1: LEFT, x2: RIGHT, y1: y(rate), y2: y(rate) });
    add("text", { x: LEFT - 10, y: y(rate) + 6, "text-anchor": "end" }, `${rate * 100}%`);
  }
  for (let decade = 0; decade <= decades; decade += 1) {
    for (const played of (decades < 3 && decade < decades ? [1, 2, 5] : [1]).map((lead) => lead * 10 ** decade)) {
      add("line", { class: "grid", x1: x(played), x2: x(played), y1: TOP, y2: BOTTOM });
      const label = played === 1e6 ? "1 million" : played.toLocaleString("en");
      if (decades < 6 || decade % 2 === 0) add("text", { x: x(played), y: BOTTOM + 24, "text-anchor": "middle" }, label);
    }
  }
  add("text", { x: (LEFT + RIGHT) / 2, y: BOTTOM + 52, "text-anchor": "middle" }, "Rounds played that way (logarithmic scale)");
  add("text", { transform: `translate(16 ${(TOP + BOTTOM) / 2}) rotate(-90)`, "text-anchor": "middle" }, "Share won so far");
}
