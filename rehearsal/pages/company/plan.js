// The live plan of the stage, with the audience at the bottom. A tap walks there, sits, or picks up.

import { byId, onPress, surface, titled } from "../dom.js";
import { command } from "./line.js";
import { colourOf, initials, on, state } from "../state.js";

const canvas = byId("plan");
const PAINTS = { platform: "#54412f", obstacle: "#8a7258", wall: "#1c1520", seat: "#c9566b", entrance: "#6fd39a" };
const WALL_HEIGHT = 2.2;
const REACH = 13; // pixels round a thing within which a tap means it
let stage = null;
let frame = null;
let goal = null;

/** The acting area, without the wings, which would make everyone tiny. */
function bounds() {
  const { pieces, outline } = state.production;
  const used = pieces.filter((piece) => ["mark", "seat", "prop"].includes(piece.kind) || (piece.kind === "entrance" && piece.size[2]));
  const points = used.length > 3 ? used.map((piece) => piece.position) : outline;
  return [0, 1].map((axis) => [Math.min(...points.map((point) => point[axis])) - 0.6, Math.max(...points.map((point) => point[axis])) + 0.5]);
}

function disc(pen, x, y, radius, colour) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 7);
  pen.fillStyle = colour;
  pen.fill();
}

function drawPiece(pen, { kind, position, heading, size }) {
  pen.save();
  pen.translate(...frame.toPixels(position));
  pen.rotate(-heading);
  const [width, depth] = size.map((metres) => Math.max(metres * frame.scale, 2));
  pen.fillStyle = PAINTS[kind === "obstacle" && size[2] >= WALL_HEIGHT ? "wall" : kind];
  if (kind === "mark") disc(pen, 0, 0, 1.5, "#fbf3e455");
  else if (kind === "entrance") pen.fillRect(-width / 2, -1, width, 2);
  else pen.fillRect(-width / 2, -depth / 2, width, depth);
  pen.restore();
}

function drawActor({ pen, width, height }, slug, [x, y, heading, speaking]) {
  if (y > 100) return; // out of sight, and not in the wings
  const mine = slug === state.role;
  const radius = Math.min(Math.max(frame.scale * 0.3, 8), 16) * (mine ? 1.15 : 1);
  // Someone in the wings stays at the plan's edge.
  const [px, py] = frame.toPixels([x, y]).map((value, axis) => Math.min(Math.max(value, radius), [width, height][axis] - radius));
  if (speaking) disc(pen, px, py, radius + 6, "#fbf3e440");
  for (const [extra, colour] of [[mine ? 2 : 1, mine ? "#fff" : "#17111a"], [0, colourOf(slug)]]) {
    const angle = Math.PI / 2 - heading;
    pen.beginPath();
    pen.arc(px, py, radius + extra, angle + 0.8, angle - 0.8);
    pen.lineTo(px + Math.cos(angle) * (radius + extra) * 1.5, py + Math.sin(angle) * (radius + extra) * 1.5);
    pen.fillStyle = colour;
    pen.fill();
  }
  pen.fillStyle = "#24170a";
  pen.font = `700 ${radius * (mine ? 0.9 : 1.05)}px -apple-system, Roboto, system-ui, sans-serif`;
  pen.fillText(mine ? "You" : initials(slug), px, py + 0.5);
}

function draw() {
  const sheet = stage && state.production && surface(canvas);
  if (!sheet || stage.actors.length !== state.production.roles.length) return;
  const { pen, width, height } = sheet;
  const { pieces, outline, roles } = state.production;
  const [[x0, x1], [y0, y1]] = bounds();
  const footer = 13;
  const scale = Math.min(width / (x1 - x0), (height - footer) / (y1 - y0));
  const origin = [width / 2 - (scale * (x0 + x1)) / 2, (height - footer) / 2 + (scale * (y0 + y1)) / 2];
  frame = { scale, origin, toPixels: ([x, y]) => [origin[0] + x * scale, origin[1] - y * scale] };
  pen.beginPath();
  for (const corner of outline) pen.lineTo(...frame.toPixels(corner));
  pen.fillStyle = "#3d2f2c";
  pen.fill();
  for (const kind of ["platform", "mark", "obstacle", "entrance", "seat"]) {
    for (const piece of pieces) if (piece.kind === kind) drawPiece(pen, piece);
  }
  for (const at of Object.values(stage.props)) disc(pen, ...frame.toPixels(at), 2.5, "#f5c65a");
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillStyle = "#251d2a";
  pen.fillRect(0, height - footer, width, footer);
  pen.font = "600 9px -apple-system, Roboto, system-ui, sans-serif";
  pen.fillStyle = "#b9adc0";
  pen.fillText(goal?.label ?? "AUDIENCE  ·  tap to walk", width / 2, height - footer / 2 + 0.5);
  if (goal) disc(pen, ...frame.toPixels(goal.at), 9, "#f5c65a66");
  const order = [...roles.keys()].sort((a, b) => (roles[a].slug === state.role) - (roles[b].slug === state.role));
  for (const row of order) drawActor(sheet, roles[row].slug, stage.actors[row]);
}

function tap(event) {
  if (!frame) return;
  const box = canvas.getBoundingClientRect();
  const at = [(event.clientX - box.left - frame.origin[0]) / frame.scale, (frame.origin[1] - event.clientY + box.top) / frame.scale];
  const things = [
    ...state.production.pieces.filter((piece) => piece.kind === "seat").map((piece) => ["sit", "Sit", piece.slug, piece.position]),
    ...Object.entries(stage.props).map(([slug, place]) => ["use", "Pick up", slug, place]),
  ];
  const pixels = (thing) => Math.hypot(thing[3][0] - at[0], thing[3][1] - at[1]) * frame.scale;
  const [nearest] = things.filter((thing) => pixels(thing) < REACH).sort((a, b) => pixels(a) - pixels(b));
  if (nearest) command(nearest[0], nearest[2]);
  else command("move", ...at);
  const mine = (goal = nearest ? { at: nearest[3], label: `${nearest[1]}: ${titled(nearest[2])}` } : { at });
  setTimeout(() => {
    if (goal === mine) goal = null;
    draw();
  }, 2000);
  draw();
}

on("stage", (message) => {
  stage = message;
  draw();
});
on("role", draw);
new ResizeObserver(draw).observe(canvas);
onPress(canvas, tap);
