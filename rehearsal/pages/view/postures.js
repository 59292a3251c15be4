// The server's poses, for any moment. rehearsal/streaming/postures.py says what is sent.
// Everything is in stage metres with Z up, and quaternions have w first.

import { Playhead } from "./playhead.js";
import { Follower } from "./strands.js";

const [NAMES, FRAME] = ["N", "M"].map((letter) => letter.charCodeAt(0));
const HEADER = 9; // bytes
const STEP = 1 / 60; // seconds
const LEAST_DELAY = 0.11; // a curve between two frames needs the one after
const LONGEST_GAP = 0.3; // frames further apart are not joined, since the way between is unknown
const LEAP = 1; // metres in one frame: a cut, and no walk
const KEPT = 200; // frames
const REPORT = 500; // milliseconds
const SOONEST_REPORT = 100;
const AWAY = 200; // metres upstage: in the wings

export class Postures {
  /** `send` takes a message for the server. `delay` is the least by which the picture trails it, in seconds. */
  constructor(send, delay = 0) {
    this.send = send;
    this.delay = Math.max(delay, LEAST_DELAY);
    this.sight = {};
    this.frames = [];
  }

  /** After each connection. */
  start() {
    this.frames = [];
    this.playhead = new Playhead(this.delay);
    this.cast = this.received = undefined;
    this.report();
  }

  stop() {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.send({ type: "view", off: true });
  }

  report() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.report(), REPORT);
    this.reported = { ...this.sight, at: performance.now() };
    this.send({ type: "view", ...this.sight, received: this.received });
  }

  /** `angle` is from the middle of the picture to a corner, in radians. */
  look(eye, toward, angle) {
    const brief = (value) => Math.round(value * 100) / 100;
    this.sight = { eye: Array.from(eye, brief), toward: Array.from(toward, brief), angle: brief(angle) };
    const told = this.reported;
    if (!this.timer || performance.now() - told.at < SOONEST_REPORT) return;
    if (!told.eye || apart(told.eye, eye) > 0.7 || apart(told.toward, toward) > 0.12 || Math.abs(told.angle - angle) > 0.1) this.report();
  }

  receive(buffer, now = performance.now()) {
    const bytes = new Uint8Array(buffer);
    if (bytes[0] === NAMES) this.name(JSON.parse(new TextDecoder().decode(bytes.subarray(1))));
    if (bytes[0] !== FRAME || !this.cast) return;
    const header = new DataView(buffer);
    this.received = header.getUint32(1, true);
    const frame = { moment: this.received * STEP, time: header.getFloat32(5, true), cast: this.cast };
    frame.values = this.follower.follow(bytes.subarray(HEADER));
    if (this.frames.push(frame) > KEPT) this.frames.shift();
    this.playhead.arrived(frame.moment, now / 1000);
  }

  /** The strands start afresh. An edit that keeps the cast and the props makes no break in the picture. */
  name({ roles, props, joints, units, fingers, channels }) {
    const strands = Object.entries(channels).flatMap(([kind, runs]) => {
      const own = runs.flatMap(([count, ...channel]) => Array(count).fill(channel));
      return (kind === "prop" ? props : roles).map(() => own);
    });
    this.follower = new Follower(strands);
    Object.assign(this, { joints, units, fingers, trunk: [...joints.keys()].filter((joint) => !fingers.includes(joint)) });
    this.lids = [...units.keys()].filter((unit) => units[unit].startsWith("eyeBlink"));
    const slugs = JSON.stringify([roles, props]);
    if (slugs === this.cast?.slugs) return;
    const actor = () => {
      const rotations = new Float32Array(4 * joints.length).map((_, at) => at % 4 === 0);
      const face = new Float32Array(units.length);
      return { shown: false, position: [0, 0, 0], root: [0, 0, 0], rotations, face, cards: [], ownRoot: [0, 0, 0], ownHips: [1, 0, 0, 0] };
    };
    const prop = () => ({ shown: false, position: [0, 0, 0], rotation: [1, 0, 0, 0], scale: [1, 1, 1] });
    this.cast = { slugs, actors: new Map(roles.map((slug) => [slug, actor()])), props: new Map(props.map((slug) => [slug, prop()])) };
  }

  /** What to draw now, or null. The next call reuses its objects. */
  at(now = performance.now()) {
    return this.frames.length ? this.atMoment(this.playhead.at(now / 1000)) : null;
  }

  atMoment(moment) {
    const { frames } = this;
    while (frames[2]?.moment <= moment) frames.shift();
    const index = frames[1]?.moment <= moment ? 1 : 0;
    const from = frames[index];
    const joined = (one, other) => (one?.cast === from.cast && Math.abs(one.moment - other.moment) < LONGEST_GAP ? one : other);
    const to = joined(frames[index + 1], from);
    const four = [joined(frames[index - 1], from), from, to, to === from ? to : joined(frames[index + 2], to)];
    const part = to === from ? 0 : Math.max((moment - from.moment) / (to.moment - from.moment), 0);
    const moments = four.map((frame) => frame.moment);
    const { actors, props } = from.cast;
    const strand = (number) => four.map((frame) => frame.values[number]);

    [...actors.values()].forEach((actor, row) => {
      const [place, body, detail, cards] = [0, 1, 2, 3].map((kind) => strand(kind * actors.size + row));
      const walked = unbroken(place);
      const curve = (rows) => new Curve(rows.map((values, at) => walked[at] && values), moments, part);
      this.pose(actor, curve(place), body[1] && curve(body), detail[1] && curve(detail));
      actor.cards = [0, 8].map((at) => (cards[1] ? { digit: cards[1][at], ...curve(cards).place(at + 1) } : null));
    });
    [...props.values()].forEach((prop, row) => {
      const rows = unbroken(strand(4 * actors.size + row));
      const curve = rows[1] && new Curve(rows, moments, part);
      Object.assign(prop, { shown: Boolean(curve) }, curve && { ...curve.place(0), scale: [7, 8, 9].map((at) => curve.straight(at)) });
    });
    return { time: from.time + (to.time - from.time) * part, moment, actors, props };
  }

  /** An actor whose body or face is not being sent keeps the last. */
  pose(actor, place, body, detail) {
    const { rotations, face, ownRoot, ownHips } = actor;
    actor.position = [0, 1, 2].map((at) => place.value(at));
    actor.heading = place.angle(3);
    actor.away = actor.position[1] > AWAY;
    actor.seen = Boolean(body);
    actor.posed ||= actor.seen;
    actor.shown = actor.posed && !actor.away;
    if (body) {
      for (let at = 0; at < 3; at++) ownRoot[at] = body.value(at);
      this.trunk.forEach((joint, at) => body.turn(3 + 3 * at, joint ? rotations : ownHips, 4 * joint));
    }
    if (detail) {
      this.fingers.forEach((joint, at) => detail.turn(3 * at, rotations, 4 * joint));
      for (let at = 0; at < face.length; at++) face[at] = Math.min(Math.max(detail.straight(3 * this.fingers.length + at), 0), 1);
    } else for (const lid of this.lids) face[lid] = 0; // or it might stay in mid-blink
    const [x, y, z] = actor.position;
    const [cos, sin] = [Math.cos(actor.heading), Math.sin(actor.heading)];
    actor.root = [x + cos * ownRoot[0] - sin * ownRoot[1], y + sin * ownRoot[0] + cos * ownRoot[1], z + ownRoot[2]];
    const [c, s] = [Math.cos(actor.heading / 2), Math.sin(actor.heading / 2)];
    const [w, i, j, k] = ownHips;
    rotations.set([c * w - s * k, c * i - s * j, c * j + s * i, c * k + s * w]);
  }
}

function apart(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1], one[2] - other[2]);
}

/** Four frames' places, without those that a leap parts from the second. */
function unbroken([before, from, to, after]) {
  const near = (one, other) => (one && other && apart(one, other) < LEAP ? one : undefined);
  return [near(before, from), from, near(to, from), near(after, near(to, from))];
}

/** A Catmull-Rom curve through four frames of one strand, `part` of the way from the second to the third. */
class Curve {
  constructor([before, from, to, after], moments, part) {
    if (!to) [to, after, part] = [from, undefined, 0];
    this.rows = [before ?? from, from, to, after ?? to];
    const span = moments[2] - moments[1];
    const leaving = part && (part * (1 - part) ** 2 * span) / (moments[2] - moments[before ? 0 : 1]);
    const coming = part && (part ** 2 * (part - 1) * span) / (moments[after ? 3 : 2] - moments[1]);
    const eased = part ** 2 * (3 - 2 * part);
    this.weights = [-leaving, 1 - eased - coming, eased + leaving, coming];
    this.part = part;
  }

  value(at) {
    const { rows, weights } = this;
    return weights[0] * rows[0][at] + weights[1] * rows[1][at] + weights[2] * rows[2][at] + weights[3] * rows[3][at];
  }

  /** For what must not overshoot. */
  straight(at) {
    return this.rows[1][at] + (this.rows[2][at] - this.rows[1][at]) * this.part;
  }

  angle(at) {
    const from = this.rows[1][at];
    const shortWay = (turn) => Math.atan2(Math.sin(turn), Math.cos(turn));
    return this.rows.reduce((sum, row, frame) => sum + this.weights[frame] * shortWay(row[at] - from), from);
  }

  /** Writes a joint's quaternion. It was sent as its axis times tan(angle / 4), which jumps at a half turn. */
  turn(at, out, to) {
    const from = this.rows[1];
    let [x, y, z] = [0, 0, 0];
    for (let frame = 0; frame < 4; frame++) {
      const row = this.rows[frame];
      const jumped = row[at] * from[at] + row[at + 1] * from[at + 1] + row[at + 2] * from[at + 2] < -0.5;
      const weight = this.weights[frame] / (jumped ? -(row[at] ** 2 + row[at + 1] ** 2 + row[at + 2] ** 2) : 1);
      x += weight * row[at];
      y += weight * row[at + 1];
      z += weight * row[at + 2];
    }
    const scale = 2 / (1 + x * x + y * y + z * z);
    out[to] = scale - 1;
    out[to + 1] = scale * x;
    out[to + 2] = scale * y;
    out[to + 3] = scale * z;
  }

  /** From a position and a quaternion. */
  place(at) {
    const turns = this.rows.map((row) => row.subarray(at + 3, at + 7));
    const weights = turns.map((turn, frame) => this.weights[frame] * Math.sign(turn.reduce((sum, value, axis) => sum + value * turns[1][axis], 0)));
    const sum = [0, 1, 2, 3].map((axis) => turns.reduce((sum, turn, frame) => sum + weights[frame] * turn[axis], 0));
    return { position: [0, 1, 2].map((axis) => this.value(at + axis)), rotation: sum.map((value) => value / Math.hypot(...sum)) };
  }
}
