// The Move tab: marks, seats, props, doors and people, as buttons.

import { button, byId, fill, make, titled } from "../dom.js";
import { command } from "./line.js";
import { on, state } from "../state.js";

let chosen = "Go to";

function groups(now) {
  const { pieces, roles, styles } = state.production;
  const things = (kind, verb, prefix = "") =>
    pieces
      .filter((piece) => piece.kind === kind)
      // Marks come in the order in which they lie on the plan.
      .sort((a, b) => (kind === "mark" ? Math.round(b.position[1] - a.position[1]) || a.position[0] - b.position[0] : 0))
      .map((piece) => [prefix + titled(piece.slug), verb, piece.slug]);
  const people = (verb, prefix = "") => roles.filter((role) => role.slug !== state.role).map((role) => [prefix + role.name, verb, role.slug]);
  return {
    "Go to": [...things("mark", "goto"), ...people("approach")],
    Sit: [...(now.seated ? [["Stand up", "stand"]] : []), ...things("seat", "sit")],
    Props: [...(now.carrying ? [["Put it down", "put"], ...people("give", "Give to ")] : []), ...things("prop", "use")],
    Look: [["Ahead", "look", "ahead"], ["Audience", "look", "audience"], ...people("look"), ...things("prop", "look")],
    Doors: [...things("entrance", "enter", "Enter: "), ...things("entrance", "exit", "Exit: ")].sort((a, b) => a[2].localeCompare(b[2])),
    Style: styles.map((style) => [titled(style), "gait", style]),
  };
}

function show() {
  const now = state.feedback[state.role];
  if (!now || byId("places").hidden) return;
  const all = groups(now);
  const pick = (name) => {
    chosen = name;
    show();
    byId("targets").scrollTop = 0;
  };
  fill(byId("verbs"), Object.keys(all), () => Object.keys(all).map((name) => button(name, () => pick(name))));
  for (const one of byId("verbs").children) one.setAttribute("aria-pressed", one.textContent === chosen);
  fill(byId("targets"), all[chosen], () =>
    all[chosen].length ? all[chosen].map(([label, ...words]) => button(label, () => command(...words))) : [make("p", {}, "This stage has none.")],
  );
}

on("mine", show);
on("tab", show);
