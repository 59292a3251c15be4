// Picking a role, and the layouts for OSC apps.

import { badge, emit, on, state } from "../state.js";
import { button, byId, fill, make, onTap, write } from "../dom.js";
import { palette } from "./gestures.js";
import { send } from "./line.js";

function part({ lines, judge }) {
  const spoken = lines ? `${lines} line${lines > 1 ? "s" : ""}` : "No lines";
  return judge ? `${spoken} · gives scores${lines < 5 ? " · easy" : ""}` : spoken;
}

function row(role) {
  const { roles, holders, member } = state.company;
  const mine = roles.includes(role.slug);
  const taken = !mine && Object.hasOwn(holders, role.slug);
  const words = make("span", { class: "words" }, make("b", {}, role.name), make("small", {}, taken ? `Played by ${holders[role.slug]}` : part(role)));
  const action = make("span", { class: "action" }, mine ? "Yours" : taken ? "" : roles.length ? "Play too" : "Play");
  const pick = button([badge(role.slug), words, action], () => emit("picked", role.slug), { class: "row", "data-role": role.slug });
  pick.disabled = taken || (!mine && !member);
  const leave = button("Give up", () => send({ type: "leave", role: role.slug }), { "aria-label": `Give up ${role.name}` });
  return make("li", {}, pick, ...(mine ? [leave] : []));
}

export function showCasting() {
  const { production, company } = state;
  const open = production.roles.filter((role) => company.roles.includes(role.slug) || !Object.hasOwn(company.holders, role.slug));
  write(byId("title"), production.title);
  write(byId("casting-hint"), company.roles.length ? "Your roles" : open.length ? "Who will you play?" : "Every role is taken. The director can give you one.");
  fill(byId("roles"), [production.roles, company.roles, company.holders, company.member], () => [...production.roles].sort((a, b) => b.lines - a.lines).map(row));
  fill(byId("layout-role"), open, () => open.map((role) => make("option", { value: role.slug }, role.name)));
  byId("resume").hidden = !company.roles.length;
  byId("apps").hidden = !open.length;
}

for (const one of byId("apps").querySelectorAll("button")) {
  const role = () => byId("layout-role").value;
  onTap(one, () => send({ type: "layout", app: one.dataset.app, role: role(), gestures: palette(role()) }));
}

on("layout", ({ filename, data, advice }) => {
  write(byId("osc-target"), advice);
  const file = new Blob([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))], { type: "application/octet-stream" });
  const href = URL.createObjectURL(file);
  make("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
});
