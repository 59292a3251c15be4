// Draws a small mannequin from its joints, and a face from its face units.

import { surface } from "../dom.js";
import { state } from "../state.js";

const SKIN = "#f6dcc0";
const TROUSERS = "#8d81a0";
const OUTLINE = "#241a2a";
const FINGERS = ["Thumb", "Index", "Middle", "Ring", "Pinky"];
const [FRONT, SIDE] = [-0.42, -1.15]; // even the front is a little turned, so that a reach shows

const seenFrom = (turn) => ([x, y, z]) => [x * Math.cos(turn) - y * Math.sin(turn), -z, x * Math.sin(turn) + y * Math.cos(turn)];
const mix = (a, b, share) => a.map((value, axis) => value + (b[axis] - value) * share);
const along = (point, direction, length) => point.map((value, axis) => value + direction[axis] * length);

function trace(pen, points) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
}

function stroke(pen, width, colour) {
  pen.lineWidth = width;
  pen.strokeStyle = colour;
  pen.stroke();
}

/** Strokes, each `[width, ...points]`, under one outline. */
function part(colour, strokes, forward = 0) {
  const points = strokes.flatMap((one) => one.slice(1));
  const depth = points.reduce((sum, point) => sum + point[2], 0) / points.length - forward;
  const draw = (pen) => {
    for (const [extra, paint] of [[2.2, OUTLINE], [0, colour]]) {
      for (const [width, ...line] of strokes) {
        trace(pen, line);
        stroke(pen, width + extra, paint);
      }
    }
  };
  return { depth, draw };
}

function limbs(at, side, colour) {
  const of = (name) => at[side + name];
  const fingers = FINGERS.map((finger) => [2.7, of("Hand"), ...["1", "2", "3", "3End"].map((end) => of(`Hand${finger}${end}`))]);
  const [upper, lower] = [part(colour, [[10, of("Arm"), of("ForeArm")]], 3), part(colour, [[8.5, of("ForeArm"), of("Hand")]], 5)];
  const hand = part(SKIN, fingers, 8);
  return [
    part(TROUSERS, [[15, of("UpLeg"), of("Leg")], [11.5, of("Leg"), of("Foot")], [8, of("Foot"), of("ToeBaseEnd")]], -16),
    upper,
    lower,
    hand,
  ];
}

/** On a head of radius 1 at the origin. `place` takes a point of the face to where it is seen. */
function features(pen, units, place) {
  const unit = (name) => units[name] ?? 0;
  const both = (name) => (unit(`${name}Left`) + unit(`${name}Right`)) / 2;
  pen.fillStyle = OUTLINE;
  for (const [side, x] of [["Left", 0.36], ["Right", -0.36]]) {
    const open = 1 - unit(`eyeBlink${side}`) - 0.55 * unit(`eyeSquint${side}`) + 0.45 * unit(`eyeWide${side}`);
    if (open < 0.25) {
      trace(pen, [place(x - 0.15, -0.06), place(x, -0.11), place(x + 0.15, -0.06)]);
      stroke(pen, 0.09, OUTLINE);
    } else {
      pen.beginPath();
      pen.ellipse(...place(x, -0.08), 0.105 + 0.03 * unit(`eyeWide${side}`), 0.135 * open, 0, 0, 7);
      pen.fill();
    }
    const down = unit(`browDown${side}`) + 0.5 * unit(`noseSneer${side}`);
    const [inner, outer] = [-0.38 + 0.17 * down - 0.19 * unit("browInnerUp"), -0.37 - 0.06 * down - 0.19 * unit(`browOuterUp${side}`)];
    trace(pen, [place(x * 0.45, inner), place(x, (inner + outer) / 2 - 0.03), place(x * 1.55, outer + 0.03)]);
    stroke(pen, 0.085, OUTLINE);
  }
  const half = 0.27 + 0.15 * both("mouthSmile") + 0.12 * both("mouthStretch") - 0.35 * unit("mouthFunnel") - 0.1 * unit("mouthPucker");
  const corner = (side) => 0.45 - 0.2 * unit(`mouthSmile${side}`) + 0.13 * unit(`mouthFrown${side}`) - 0.14 * (unit(`mouthUpperUp${side}`) - both("mouthUpperUp"));
  const gap = 0.75 * unit("jawOpen") + 0.16 * both("mouthLowerDown") + 0.12 * both("mouthUpperUp");
  const middle = 0.46 + 0.17 * both("mouthSmile") - 0.17 * both("mouthFrown");
  const [left, right] = [place(half, corner("Left")), place(-half, corner("Right"))];
  const lip = (y, from, to) => pen.bezierCurveTo(...place(from * half * 0.6, y), ...place(-from * half * 0.6, y), ...to);
  trace(pen, [right]);
  lip(middle - gap * 0.6, -1, left);
  lip(middle + gap * 0.8, 1, right);
  pen.fillStyle = "#6d2433";
  pen.fill();
  stroke(pen, 0.08, OUTLINE);
  if (unit("tongueOut") > 0.3) {
    trace(pen, [place(0.04, 0.62), place(0.06, 0.8)]);
    stroke(pen, 0.27, "#ee6f87");
  }
}

function skull(pen, colour) {
  pen.beginPath();
  pen.arc(0, 0, 1, 0, 7);
  pen.fillStyle = colour;
  pen.fill();
}

function head(centre, [left, back, up], units, radius) {
  const draw = (pen) => {
    pen.save();
    pen.translate(centre[0], centre[1]);
    pen.scale(radius, radius);
    skull(pen, SKIN);
    stroke(pen, 0.08, OUTLINE);
    pen.clip();
    const place = (x, y) => along(along(along([0, 0], left, x), up, -y), back, -0.62 * Math.sqrt(Math.max(1 - x * x - y * y, 0)));
    if (back[2] > -0.15) features(pen, units, place);
    pen.restore();
  };
  return { depth: centre[2] - 4, draw };
}

/** Beside a head that nods or shakes, since one pose cannot show which. */
function arrows(pen, [x, y], sway) {
  for (const side of [-1, 1]) {
    const marks = [[[-3, -4], [0, -8], [3, -4]], [[0, -8], [0, 8]], [[-3, 4], [0, 8], [3, 4]]];
    for (const mark of marks) {
      trace(pen, mark.map(([a, b]) => (sway === "nod" ? [x + side * 23 + a, y + b] : [x + side * 25 + b * 0.8, y + a])));
      stroke(pen, 2, "#f5c65a");
    }
  }
}

/** A picture is framed on what moves. A mirror keeps one frame, so that the figure does not swim in it. */
export function drawFigure(canvas, likeness, colour, mirror = false) {
  const sheet = surface(canvas);
  if (!sheet) return;
  const { pen, width, height } = sheet;
  const point = (name) => likeness.points[state.production.points.indexOf(name)];
  const bent = Math.abs(point("Neck")[1] - point("Hips")[1]) > 28; // a bow or a fall says nothing from the front
  const view = seenFrom(bent && !mirror ? SIDE : FRONT);
  const at = Object.fromEntries(state.production.points.map((name, index) => [name, view(likeness.points[index])]));
  const axes = likeness.head.map(view);
  const radius = 14.5;
  const crown = along(along(at.Head, axes[2], 9), axes[1], -1.5);
  const feet = [at.LeftFoot, at.RightFoot];
  const onFeet = !bent && at.Hips[1] < -78 && feet.every((foot) => foot[1] > -16);
  const framed = Object.entries(at).filter(([name]) => mirror || !onFeet || !/^(Left|Right)(Leg|Foot|Toe)/.test(name)).map(([, point]) => point);
  framed.push([crown[0] - radius + 5, crown[1] - radius + 3], [crown[0] + radius - 5, crown[1]]);
  if (likeness.sway) framed.splice(0, Infinity, [crown[0] - 26, crown[1] - 13], [crown[0] + 26, crown[1] + 46]);
  if (mirror) framed.push([-38, -182 + (likeness.seat ? 35 : 0)], [38, 0]);
  const span = (axis) => [Math.min(...framed.map((point) => point[axis])) - 7, Math.max(...framed.map((point) => point[axis])) + 7];
  const [[x0, x1], [y0, floor]] = [span(0), span(1)];
  // A small mirror gives up the shins for the sake of the face.
  const y1 = mirror && height < 170 && at.Hips[1] < -35 ? -28 : floor - (mirror || !onFeet ? 0 : 10);
  const scale = Math.min(width / (x1 - x0), height / (y1 - y0));
  pen.translate(width / 2, mirror || !onFeet ? height / 2 : height);
  pen.scale(scale, scale);
  pen.translate(-(x0 + x1) / 2, mirror || !onFeet ? -(y0 + y1) / 2 : -y1);
  if (likeness.seat > 30) {
    pen.fillStyle = "#5b4534";
    pen.fillRect(-24, -likeness.seat, 48, likeness.seat);
  }
  const [chest, waist] = [["LeftArm", "RightArm"], ["LeftUpLeg", "RightUpLeg"]].map((pair) => pair.map((name) => at[name]));
  const flank = (side) => [15, mix(chest[side], at.Spine2, 0.3), mix(mix(chest[side], waist[side], 0.6), at.Spine1, 0.35), mix(mix(chest[side], waist[side], 0.85), at.Spine, 0.2)];
  const parts = [
    part(TROUSERS, [[17, ...waist]], -20),
    part(SKIN, [[8, at.Neck, at.Head]], -6),
    part(colour, [[22, at.Spine, at.Spine1, at.Spine2], [11, chest[0], mix(at.Neck, at.Spine2, 0.3), chest[1]], flank(0), flank(1)]),
    head(crown, axes, likeness.face, radius),
    ...limbs(at, "Left", colour),
    ...limbs(at, "Right", colour),
  ];
  for (const one of parts.sort((a, b) => b.depth - a.depth)) one.draw(pen);
  if (likeness.sway) arrows(pen, crown, likeness.sway);
}

export function drawFace(canvas, units) {
  const sheet = surface(canvas);
  if (!sheet) return;
  const { pen, width, height } = sheet;
  const radius = Math.min(width * 0.4, height * 0.45);
  pen.translate(width / 2, height / 2);
  pen.scale(radius, radius);
  skull(pen, SKIN);
  features(pen, units, (x, y) => [x, y]);
}
