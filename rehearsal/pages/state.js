// What this phone knows and remembers.

import { make } from "./dom.js";

const COLOURS = ["#f5a65b", "#7cc4ff", "#8fdc9a", "#f29ac0", "#c3a6ff", "#6fdcd4", "#e9dc72", "#ff9185", "#b7c9e2"];

export const state = {
  production: null,
  company: null,
  feedback: {}, // by role
  role: "", // the one that the controls play
  talking: false, // or hearing someone who may
};

const BASE = new URL(".", location); // the production's own address
// One host may have several productions, and each has its own keys and roles.
const SHELF = BASE.pathname === "/" ? "theater" : `theater ${BASE.pathname}`;
export const socketAddress = (path) => new URL(path, BASE).href.replace(/^http/, "ws");

const unsaved = new Map(); // for a browser that refuses storage

export function recall(name, fallback) {
  try {
    return unsaved.get(name) ?? JSON.parse(localStorage.getItem(`${SHELF} ${name}`)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`${SHELF} ${name}`, JSON.stringify(value));
  } catch {
    unsaved.set(name, value);
  }
}

/** What the server knows this browser by. */
export function token() {
  if (!recall("token")) remember("token", crypto.getRandomValues(new Uint32Array(4)).join("-"));
  return recall("token");
}

const events = new EventTarget();
export const on = (type, listener) => events.addEventListener(type, (event) => listener(event.detail));
export const emit = (type, detail) => events.dispatchEvent(new CustomEvent(type, { detail }));

on("production", (production) => (state.production = production));

export const roleOf = (slug) => state.production?.roles.find((role) => role.slug === slug);
export const nameOf = (slug) => roleOf(slug)?.name ?? slug;
export const colourOf = (slug) => COLOURS[state.production.roles.indexOf(roleOf(slug)) % COLOURS.length];

export function initials(slug) {
  const words = nameOf(slug).trim().split(/\s+/).map((word) => [...word]);
  return words.length > 1 ? words[0][0] + words.at(-1)[0] : words[0].slice(0, 2).join("");
}

export function badge(slug) {
  const element = make("span", { class: "badge", "aria-hidden": true }, initials(slug));
  element.style.setProperty("--role", colourOf(slug));
  return element;
}
