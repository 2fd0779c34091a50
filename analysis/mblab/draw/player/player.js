// The page: which moves are shown, in which view, and the controls that change that.

const MOST_NUMBERED = 20; // points in the frame
const LISTED = 11; // moves in the list
const GRASP = 0.04; // how near to a point the pointer must be, on a screen that is 2 wide

const byId = (id) => document.getElementById(id);
const scene = JSON.parse(byId("data").textContent);
const board = byId("board");
const exactPoints = scene.points.map(parsePoint);
const last = exactPoints.length - 1;
const vertices = new Set(scene.witness?.vertices);

const state = {
  step: last, // the last point on the board
  chosen: last, // the ringed point
  view: null,
  camera: new Camera(),
};

// ---- Views

// A view's points and polygons are exact, and its first frame is the square from -1 to 1.
function prepare(view) {
  if (view.matrix) {
    const matrix = view.matrix.map((row) => row.map(BigInt));
    const move = (point) => transform(matrix, point.map(BigInt));
    const polygons = (scene.witness?.polygons ?? []).map((polygon) => polygon.map(move));
    return { ...view, matrix, points: exactPoints.map(move), polygons };
  }
  const lift = (pair) => [...pair, view.w].map(BigInt);
  const polygons = view.polygons.map((polygon) => polygon.map(lift));
  return { ...view, points: view.points.map(lift), polygons };
}

const nameOf = (view) => view.label.split(" ")[0];

function showView(index) {
  state.view = { ...prepare(scene.views[index]), index };
  state.camera = new Camera();
  if (byId("follow").checked) zoomToChosen();
}

// The points in the frame, each with its place on the screen.
function visible() {
  const found = [];
  for (let i = 0; i <= state.step; i++) {
    const place = state.camera.place(state.view.points[i]);
    if (Math.abs(place[0]) <= 1 && Math.abs(place[1]) <= 1) found.push({ i, place });
  }
  return found;
}

// ---- Stepping

function goTo(step) {
  state.step = state.chosen = Math.max(scene.first, Math.min(step, last));
  if (byId("follow").checked) zoomToChosen();
}

const roundOf = (i) => scene.rounds[i] ?? i; // A point set has no rounds.

function endOfRound(i) {
  while (i < last && roundOf(i + 1) === roundOf(i)) i++;
  return i;
}

function endOfPreviousRound(i) {
  const round = roundOf(i);
  while (i >= 0 && roundOf(i) === round) i--;
  return i;
}

// ---- Zooming

// The rest of the round counts too, so a fence fits the frame while it is being built.
function zoomToChosen() {
  const { points } = state.view;
  const zoom = neighbourhoodZoom(points[state.chosen], points.slice(0, endOfRound(state.step) + 1));
  state.camera = new Camera(points[state.chosen], [0, 0], zoom);
}

// The point under the pointer. Of several that hide each other, the ringed one wins.
function pointNear(place) {
  let best = null;
  for (const point of visible()) {
    const distance = Math.hypot(point.place[0] - place[0], point.place[1] - place[1]);
    const score = distance - (point.i === state.chosen ? GRASP / 4 : 0);
    if (distance < GRASP && !(best?.score <= score)) best = { ...point, score };
  }
  return best;
}

// No pointer is steady enough to aim at 2^-200, so a zoom holds on to a point if one is near.
function zoomBy(octaves, place) {
  const { camera, view } = state;
  const held = pointNear(place);
  const anchor = held ? view.points[held.i] : camera.pointAt(place);
  state.camera = new Camera(anchor, held?.place ?? place, camera.zoom + octaves);
}

function zoomAtChosen(octaves) {
  zoomBy(octaves, visible().find(({ i }) => i === state.chosen)?.place ?? [0, 0]);
}

// ---- Showing

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children); // A string becomes text, never markup.
  return made;
}

function sample(paint) {
  const canvas = Object.assign(element("canvas"), { className: "sample" });
  paint(penFor(canvas, 16));
  return canvas;
}

const groupOf = (i) => scene.groups[scene.groupOf[i]];
const groupSample = (group) => sample((pen) => paintMarker(pen, group, [8, 8], 4.5));

function describe(i) {
  const round = scene.rounds.length ? `, round ${scene.rounds[i]}` : "";
  const who = groupOf(i).label.replace(/ \([\d,]+\)$/, "");
  return `${scene.noun} ${scene.numbers[i]}${round}: ${who}`;
}

// 2^exponent to two digits, however large or small it is.
function power(exponent) {
  if (Math.abs(exponent) < 14) {
    return (2 ** exponent).toLocaleString("en", { maximumSignificantDigits: 2 });
  }
  const logarithm = exponent * Math.log10(2);
  const whole = Math.floor(logarithm);
  const [digits, carry] = (10 ** (logarithm - whole)).toExponential(1).split("e");
  const raised = [...String(whole + Number(carry))].map((c) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[c] ?? "⁻");
  return `${digits}×10${raised.join("")}`;
}

function paintBoard(points) {
  const side = board.clientWidth;
  const pen = penFor(board, side);
  const pixel = ([x, y]) => [((1 + x) * side) / 2, ((1 - y) * side) / 2];
  const won = state.step === last; // The witness holds only once all the moves are made.
  for (const polygon of won ? state.view.polygons : []) {
    paintRegion(pen, state.camera.outline(polygon).map(pixel), scene.shade);
  }

  const radius = Math.max(1, Math.min(4.5, side / 7 / Math.sqrt(points.length)));
  // Maker's points lie on top of the fences round them, and the witness's on top of all.
  const layer = ({ i }) => (won && vertices.has(i) ? 1 : -scene.groupOf[i]);
  for (const point of [...points].sort((a, b) => layer(a) - layer(b))) {
    const isVertex = layer(point) === 1;
    paintMarker(pen, groupOf(point.i), pixel(point.place), isVertex ? 4.5 : radius, isVertex);
  }

  const names = new Map(); // Points that hide each other share a name.
  for (const { i, place } of points) {
    if (i === state.chosen) paintRing(pen, pixel(place));
    if (points.length <= MOST_NUMBERED || i === state.chosen || i === scene.apex) {
      const spot = String(pixel(place).map(Math.round));
      if (!names.has(spot)) names.set(spot, { place, words: [] });
      names.get(spot).words.push(`${scene.numbers[i]}${i === scene.apex ? " (apex)" : ""}`);
    }
  }
  for (const { place, words } of names.values()) {
    const text = words.length > 3 ? `${words[0]} and ${words.length - 1} more` : words.join(", ");
    paintName(pen, text, pixel(place), side);
  }
}

function describeScale(points) {
  const { view, camera } = state;
  const sentences = [`Magnification ${power(camera.zoom)}.`];
  if (nameOf(view) === "True") {
    const width = 1 + log2(view.matrix[2][2]) - log2(view.matrix[0][0]) - camera.zoom;
    sentences.push(`The frame is ${power(width)} wide.`);
  }
  const half = board.clientWidth / 2;
  const pixels = new Set(points.map(({ place }) => String(place.map((c) => Math.round(c * half)))));
  const hidden = points.length - pixels.size;
  const count = (n) => n.toLocaleString("en");
  sentences.push(`In the frame: ${count(points.length)} of ${count(state.step + 1)} points.`);
  if (hidden) sentences.push(`Hidden behind others: ${count(hidden)}.`);
  return sentences.join(" ");
}

function listMoves() {
  const from = Math.max(scene.first, Math.min(state.step - (LISTED >> 1), last + 1 - LISTED));
  const rows = [];
  for (let i = from; i <= last && i < from + LISTED; i++) {
    const note = i in scene.notes ? ` — ${scene.notes[i]}` : "";
    const row = element("button", groupSample(groupOf(i)), describe(i) + note);
    Object.assign(row, { className: i > state.step ? "later" : "", tabIndex: -1 });
    row.setAttribute("aria-current", i === state.step);
    row.onclick = acting(() => goTo(i));
    rows.push(row);
  }
  byId("moves").replaceChildren(...rows);
}

function show() {
  const { view, chosen, step } = state;
  const points = visible();
  paintBoard(points);
  listMoves();
  const [across, up] = view.axes;
  const texts = {
    scale: describeScale(points),
    about: view.label + (across ? ` Across: ${across}. Up: ${up}.` : ""),
    near: `Zoom to ${scene.noun} ${scene.numbers[chosen]}`,
    chosen: `Ringed: ${describe(chosen)}`,
    note: scene.notes[chosen] ?? "",
    place: `x = ${scene.points[chosen][0]}\ny = ${scene.points[chosen][1]}`,
  };
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = text;
  byId("slider").value = step;
  byId("slider").setAttribute("aria-valuetext", describe(step));
  [...byId("views").children].forEach((b, i) => b.setAttribute("aria-pressed", i === view.index));
}

// ---- Controls

// A handler that changes the state, and then shows it.
function acting(change) {
  return (event) => {
    change(event);
    show();
  };
}

const KEYS = {
  ArrowLeft: () => goTo(state.step - 1),
  ArrowRight: () => goTo(state.step + 1),
  PageUp: () => goTo(endOfPreviousRound(state.step)),
  PageDown: () => goTo(endOfRound(state.step + 1)),
  Home: () => goTo(0),
  End: () => goTo(last),
  "+": () => zoomAtChosen(1),
  "=": () => zoomAtChosen(1),
  "-": () => zoomAtChosen(-1),
  0: () => (state.camera = new Camera()),
  z: zoomToChosen,
  f: () => byId("follow").click(),
  v: () => showView((state.view.index + 1) % scene.views.length),
};

function pointerPlace(event) {
  const box = board.getBoundingClientRect();
  const [x, y] = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
  return [2 * x - 1, 1 - 2 * y];
}

function connectPointer() {
  let grip = null; // where a drag began, and where the camera was then
  board.onpointerdown = (event) => {
    grip = { place: pointerPlace(event), at: state.camera.at, camera: state.camera, moved: false };
    board.setPointerCapture(event.pointerId);
  };
  board.onpointermove = (event) => {
    if (grip?.camera !== state.camera) return;
    const drag = pointerPlace(event).map((c, axis) => c - grip.place[axis]);
    grip.moved ||= Math.hypot(...drag) > GRASP / 4;
    if (!grip.moved) return;
    state.camera.at = grip.at.map((c, axis) => c + drag[axis]);
    show();
  };
  board.onpointerup = acting((event) => {
    if (grip && !grip.moved) state.chosen = pointNear(pointerPlace(event))?.i ?? state.chosen;
    grip = null;
  });
  board.onpointercancel = () => (grip = null);
  board.onwheel = acting((event) => {
    event.preventDefault();
    const notches = event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 120 : 3);
    zoomBy(-notches, pointerPlace(event));
  });
}

function connectControls() {
  const keyOf = {
    back: "ArrowLeft", forward: "ArrowRight", in: "+", out: "-", near: "z", whole: "0",
  };
  for (const [id, key] of Object.entries(keyOf)) byId(id).onclick = acting(KEYS[key]);
  document.onkeydown = (event) => {
    if (!Object.hasOwn(KEYS, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    acting(KEYS[event.key])();
  };
  Object.assign(byId("slider"), { min: scene.first, max: last });
  byId("slider").oninput = acting((event) => goTo(event.target.valueAsNumber));
  byId("follow").onchange = acting((event) => event.target.checked && zoomToChosen());
  scene.views.forEach((view, i) => {
    const button = element("button", nameOf(view));
    button.onclick = acting(() => showView(i));
    byId("views").append(button);
  });
  window.onresize = show;
}

function writeFixedText() {
  const [heading, ...details] = scene.title.split("\n");
  document.title = heading || "mblab";
  byId("heading").textContent = heading;
  byId("details").textContent = details.join(" ");
  byId("caption").textContent = scene.caption;
  for (const group of scene.groups) {
    byId("legend").append(element("span", groupSample(group), group.label));
  }
  if (scene.witness) {
    const box = [[1, 4], [15, 4], [15, 12], [1, 12]];
    const patch = sample((pen) => paintRegion(pen, box, scene.shade));
    byId("legend").append(element("span", patch, `${scene.witness.label}, at the last step`));
  }
}

writeFixedText();
connectControls();
connectPointer();
showView(scene.opening);
if (scene.zoom !== null) {
  state.chosen = scene.zoom;
  zoomToChosen();
}
show();
