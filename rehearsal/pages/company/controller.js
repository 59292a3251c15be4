// The performer's screen: which role the controls play, the tabs, the mirror, the score cards and the text box.

import { button, byId, fill, make, onPress, onTap, showSignal, write } from "../dom.js";
import { drawFigure } from "./figure.js";
import { command, send } from "./line.js";
import { gaze, letGo, walk } from "./pads.js";
import { badge, colourOf, emit, nameOf, on, recall, remember, roleOf, state } from "../state.js";

const PHRASES = ["Yes.", "No.", "Hello!", "Thank you.", "Sorry?", "Bravo!"];
const tabs = [...byId("tabs").children];
const scored = new Set();
let tab = "";
let followed = ""; // the line that last chose the role, so that a role picked by hand is left alone

export function openTab(name) {
  tab = name;
  for (const one of tabs) {
    const panel = one.getAttribute("aria-controls");
    one.setAttribute("aria-selected", panel === name);
    byId(panel).hidden = panel !== name;
  }
  emit("tab");
}

export function playRole(slug) {
  const changed = slug !== state.role;
  if (changed) letGo();
  state.role = slug;
  if (!roleOf(slug)) return;
  send({ type: "watch", role: slug });
  byId("controller").style.setProperty("--role", colourOf(slug));
  const mine = state.company.roles;
  fill(byId("my-roles"), [slug, mine.map(nameOf)], () =>
    mine.map((one) => {
      const attributes = { "aria-current": one === slug, "aria-label": nameOf(one) };
      return button([badge(one), one === slug ? make("span", { class: "name" }, nameOf(one)) : ""], () => (one === slug ? nextRole() : playRole(one)), attributes);
    }),
  );
  const { judge } = roleOf(slug);
  tabs[0].hidden = !judge;
  if (!tab || (changed && (judge || tab === "score"))) openTab(judge ? "score" : "gestures");
  const muted = state.company.muted.includes(slug);
  byId("held-up").hidden = !muted && !state.company.frozen;
  write(byId("held-up"), muted ? "The director has muted you for now." : "Freeze! The director has stopped the stage.");
  emit("role");
  if (state.feedback[slug]) emit("mine", state.feedback[slug]);
}

export function nextRole() {
  const mine = state.company.roles;
  playRole(mine[(mine.indexOf(state.role) + 1) % mine.length]);
}

/** Never while a thumb is down, or while the role in hand is still speaking and no one waits. */
function follow() {
  const due = (now) => (now.scoring ? -1 : now.line ? now.beat : Infinity);
  const [slug, now] = Object.entries(state.feedback).sort((a, b) => due(a[1]) - due(b[1]))[0] ?? [];
  if (!now || due(now) === Infinity || !recall("following", true) || walk.held || gaze.held) return;
  if (followed === `${slug} ${due(now)}` || (state.feedback[state.role]?.speaking && !now.my_turn)) return;
  followed = `${slug} ${due(now)}`;
  if (slug !== state.role && state.company.roles.includes(slug)) playRole(slug);
}

function showScore() {
  const points = byId("points").valueAsNumber;
  [...String(points).padStart(2, "0")].forEach((digit, place) => write(byId("digits").children[place], digit));
  write(byId("show-score"), state.feedback[state.role]?.cards === points ? "Put my cards down" : `Hold up ${points}`);
}

function showPhrases() {
  const phrases = [...new Set([...recall("said", []), ...PHRASES])];
  fill(byId("phrases"), phrases, () => phrases.map((text) => button(text.length > 30 ? `${text.slice(0, 28)}…` : text, () => command("say", text))));
}

on("feedback", ({ roles }) => {
  for (const [slug, now] of Object.entries(roles)) {
    // A judge who has answered this call, and put the cards down again, is not called twice.
    if (now.cards >= 0) scored.add(slug);
    else if (!now.scoring) scored.delete(slug);
    now.scoring &&= !scored.has(slug);
  }
  state.feedback = roles;
  follow();
  if (roles[state.role] && roleOf(state.role)) emit("mine", roles[state.role]);
});
on("mine", (now) => {
  write(byId("doing"), now.doing);
  write(byId("left"), now.seconds_left ? `${now.seconds_left.toFixed(now.gesture ? 1 : 0)} s` : now.holds ? "until Stop" : "");
  byId("progress").value = now.progress;
  showScore();
});
on("mirror", (likeness) => likeness.role === state.role && drawFigure(byId("mirror"), likeness, colourOf(state.role), true));
on("pong", ({ bars, at }) => showSignal(byId("signal"), bars, Math.round(performance.now() - at)));
on("score wanted", () => openTab("score"));

for (const one of tabs) onTap(one, () => openTab(one.getAttribute("aria-controls")));
onPress(byId("stop"), () => command("stop"));
onTap(byId("open-menu"), () => byId("menu").showModal());
for (const [name, fallback] of [["learning", false], ["chime", false], ["following", true], ["hearing", recall("guest", false)]]) {
  byId(name).checked = recall(name, fallback);
  byId(name).addEventListener("change", () => {
    remember(name, byId(name).checked);
    emit("settings");
  });
}

byId("points").addEventListener("input", showScore);
for (const [id, step] of [["less", -1], ["more", 1]]) {
  onPress(byId(id), () => {
    byId("points").valueAsNumber += step;
    showScore();
  });
}
onPress(byId("show-score"), () => {
  const points = byId("points").valueAsNumber;
  if (state.feedback[state.role]?.cards === points) command("release");
  else command("cards", points);
});

byId("words").addEventListener("input", ({ target }) => command("typing", target.value ? 1 : 0));
byId("say-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = byId("words").value.trim();
  byId("words").value = "";
  byId("words").blur();
  if (!text) return;
  command("say", text);
  remember("said", [...new Set([text, ...recall("said", [])])].slice(0, 3));
  showPhrases();
});
showPhrases();
