// My cue, my line and my notes, with a signal when it is my turn.

import { button, byId, fill, make, onPress, onTap, write } from "../dom.js";
import { command } from "./line.js";
import { emit, on, recall, roleOf, state } from "../state.js";

const CUE_LETTERS = 64;
const LONG_LINE = 110;
const done = new Set(); // business that has been tapped, for as long as it is on show
let place = "";
let prompts = 0; // taps on a hidden line: the first shows its initials, the second all of it
let signalled = "";
let sound = null;

/** Actors listen for a cue's last words. */
const ending = (text) => (text.length > CUE_LETTERS ? `…${text.slice(-CUE_LETTERS).replace(/^\S*\s/, "")}` : text);
const firstLetters = (text) => text.replace(/([\p{L}\p{N}])([\p{L}\p{M}\p{N}'’]*)/gu, (_, first, rest) => first + "_".repeat(Math.min(rest.length, 3)));

function wording(now) {
  const { judge, lines } = roleOf(state.role);
  if (now.scoring && !now.my_turn) return ["Now! Pick a score below, and hold it up.", ""];
  if (now.line && !(judge && now.lines_to_go > 2)) {
    if (!recall("learning", false) || prompts > 1) return [now.line, now.line.length > LONG_LINE ? "long" : ""];
    return prompts ? [firstLetters(now.line), "long"] : ["Your line is hidden. Tap here for a prompt.", "advice"];
  }
  if (judge) return ["You are a judge. Pick a score below, and hold it up when this box lights, or whenever you like.", "advice"];
  return [lines ? "You have no more lines. Stay in character!" : "You have no lines. Walk, look and react as you like.", "advice"];
}

function chip([label, verb, values]) {
  const element = button(label, () => {
    command(verb, ...values);
    done.add(`${state.role} ${label}`);
    element.classList.add("done");
    element.nextSibling?.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "smooth" });
  });
  element.classList.toggle("done", done.has(`${state.role} ${label}`));
  return element;
}

function chime() {
  if (!sound) return;
  const [tone, volume] = [new OscillatorNode(sound, { frequency: 880 }), new GainNode(sound, { gain: 0.25 })];
  volume.gain.setTargetAtTime(0, sound.currentTime, 0.09);
  tone.connect(volume).connect(sound.destination);
  tone.start();
  tone.stop(sound.currentTime + 0.6);
}

function show() {
  const now = state.feedback[state.role];
  if (!now) return;
  if (place !== `${state.role} ${now.beat}`) {
    [place, prompts] = [`${state.role} ${now.beat}`, 0];
    byId("script").scrollTop = 0;
  }
  const [text, style] = wording(now);
  write(byId("line"), text);
  byId("line").className = style;
  const judging = roleOf(state.role).judge && !now.my_turn && (now.scoring || now.lines_to_go > 2);
  const cue = judging ? "" : now.cue;
  fill(byId("cue"), [now.cue_by, cue], () => (cue ? [make("b", {}, now.cue_by), " ", ending(cue)] : []));
  write(byId("notes"), now.notes.join(" · "));
  const offered = now.business.map(([label]) => `${state.role} ${label}`);
  for (const one of done) if (one.startsWith(`${state.role} `) && !offered.includes(one)) done.delete(one);
  fill(byId("business"), [state.role, now.business], () => now.business.map(chip));
  const mine = now.my_turn || now.scoring;
  byId("prompter").className = mine ? "now" : now.line && now.lines_to_go < 2 ? "soon" : "";
  // Where there is no room for both, the cue gives way to the line once it is due.
  if (now.my_turn && signalled !== place) byId("script").scrollTop = byId("line").offsetTop - byId("script").offsetTop;
  byId("speak").hidden = !now.line || judging;
  write(byId("speak-when"), now.my_turn ? "Your line!" : now.lines_to_go < 2 ? "You are next" : `in ${now.lines_to_go} lines`);
  if (mine && signalled !== place) {
    navigator.vibrate?.([90, 60, 90]);
    if (recall("chime", false)) chime();
    if (now.scoring) emit("score wanted");
  }
  signalled = mine ? place : "";
  write(byId("announcer"), mine ? `Your turn. ${text}` : "");
}

on("mine", show);
on("settings", show);
onPress(byId("speak"), () => command("line"));
onTap(byId("line"), () => {
  prompts += 1;
  show();
});
// Browsers allow sound only after a tap.
addEventListener("click", () => {
  if (recall("chime", false) || byId("chime").checked) (sound ??= new AudioContext()).resume();
});
