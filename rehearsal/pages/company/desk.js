// The director's desk on a phone.

import { button, byId, closeDialogs, fill, make, onTap, openSheet, showSignal, write } from "../dom.js";
import { send } from "./line.js";
import { badge, nameOf, on, roleOf, state } from "../state.js";

const STATES = { standby: "Standing by. Press GO to run the play.", go: "Holding for your GO.", ended: "The end." };
let desk = null;

const direct = (verb, ...values) => send({ type: "command", role: "", verb, values });
const words = (first, second) => make("span", { class: "words" }, make("b", {}, first), make("small", {}, second));

function choice(label, request, attributes) {
  const choose = () => {
    send(request);
    closeDialogs();
  };
  return button(label, choose, attributes);
}

function manage(slug) {
  const { role, sender, who, muted } = desk.company.find((one) => one.role === slug);
  const others = desk.phones.filter((phone) => phone.sender !== sender);
  const section = (heading, choices) => (choices.length ? [make("h3", {}, heading), ...choices] : []);
  const moves = sender ? desk.company.filter((one) => one.sender !== sender) : [];
  openSheet(
    who ? `${nameOf(role)}: ${who}` : nameOf(role),
    make(
      "div",
      { class: "pair" },
      choice(muted ? "Unmute" : "Mute", { type: "mute", role, muted: !muted }),
      ...(sender ? [choice("Free the role", { type: "dismiss", role }), choice("Remove", { type: "remove", sender }, { class: "danger" })] : []),
    ),
    ...section(`Move ${who} to`, moves.map((one) => choice(one.sender ? `${nameOf(one.role)} (swap with ${one.who})` : nameOf(one.role), { type: "reassign", role, to: one.role }))),
    ...section("Give this role to", others.map((phone) => choice(phone.who, { type: "admit", sender: phone.sender, role }))),
  );
}

function knocker({ sender, who, role, picks }) {
  const cast = () => openSheet(`${who} will play`, ...desk.company.map((one) => choice(nameOf(one.role), { type: "admit", sender, role: one.role })));
  const admit = button(role || picks ? "Admit" : "Admit…", role || picks ? () => send({ type: "admit", sender, role }) : cast, { class: "gold" });
  const refuse = button("✕", () => send({ type: "remove", sender }), { "aria-label": `Turn ${who} away` });
  return make("li", {}, make("div", { class: "row" }, words(who, role ? `asks for ${nameOf(role)}` : "asks to come in"), admit, refuse));
}

function holder({ role }) {
  const signal = make("span", { class: "signal", role: "img" }, make("i"), make("i"), make("i"));
  return make("li", {}, button([badge(role), words(nameOf(role), ""), make("small"), signal], () => manage(role), { class: "row", "data-role": role }));
}

function inviteUp({ sender, who }) {
  const free = desk.company.filter((one) => !one.sender);
  openSheet(
    free.length ? `Invite ${who} up, to play` : "Every role is held. Free one first.",
    ...free.map(({ role }) => choice(nameOf(role), { type: "invite up", sender, role })),
    choice(`Turn ${who} out`, { type: "remove", sender }, { class: "danger" }),
  );
}

function spectator(one) {
  const { sender, who, plays, offered, volunteer } = one;
  const doing = plays ? `plays ${nameOf(plays)}` : offered ? `is asked to play ${nameOf(offered)}` : volunteer ? "has a hand up" : "is watching";
  const action = plays || offered ? button("Send back", () => send({ type: "send back", sender })) : button("Invite up…", () => inviteUp(one), volunteer ? { class: "gold" } : {});
  return make("li", {}, make("div", { class: "row" }, words(who, doing), action));
}

function showHouse({ open, size, applause, spectators }) {
  write(byId("house-size"), open ? `${size} watching${applause ? `, ${applause} applauding` : ""}` : "");
  write(byId("open-house"), open ? "Close the house" : "Open the house");
  byId("house-code").hidden = !open;
  fill(byId("spectators"), spectators, () => spectators.map(spectator));
}

function speech(element, label, [who, text] = []) {
  fill(element, [label, who, text], () => (who || text ? [make("b", {}, who ? `${label}: ${who}` : label), " ", text] : []));
}

on("desk", (message) => {
  desk = message;
  if (!state.production || !desk.company.every((one) => roleOf(one.role))) return;
  write(byId("desk-title"), state.production.title);
  const { now, waiting_for: awaited } = desk.play;
  const waiting = awaited.length ? `Waiting for ${awaited.map(nameOf).join(" and ")} to speak.` : STATES[desk.play.state];
  speech(byId("desk-now"), "Now", waiting || !now.length ? ["", waiting ?? "The stage is moving."] : now);
  speech(byId("desk-next"), "Next", desk.play.next);
  byId("transport").querySelector('[data-verb="freeze"]').setAttribute("aria-pressed", desk.frozen);
  byId("transport").querySelector('[data-verb="hold"]').setAttribute("aria-pressed", Boolean(desk.play.holding));
  write(byId("trouble"), desk.trouble);
  byId("queue-heading").hidden = byId("queue").hidden = !desk.door.length;
  fill(byId("queue"), desk.door, () => desk.door.map(knocker));
  fill(byId("holders"), desk.company.map((one) => [one.role, nameOf(one.role)]), () => desk.company.map(holder));
  desk.company.forEach(({ who, sender, muted, bars, delay, signal }, index) => {
    const [, { lastChild: caption }, lag, meter] = byId("holders").children[index].firstChild.children;
    write(caption, `${who || "Understudy"}${muted ? " · muted" : ""}`);
    write(lag, signal);
    meter.hidden = !sender;
    showSignal(meter, bars, delay);
  });
  showHouse(desk.house);
  const idle = desk.phones.filter((phone) => !desk.company.some((one) => one.sender === phone.sender));
  write(byId("lobby"), idle.length ? `Without a role: ${idle.map((phone) => phone.who).join(", ")}` : "");
});

on("code", ({ rows, url, house }) => {
  const canvas = make("canvas", { class: "code", width: rows.length, height: rows.length, role: "img", "aria-label": "The QR code" });
  const pen = canvas.getContext("2d");
  rows.forEach((row, y) =>
    row.forEach((dark, x) => {
      pen.fillStyle = dark ? "#000" : "#fff";
      pen.fillRect(x, y, 1, 1);
    }),
  );
  const address = make("p", { class: "address" }, url);
  const copy = () => {
    getSelection().selectAllChildren(address);
    write(copier, document.execCommand("copy") ? "Copied" : "Copy it by hand"); // the clipboard's own API needs https
  };
  const copier = button("Copy the link", copy);
  openSheet(house ? "Scan to watch" : "Scan to join", canvas, address, copier);
});

for (const one of byId("transport").querySelectorAll("[data-verb]")) onTap(one, () => direct(one.dataset.verb));
onTap(byId("reset"), () => openSheet("Back to the top of the play?", make("p", {}, "Everyone returns to their opening place, and keeps their role."), choice("Reset the stage", { type: "reset" }, { class: "danger" })));
onTap(byId("open-house"), () => send({ type: "house", open: !desk.house.open }));
onTap(byId("house-code"), () => send({ type: "code", house: true }));
onTap(byId("show-code"), () => send({ type: "code" }));
