// Which screen shows: the stage door, casting, the controller or the director's desk.

import { showCasting } from "./casting.js";
import { playRole } from "./controller.js";
import "./desk.js";
import { byId, closeDialogs, makeDialogsClose, onTap, toast, write } from "../dom.js";
import { showApplause } from "../hands.js";
import "./laptop.js";
import { connect, rest, send } from "./line.js";
import "./places.js";
import "./plan.js";
import "./prompter.js";
import "../talk/talk.js";
import "./sight.js";
import { emit, on, recall, remember, roleOf, state } from "../state.js";

const REASONS = {
  "no key": "You have knocked. Wait for the director to let you in, or scan the code on the director's screen.",
  "wrong key": "That key is wrong, or no longer works. Scan the code on the director's screen, or wait to be let in.",
  removed: "The director has taken you off the stage. Wait here to be let back in.",
  "no answer": "The director has not let you in yet.",
};
let wanted = ""; // the screen that the performer asked for, if any
let picked = "";

function show(name) {
  if (byId(name).hidden) closeDialogs();
  for (const screen of document.querySelectorAll(".screen")) screen.hidden = screen.id !== name;
  emit("screen");
}

function route() {
  const { production, company } = state;
  if (!production || !company?.roles.every(roleOf)) return;
  document.title = production.title;
  if (company.roles.includes(picked)) {
    playRole(picked);
    wanted = picked = "";
  }
  const home = company.roles.length ? "controller" : company.director ? "desk" : "casting";
  show(wanted === "desk" && !company.director ? home : wanted || home);
  for (const one of document.querySelectorAll(".to-desk")) one.hidden = !company.director;
  showCasting();
  playRole(company.roles.includes(state.role) ? state.role : (company.roles[0] ?? ""));
}

function go(screen) {
  wanted = screen;
  route();
}

function toSeat() {
  remember("roles", []);
  location.replace(`watch#key=${encodeURIComponent(recall("ticket", ""))}`);
}

function useKey(key) {
  remember("key", key);
  connect();
}

/** The key follows the #, which browsers never send. It leaves the address bar, where it could be read or shared. */
function start() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key) remember("key", key);
  if (key) remember("guest", false);
  byId("to-seat").hidden = !recall("guest", false);
  byId("recast").hidden = recall("guest", false);
  history.replaceState(null, "", location.pathname);
  connect();
}

on("door", ({ reason }) => {
  if (recall("guest", false)) return toSeat();
  [state.company, state.role, wanted] = [null, "", ""];
  if (reason === "removed") remember("roles", []);
  write(byId("door-reason"), REASONS[reason]);
  byId("knock").hidden = reason !== "no answer";
  if (reason === "no answer") rest();
  show("door");
});
on("production", route);
on("company", (company) => {
  if (recall("guest", false) && !company.roles.length) return toSeat();
  state.company = company;
  remember("roles", company.roles);
  if (company.pass) remember("pass", company.pass);
  route();
});
on("picked", (role) => {
  picked = role;
  send({ type: "claim", role });
  route();
});
const applause = showApplause(byId("hands"));
on("applause", applause);
on("closed", () => applause({ hands: 0 }));
on("notice", ({ text }) => toast(text));

for (const input of document.querySelectorAll(".my-name")) {
  input.value = recall("name", "");
  input.addEventListener("input", () => {
    remember("name", input.value);
    send({ type: "name", name: input.value });
    for (const other of document.querySelectorAll(".my-name")) if (other !== input) other.value = input.value;
  });
}
makeDialogsClose();
for (const one of document.querySelectorAll(".to-desk")) onTap(one, () => go("desk"));
for (const id of ["recast", "desk-play"]) onTap(byId(id), () => go("casting"));
onTap(byId("resume"), () => go(""));
onTap(byId("to-seat"), toSeat);
onTap(byId("knock"), connect);
byId("key-form").addEventListener("submit", (event) => {
  event.preventDefault();
  // Keys have no 0 or 1, so those are misread letters.
  useKey(byId("key").value.replaceAll(" ", "").replaceAll("0", "o").replaceAll("1", "l"));
});
addEventListener("hashchange", start);
start();
