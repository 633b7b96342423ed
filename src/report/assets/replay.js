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
  byId("board").append(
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

const board = game.board?.tiles.length ? drawBoard(game.board) : null;
const log = steps.map(({ text, heading }, index) =>
  Object.assign(html("li", heading ? { class: "heading" } : {}, text), { onclick: () => show(index) }));
let now = 0;
let timer = null;

function show(index) {
  log[now].removeAttribute("aria-current");
  now = Math.max(0, Math.min(steps.length - 1, index));
  const { pieces, arrows, dice, panels } = steps[now];
  byId("told").textContent = steps[now].text;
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
  // Space presses the button that has the focus, and the browser keeps its own shortcuts.
  const isTaken = (event.key === " " && event.target.tagName === "BUTTON") || event.altKey || event.ctrlKey || event.metaKey;
  if (!control || isTaken) return;
  event.preventDefault();
  control[2]();
});
Object.assign(byId("slider"), { max: steps.length, oninput: () => show(byId("slider").value - 1) });
byId("log").append(...log);
if (steps.length) show(0);
