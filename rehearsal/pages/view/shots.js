// Points of view. Each is a function of the stage and the seconds since the last picture, and gives a shot:
// {eye, turn, wide, high}, where `wide` and `high` are the tangents of the half angles that must be in the picture.

import { Box3, Euler, Line3, MathUtils, Matrix4, Quaternion, Vector3 } from "../three/three.module.js";

const UP = new Vector3(0, 0, 1);
const SENSOR = 18; // half its width, in millimetres
const FILM = 9 / 16;
const SHORTEST_SHOT = 2; // seconds
const LONGEST_CLOSE_UP = 9;
const MOST_FRAMED = 14; // of a larger cast, the whole stage is shown
const TOUCHING = 0.45; // metres between two heads, as in an embrace
const EYES = new Vector3(0, -0.11, 0.08); // from the head's joint
const { clamp, degToRad } = MathUtils;

const ahead = (heading) => new Vector3(Math.sin(heading), -Math.cos(heading), 0);
const shortWay = (angle) => Math.atan2(Math.sin(angle), Math.cos(angle));
const easing = (seconds, halfLife) => 1 - 0.5 ** (seconds / halfLife);
const aimed = (eye, target, wide, high) => ({ eye, turn: new Quaternion().setFromRotationMatrix(new Matrix4().lookAt(eye, target, UP)), wide, high });

/** One of the director's cameras, as it stands. */
function standing({ place, lens, span, near }) {
  const matrix = new Matrix4().set(...place);
  const wide = span ? span / 2 : SENSOR / lens;
  return { eye: new Vector3().setFromMatrixPosition(matrix), turn: new Quaternion().setFromRotationMatrix(matrix), wide, high: wide * FILM, flat: span > 0, near };
}

const opening = ({ index }) => (index.cameras[index.camera] ? standing(index.cameras[index.camera]) : aimed(new Vector3(0, -10, 2.5), UP, 0.55, 0.3));

/** On the audience's side, so that left and right never swap across a cut. */
function closeUp(figure) {
  const facing = Math.atan2(figure.gaze.x, -figure.gaze.y);
  const side = clamp(facing - clamp(facing, -degToRad(25), degToRad(25)), -degToRad(55), degToRad(55));
  const head = figure.head.clone();
  return (_stage, seconds) => {
    head.lerp(figure.head, head.distanceTo(figure.head) > 2 ? 1 : easing(seconds, 0.35));
    const eye = ahead(side).multiplyScalar(2.3).add(head).addScaledVector(UP, 0.1);
    return aimed(eye, head.clone().addScaledVector(UP, -0.14), 0.19, 0.19);
  };
}

/** From the opening camera's place, closed in on those of the cast whom it can see. */
function groupShot() {
  let [seen, looked, aim, wide, high] = [[], Infinity];
  return (stage, seconds) => {
    const whole = opening(stage);
    if (whole.flat) return whole;
    if ((looked += seconds) > 1) {
      const cast = stage.cast.length > MOST_FRAMED ? [] : stage.cast;
      [seen, looked] = [cast.filter((figure) => stage.clearance(whole.eye, figure.head) > 0.97), 0];
    }
    const back = whole.turn.clone().invert();
    const points = seen.filter((figure) => figure.visible && !stage.isShut).map((figure) => [figure.head, figure.patch.position].map((point) => point.clone().sub(whole.eye).applyQuaternion(back)));
    // A television is part of the scene that it is in.
    const screens = points.length ? stage.things.filter((thing) => thing.state_of && thing.object.visible) : [];
    points.push(...screens.map(({ object }) => [new Box3().setFromObject(object).getCenter(new Vector3()).sub(whole.eye).applyQuaternion(back)]));
    const inView = points.filter(([head]) => Math.abs(head.x) < -head.z * whole.wide);
    const edges = (axis, before, after) => {
      const all = inView.flat();
      return [Math.min(...all.map((point) => (point[axis] - before) / -point.z)), Math.max(...all.map((point) => (point[axis] + after) / -point.z))];
    };
    const [left, right] = inView.length ? edges("x", 0.9, 0.9) : [-whole.wide, whole.wide];
    const [bottom, top] = inView.length ? edges("y", 0.7, 0.9) : [-whole.high, whole.high];
    const share = aim ? easing(seconds, 0.9) : 1;
    aim = (aim ?? new Vector3()).lerp(new Vector3((left + right) / 2, (bottom + top) / 2, -1), share);
    [wide, high] = [MathUtils.lerp(wide ?? 0, (right - left) / 2, share), MathUtils.lerp(high ?? 0, (top - bottom) / 2, share)];
    return aimed(whole.eye, aim.clone().applyQuaternion(whole.turn).add(whole.eye), wide, high);
  };
}

/** Those who stand between an eye and this actor's head. */
function inTheWay(stage, eye, figure) {
  const line = new Line3(eye, figure.head);
  const blocks = (other) => [other.head, other.bounds.center].some((point) => line.closestPointToPoint(point, true, new Vector3()).distanceTo(point) < 0.4);
  return stage.cast.filter((other) => other !== figure && blocks(other));
}

/** Whether a close-up would show this actor's face, with nothing and no one in the way. */
function suitsCloseUp(stage, figure) {
  if (!figure?.visible || stage.isShut || figure.gaze.y > 0.55) return false;
  const { eye } = closeUp(figure)(stage, 0);
  return stage.clearance(eye, figure.head) > 0.9 && stage.clearance(opening(stage).eye, figure.head) > 0.97 && !inTheWay(stage, eye, figure).length;
}

/** As a film is cut: close on whoever speaks standing still, and otherwise the cast. */
function cutting(feed) {
  let [shot, subject, spot, lasted, checked, wanted, spent] = [groupShot(), null, null, 0, 0, null, null];
  return (stage, seconds) => {
    [lasted, checked] = [lasted + seconds, checked + seconds];
    const lines = feed.latest.speech?.lines ?? [];
    const line = lines.length === 1 ? lines[0] : null;
    const speaker = stage.figures.get(line?.role);
    if (checked > 0.25) {
      const still = speaker && wanted?.figure === speaker && wanted.at.distanceTo(speaker.patch.position) < 0.05;
      wanted = speaker && { figure: speaker, at: speaker.patch.position.clone() };
      const gone = subject && (spot.distanceTo(subject.head) > 0.6 || !suitsCloseUp(stage, subject));
      if (subject && lasted > LONGEST_CLOSE_UP) spent = line?.time;
      const worthIt = line && line.time !== spent && (speaker === subject || line.time + line.seconds - feed.time > 1);
      const next = still && worthIt && !gone && suitsCloseUp(stage, speaker) ? speaker : null;
      const between = subject && !lines.length && feed.time - feed.latest.speech.time < 1; // the reply may be close too
      if (next !== subject && (gone || (lasted > SHORTEST_SHOT && !between && (still || !speaker || lasted > 2 * SHORTEST_SHOT)))) {
        [shot, subject, spot, lasted] = [next ? closeUp(next) : groupShot(), next, next?.head.clone(), 0];
      }
      checked = 0;
    }
    return shot(stage, seconds);
  };
}

/** One camera by name. The close-up and the eyes are on `role`, or else on whoever spoke last. */
export function camera(feed, name, role) {
  let [subject, shot] = [];
  return (stage, seconds) => {
    const follows = name === "close_up" || name === "eyes";
    const who = role ?? (follows && feed.latest.speech?.speaker);
    const figure = stage.figures.get(who);
    if (!stage.index.cameras[name] || (follows && !figure?.visible)) return opening(stage);
    if (follows && figure !== subject) [subject, shot] = [figure, name === "eyes" ? eyes(who) : closeUp(figure)];
    if (follows) return shot(stage, seconds);
    const own = standing(stage.index.cameras[name]);
    return figure?.visible ? { ...own, ...aimed(own.eye, figure.head, own.wide, own.high) } : own;
  };
}

/** The director's camera cues, and a film's cuts wherever she has given none. */
export function directed(feed) {
  let [cue, shot] = [];
  return (stage, seconds) => {
    const wanted = feed.latest.cues.camera;
    if (String(wanted) !== cue) [cue, shot] = [String(wanted), wanted.length ? camera(feed, ...wanted) : cutting(feed)];
    return shot(stage, seconds);
  };
}

export function seat(position) {
  const eye = new Vector3(...position);
  const wide = clamp(4.6 / Math.hypot(eye.x, eye.y), 0.3, 0.85);
  return () => ({ ...aimed(eye, new Vector3(0, 0, 1.3), wide, wide * 0.5), free: true });
}

/** The body shows, and the head does not. The horizon stays level, and the view dips to take in the hands. */
export function eyes(role) {
  let gaze;
  return (stage, seconds) => {
    const figure = stage.figures.get(role);
    if (!figure?.visible) return opening(stage);
    const { Neck: neck, Head: head } = figure.bones;
    const turn = neck.getWorldQuaternion(new Quaternion()).multiply(head.quaternion);
    const forward = new Vector3(0, -1, -0.45).normalize().applyQuaternion(turn);
    gaze = (gaze ?? forward).lerp(forward, easing(seconds, 0.12));
    const eye = EYES.clone().applyQuaternion(turn).add(figure.head);
    return { ...aimed(eye, eye.clone().add(gaze), 1, 0.92), near: 0.04, inside: figure, free: true };
  };
}

/** Over the shoulder. It comes in at once for a wall, and goes out again slowly. Whoever would hide the actor is left out. */
export function behind(role) {
  let [heading, pivot, reach] = [];
  return (stage, seconds) => {
    const figure = stage.figures.get(role);
    if (!figure?.visible) return opening(stage);
    heading = heading === undefined ? figure.heading : heading + shortWay(figure.heading - heading) * easing(seconds, 0.25);
    pivot = pivot?.distanceTo(figure.head) < 1.5 ? pivot.lerp(figure.head, easing(seconds, 0.08)) : figure.head.clone();
    const boom = ahead(heading).multiplyScalar(-2.2).addScaledVector(ahead(heading - Math.PI / 2), 0.35).addScaledVector(UP, 0.55);
    const room = Math.max(stage.clearance(pivot, pivot.clone().addScaledVector(boom, 1.12)) * 1.12 - 0.12, 0);
    reach = Math.min(room, MathUtils.lerp(reach ?? room, room, easing(seconds, 0.4)));
    const eye = pivot.clone().addScaledVector(boom, reach);
    const target = pivot.clone().addScaledVector(ahead(heading), 1.2).addScaledVector(UP, -0.7);
    const unseen = inTheWay(stage, eye, figure).filter((other) => other.head.distanceTo(figure.head) > TOUCHING);
    return { ...aimed(eye, target, 0.62, 0.52), unseen, near: 0.05, inside: reach < 0.16 && figure, free: true };
  };
}

/** A shot, with the head turned and the eyes narrowed as the viewer has dragged them. */
export function glanced(shot, { left, up, zoom }) {
  if (!shot.free) return shot;
  const { x, y, z } = new Vector3(0, 0, -1).applyQuaternion(shot.turn);
  const angles = new Euler(clamp(Math.acos(-z) + up, 0.05, Math.PI - 0.3), 0, Math.atan2(-x, y) + left, "ZXY");
  return { ...shot, turn: new Quaternion().setFromEuler(angles), wide: shot.wide / zoom, high: shot.high / zoom };
}
