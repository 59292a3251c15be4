// The keyboard and a gamepad. Keys go by their place, so W A S D is the same shape on every layout.

import { nextRole, openTab } from "./controller.js";
import { byId } from "../dom.js";
import { palette, play } from "./gestures.js";
import { command } from "./line.js";
import { gaze, walk } from "./pads.js";
import { state } from "../state.js";

const STICKS = [
  [walk, ["KeyA", "KeyD", "KeyS", "KeyW"]],
  [gaze, ["ArrowLeft", "ArrowRight", "ArrowDown", "ArrowUp"]],
];
const SLOWLY = 0.45;
const DEAD_ZONE = 0.18;
const down = new Set();

const playing = () => !byId("controller").hidden && !document.querySelector("dialog[open]");
const gesture = (index) => index < palette().length && play(palette()[index]);
const feel = (index) => command("emotion", state.production.emotions.at(index % state.production.emotions.length)[0]);
const nextFeeling = () => feel(state.production.emotions.findIndex(([name]) => name === state.feedback[state.role]?.emotion) + 1);

function type() {
  openTab("say");
  byId("words").focus();
}

const KEYS = { Space: () => command("line"), KeyX: () => command("stop"), KeyR: nextRole, KeyT: type };
// In the standard mapping: A, B, X, Y, the bumpers, the triggers, and from 12 the D-pad.
const BUTTONS = { 4: nextFeeling, 5: nextRole, 6: KEYS.KeyX, 7: KEYS.Space };
[0, 1, 2, 3, 12, 13, 14, 15].forEach((number, index) => (BUTTONS[number] = () => gesture(index)));

function steer(event) {
  for (const [pad, [left, right, back, forward]] of STICKS) {
    const strength = event.shiftKey ? SLOWLY : 1;
    pad.push("keys", (down.has(right) - down.has(left)) * strength, (down.has(forward) - down.has(back)) * strength);
  }
}

addEventListener("keydown", (event) => {
  if (!playing() || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input")) return;
  if (event.code === "Space" && event.target.matches("button:focus-visible")) return;
  const digit = /^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1];
  const action = digit ? () => (event.shiftKey ? feel : gesture)(digit - 1) : KEYS[event.code];
  const steers = STICKS.some(([, codes]) => codes.includes(event.code));
  if (action || steers) event.preventDefault();
  if (steers) down.add(event.code);
  if (action && !event.repeat) action();
  steer(event);
});
addEventListener("keyup", (event) => {
  down.delete(event.code);
  steer(event);
});
addEventListener("blur", () => down.clear());

let pressed = [];
let polling = null;

function poll() {
  const gamepad = [...navigator.getGamepads()].find(Boolean);
  const live = gamepad && playing();
  STICKS.forEach(([pad], stick) => {
    const [x = 0, y = 0] = live ? gamepad.axes.slice(2 * stick) : [];
    pad.push("gamepad", ...(Math.hypot(x, y) > DEAD_ZONE ? [x, -y] : [0, 0]));
  });
  const before = pressed;
  pressed = gamepad?.buttons.map((one) => one.pressed) ?? [];
  if (live) pressed.forEach((is, number) => is && !before[number] && BUTTONS[number]?.());
  if (!gamepad) polling = clearInterval(polling);
}

addEventListener("gamepadconnected", () => (polling ??= setInterval(poll, 16)));
