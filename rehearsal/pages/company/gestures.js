// The role's palette, the library and the feelings.

import { byId, closeDialogs, fill, make, onPress, onTap, titled, toast, write } from "../dom.js";
import { drawFace, drawFigure } from "./figure.js";
import { command, send } from "./line.js";
import { colourOf, on, recall, remember, roleOf, state } from "../state.js";

const LARGEST_PALETTE = 12;
const pictures = new Map();
const asked = new Set();
let editing = false;

const paletteName = (role) => `palette ${state.production.id} ${role}`;

export function palette(role = state.role) {
  return recall(paletteName(role), roleOf(role)?.palette ?? []).filter((name) => Object.hasOwn(state.production.titles, name));
}

/** A second press ends a gesture that holds. */
export function play(name) {
  const now = state.feedback[state.role];
  if (now?.holds && now.gesture === name) command("release");
  else command("gesture", name);
  navigator.vibrate?.(8);
}

function paint(canvas) {
  const { gesture, emotion } = canvas.parentElement.dataset;
  if (!canvas.clientWidth) return;
  if (emotion) drawFace(canvas, state.production.emotions.find(([name]) => name === emotion)[1]);
  else if (pictures.has(gesture)) drawFigure(canvas, pictures.get(gesture), colourOf(state.role));
  else if (!asked.has(gesture)) {
    asked.add(gesture);
    send({ type: "picture", name: gesture });
  }
}

const sizes = new ResizeObserver((entries) => entries.forEach(({ target }) => (target.isConnected ? paint(target) : sizes.unobserve(target))));

function tile(kind, name, title, key = "") {
  const canvas = make("canvas", { "aria-hidden": true });
  sizes.observe(canvas);
  return make("button", { class: "tile", [`data-${kind}`]: name }, canvas, make("kbd", { "aria-hidden": true }, key), make("span", {}, title));
}

function showPalette() {
  const { titles, emotions } = state.production;
  const names = palette();
  byId("gestures").classList.toggle("crowded", names.length > 8);
  fill(byId("gestures"), [state.role, names.map((name) => [name, titles[name]])], () =>
    names.map((name, index) => onPress(tile("gesture", name, titles[name], index < 9 ? `${index + 1}` : ""), () => play(name))),
  );
  fill(byId("feelings"), emotions, () =>
    emotions.map(([name]) => onPress(tile("emotion", name, name === "melancholy" ? "Sad" : titled(name)), () => command("emotion", name))),
  );
  if (state.feedback[state.role]) highlight(state.feedback[state.role]);
}

function choose(name) {
  if (!editing) {
    closeDialogs();
    return play(name);
  }
  const names = palette();
  if (!names.includes(name) && names.length >= LARGEST_PALETTE) return write(byId("library-title"), "Full: take one out first");
  remember(paletteName(state.role), names.includes(name) ? names.filter((other) => other !== name) : [...names, name]);
  showPalette();
  showLibrary();
}

function showLibrary() {
  const { library, titles } = state.production;
  const [names, wanted] = [palette(), byId("find").value.trim().toLowerCase()];
  write(byId("library-title"), editing ? `Tap to add or remove (${names.length})` : "Tap to play");
  write(byId("edit-palette"), editing ? "Done" : "Edit mine");
  byId("edit-palette").classList.toggle("gold", editing);
  fill(byId("shelves"), [state.role, library], () =>
    library.map(([heading, group]) => {
      const tiles = group.map((name) => onTap(tile("gesture", name, titles[name]), () => choose(name)));
      return make("section", {}, make("h3", {}, heading), make("div", { class: "tiles" }, ...tiles));
    }),
  );
  for (const one of byId("shelves").querySelectorAll(".tile")) {
    one.hidden = !one.textContent.toLowerCase().includes(wanted);
    if (editing) one.setAttribute("aria-pressed", names.includes(one.dataset.gesture));
    else one.removeAttribute("aria-pressed");
  }
  for (const shelf of byId("shelves").children) shelf.hidden = !shelf.querySelector(".tile:not([hidden])");
}

on("production", () => {
  asked.clear();
  // The director may have edited one of her own.
  for (const [heading, group] of state.production.library) if (heading === "This production") group.forEach((name) => pictures.delete(name));
  document.querySelectorAll(".tile canvas").forEach(paint);
});
on("picture", (picture) => {
  pictures.set(picture.name, picture);
  for (const canvas of document.querySelectorAll(".tile canvas")) if (canvas.parentElement.dataset.gesture === picture.name) paint(canvas);
});
on("role", showPalette);
on("mine", highlight);

function highlight(now) {
  for (const one of byId("gestures").children) {
    one.classList.toggle("playing", one.dataset.gesture === now.gesture);
    one.classList.toggle("cued", now.business.some(([, verb, [name]]) => verb === "gesture" && name === one.dataset.gesture));
  }
  for (const one of byId("feelings").children) one.setAttribute("aria-pressed", one.dataset.emotion === now.emotion);
}

onTap(byId("open-library"), () => {
  editing = false;
  byId("find").value = "";
  showLibrary();
  byId("library").showModal();
});
onTap(byId("edit-palette"), () => {
  editing = !editing;
  showLibrary();
});
onTap(byId("restore-palette"), () => {
  remember(paletteName(state.role), null);
  showPalette();
  closeDialogs();
  toast("The role's own gestures are back.");
});
byId("find").addEventListener("input", showLibrary);
