"use strict";

const byId = (id) => document.getElementById(id);
const game = JSON.parse(byId("game").textContent);
const steps = game.steps.map(([text, heading, pieces, arrows, dice, panels]) => ({ text, heading, pieces, arrows, dice, panels }));
const seatColour = (seat) => game.colours[seat - 1];
const rgb = (colour) => `rgb(${colour})`;

// Strings among the children become text, never markup.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat().filter(Boolean));
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Drawn large and scaled down, since browsers have a smallest font size.
const label = ([x, y], text, size, attributes) =>
  text && svg("text", { transform: `translate(${x} ${y}) scale(${size / 20})`, "font-size": 20, ...attributes }, text);
const line = ([[x1, y1], [x2, y2]], stroke, width, attributes) =>
  svg("line", { x1, y1, x2, y2, stroke, "stroke-width": width, "stroke-linecap": "round", ...attributes });
const middle = (points) => [0, 1].map((axis) => points.reduce((sum, at) => sum + at[axis], 0) / points.length);

// Draws what never changes. Returns the layer for the pieces, and the width of a space.
function drawBoard({ tiles, strokes, labels, legend, title }) {
  const points = [...tiles.flatMap((tile) => tile.corners), ...labels.map(([at]) => at)];
  const extent = (points, axis) =>
    points.reduce(([low, high], at) => [Math.min(low, at[axis]), Math.max(high, at[axis])], [Infinity, -Infinity]);
  const [[west, east], [north, south]] = [extent(points, 0), extent(points, 1)];
  const [left, right] = extent(tiles[0].corners, 0);
  const space = right - left;
  const tile = ({ corners, fill, text, name }) => [
    svg("polygon", { points: corners, fill: rgb(fill), stroke: "#a0a7af", "stroke-width": 0.03 * space }, svg("title", {}, name)),
    label(middle(corners), text, 0.36 * space, { fill: 3 * fill[0] + 6 * fill[1] + fill[2] < 1250 ? "#fff" : "#57606a" }),
  ];
  const layer = svg("g", { id: "pieces" });
  const viewBox = [west - space / 2, north - space / 2, east - west + space, south - north + space];
  // A phone has no pointer to rest on a figure, so a tap names it.
  byId("board").onclick = ({ target }) => {
    byId("named").textContent = target.closest(".piece, polygon")?.querySelector("title").textContent ?? "";
  };
  byId("board").prepend(
    svg("svg", { viewBox, role: "img", "aria-label": title || "The board" },
      tiles.flatMap(tile),
      strokes.map(({ ends, colour, width }) => line(ends, rgb(colour), width)),
      labels.map(([at, text]) => label(at, text, 0.4 * space, { fill: "#57606a" })),
      layer),
    html("div", { class: "legend note" },
      legend.map(([colour, name]) => html("span", {}, html("i", { style: `background:${rgb(colour)}` }), name))),
  );
  return { layer, space };
}

function piece({ at, seat, text = "", badge, name, lit }, space) {
  // A round-ended line covers one space or two.
  const body = (colour, width) => line([at[0], at.at(-1)], colour, width * space, { "stroke-linecap": seat ? "round" : "square" });
  const [x, y] = middle(at);
  const corner = [x + 0.3 * space, y - 0.33 * space];
  const size = seat ? 0.8 : 0.54;
  return svg("g", { class: "piece" },
    svg("title", {}, name),
    lit && body("#ffd21f", size + 0.34),
    body("#1f2429", size + 0.07),
    body(seat ? seatColour(seat) : "#fff7e3", size),
    label([x, y], text, space * size * Math.min(0.55, 1.45 / text.length), { fill: seat === 1 ? "#fff" : "#000", "font-weight": 700 }),
    badge && [line([corner, corner], "#a11", 0.42 * space), label(corner, badge, 0.33 * space, { fill: "#fff", "font-weight": 700 })]);
}

function arrow([from, to], space) {
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const back = ([x, y], turn, length) => [x - Math.cos(angle + turn) * length * space, y - Math.sin(angle + turn) * length * space];
  const tip = back(to, 0, 0.28);
  const shaft = [[back(from, 0, -0.3), tip], [tip, back(tip, 0.5, 0.3)], [tip, back(tip, -0.5, 0.3)]];
  return [["#fff", 0.17], ["#a11", 0.09]].flatMap(([colour, width]) => shaft.map((ends) => line(ends, colour, width * space)));
}

const token = ({ text, note, lit, spent }) =>
  html("span", { class: `token${lit ? " lit" : ""}${spent ? " spent" : ""}` }, text, note && html("small", {}, note));
const row = ([label, tokens]) =>
  html("div", { class: "row" }, label && html("span", {}, label), tokens.map((place) => token(game.tokens[place])));
const rowAt = (place) => row(game.rows[place]);
const panel = ([title, seat, lit, meter, rows]) =>
  html("section", { class: lit ? "panel lit" : "panel", style: seat ? `--seat:${seatColour(seat)}` : "" },
    html("h2", {}, title),
    meter && html("div", { class: "meter", style: `--full:${(100 * meter[0]) / meter[1]}%` }),
    rows.map(rowAt));

// The largest changes in any seat's chance from one heading to the next, each at its steepest step.
function turningPoints() {
  const change = (from, to) => to[1].map((chance, seat) => chance - from[1][seat]);
  const size = (from, to) => Math.max(...change(from, to));
  const passages = new Map();
  game.chances.slice(1).forEach((point, index) => {
    const start = lastHeading(Math.max(0, game.chances[index][0]), 1);
    passages.set(start, [...(passages.get(start) ?? [game.chances[index]]), point]);
  });
  const points = [...passages.values()].map((passage) => {
    const [first, last] = [passage[0], passage.at(-1)];
    const seat = change(first, last).indexOf(size(first, last));
    const rises = passage.slice(1).map((point, index) => change(passage[index], point)[seat]);
    const step = passage[rises.indexOf(Math.max(...rises))][0];
    return { step, seat, from: first[1][seat], to: last[1][seat] };
  });
  const largest = points.filter(({ from, to }) => to - from >= 10).sort((a, b) => b.to - b.from - (a.to - a.from));
  return largest.slice(0, 3).sort((a, b) => a.step - b.step);
}

// Each seat's chance to win along the game. Returns the line that marks the present step.
function drawChances() {
  const last = Math.max(1, steps.length - 1);
  const curve = (_, seat) =>
    svg("polyline", { points: game.chances.map(([step, all]) => [step, 100 - all[seat]]), stroke: seatColour(seat + 1) });
  const points = turningPoints();
  const cursor = line([[0, -3], [0, 103]], "#1f2429", 2);
  const plot = svg("svg", { viewBox: [0, -3, last, 106], preserveAspectRatio: "none", role: "img", "aria-label": "Each seat's chance to win" },
    line([[0, 50], [last, 50]], "#d8dde3", 1),
    points.map(({ step }) => line([[step, -3], [step, 103]], "#ffe9a8", 8, { "stroke-linecap": "butt" })),
    game.chances[0][1].map(curve),
    cursor);
  plot.onclick = ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    const step = ((clientX - left) / width) * last;
    const near = points.find((point) => (Math.abs(point.step - step) / last) * width < 8);
    show(near?.step ?? Math.round(step));
  };
  const button = ({ step, seat, from, to }) =>
    Object.assign(html("button", { type: "button" }, `Player ${seat + 1}: ${from}% to ${to}%`), { onclick: () => show(step) });
  byId("chances").append(
    plot,
    html("div", { class: "note" }, html("span", { id: "odds" }), points.length && html("span", {}, "Turning points: ", points.map(button))));
  return cursor;
}

function showChances() {
  const [, all] = game.chances.findLast(([step]) => step <= now) ?? game.chances[0];
  const seat = (chance, index) => html("span", {}, html("i", { style: `background:${seatColour(index + 1)}` }), `Player ${index + 1} ${chance}% `);
  byId("odds").replaceChildren("Estimated chance to win: ", ...all.map(seat));
  fill(cursor, { x1: now, x2: now }, []);
}

// Both sides of a swing, from its step to the next heading.
function branches() {
  const [start, branch] = game.branches.findLast(([step]) => step <= now && step > lastHeading(now, 1)) ?? [];
  if (!branch) return [];
  const end = steps.findIndex((step, index) => step.heading && index > start);
  const played = { title: "As played", events: steps.slice(start, end).map(({ text }) => text), ending: game.ending };
  return [played, branch].map(({ title, events, ending }) =>
    html("section", { class: "panel" },
      html("h2", {}, title),
      html("p", {}, html("strong", {}, "In the end: ", ending)),
      html("ul", {}, events.map((text) => html("li", {}, text)))));
}

// A round is a heading of level 2, and any other is of level 1.
const lastHeading = (at, level) => steps.findLastIndex((step, index) => step.heading >= level && index <= at);
const cursor = game.chances.length > 1 ? drawChances() : null;
const board = game.board?.tiles.length ? drawBoard(game.board) : null;
const log = steps.map(({ text, heading }, index) =>
  Object.assign(html("li", heading ? { class: "heading" } : {}, text), { onclick: () => show(index) }));
let now = 0;
let timer = null;
let addressing = null;

// After the `#` stands a step's number, or the name of a moment.
function stepInAddress() {
  const name = location.hash.slice(1);
  return game.moments.find(([own]) => own === name)?.[1] ?? (/^\d+$/.test(name) ? name - 1 : 0);
}

function show(index) {
  log[now].removeAttribute("aria-current");
  now = Math.max(0, Math.min(steps.length - 1, index));
  const { pieces, arrows, dice, panels } = steps[now];
  byId("told").textContent = steps[now].text;
  const headings = new Set([lastHeading(now, 2), lastHeading(now, 1)].filter((at) => at >= 0 && at < now));
  byId("where").textContent = [...headings].map((at) => steps[at].text).join(" ");
  byId("branches").replaceChildren(...branches());
  byId("named").textContent = "";
  if (cursor) showChances();
  // Browsers limit how often an address may change, so it follows once the steps pause.
  clearTimeout(addressing);
  addressing = setTimeout(() => stepInAddress() === now || history.replaceState(null, "", `#${now + 1}`), 150);
  byId("place").textContent = `${now + 1} of ${steps.length}`;
  byId("slider").value = now + 1;
  byId("dice").replaceChildren(...dice.map(rowAt));
  byId("panels").replaceChildren(...panels.map((place) => panel(game.panels[place])));
  board?.layer.replaceChildren(
    ...pieces.map((place) => game.pieces[place]).filter(({ at }) => at.length).map((own) => piece(own, board.space)),
    ...arrows.flatMap((ends) => arrow(ends, board.space)));
  log[now].setAttribute("aria-current", "step");
  byId("log").scrollTop = log[now].offsetTop - byId("log").clientHeight / 2;
  if (timer && now === steps.length - 1) play();
}

function play() {
  timer = timer ? clearInterval(timer) : setInterval(() => show(now + 1), 900);
  byId("play").textContent = timer ? "Pause" : "Play";
}

const later = () => steps.findIndex((step, index) => step.heading && index > now);
const controls = [
  ["first", "Home", () => show(0)],
  ["earlier", "PageUp", () => show(steps.findLastIndex((step, index) => step.heading && index < now))],
  ["back", "ArrowLeft", () => show(now - 1)],
  ["play", " ", play],
  ["next", "ArrowRight", () => show(now + 1)],
  ["later", "PageDown", () => show(later() < 0 ? steps.length : later())],
  ["last", "End", () => show(steps.length)],
];
for (const [id, , act] of controls) byId(id).onclick = act;
addEventListener("keydown", (event) => {
  const control = controls.find(([, key]) => key === event.key);
  // Space presses a button that was reached by Tab, and the browser keeps its own shortcuts.
  const isTaken = (event.key === " " && event.target.tagName === "BUTTON") || event.altKey || event.ctrlKey || event.metaKey;
  if (!control || isTaken) return;
  event.preventDefault();
  control[2]();
});
// A button that was clicked gives up the focus, or Space would press it again.
addEventListener("click", ({ target, detail }) => detail && target.closest("button")?.blur());
addEventListener("hashchange", () => show(stepInAddress()));
Object.assign(byId("slider"), { max: steps.length, oninput: () => show(byId("slider").value - 1) });
byId("log").append(...log);
if (steps.length) show(stepInAddress());
