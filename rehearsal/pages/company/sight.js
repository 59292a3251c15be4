// The stage in 3D on the controller, from the actor's eyes or from behind. None of it loads until it is asked for.

import { byId, onTap, write } from "../dom.js";
import { gaze, walk } from "./pads.js";
import { on, recall, remember, state } from "../state.js";

const VIEWS = { "": "See in 3D", behind: "From behind ›", eyes: "My eyes ›" }; // in the order that the button goes through
const TURNING = 2.2; // radians a second, at the pad's rim
const BACKWARD = -0.6; // a pull beyond this turns the actor about
const GRADE = 1; // a small picture, on a phone that has other work
let house = null; // a promise of the line to it, and of what sounds
let picture = null; // a promise of the viewer
let shown = "";

// A guest from the house has no other way to follow the play.
const chosen = () => recall("sight", recall("guest", false) ? "behind" : "");
const hears = () => recall("hearing", recall("guest", false));

async function enterHouse() {
  const [{ Feed }, { Sound }] = await Promise.all([import("../view/feed.js"), import("../view/sound.js")]);
  const feed = new Feed(() => ({ backstage: true }), 0);
  const sound = new Sound(feed);
  addEventListener("click", () => hears() && sound.context?.state !== "running" && sound.turn(true));
  return { feed, sound };
}

async function openPicture(feed) {
  const { openView } = await import("../view/opening.js");
  const report = (text, share) => write(byId("sight-note"), share ? `${text} ${Math.round(share * 100)}%` : text);
  const viewer = await openView(byId("sight"), feed, report, GRADE);
  if (viewer) viewer.glance.springs = true;
  return viewer;
}

/** Seen from the actor, up is ahead, and sideways steers. The course is kept here, so a slow line does not make it swing. */
function steering(feed) {
  let [course, steered, backing] = [];
  return (x, y) => {
    if (!x && !y) {
      course = undefined;
      return [0, 0];
    }
    const now = performance.now() / 1000;
    if (course === undefined) [course, steered, backing] = [feed.now()?.actors.get(state.role)?.heading ?? 0, now, false];
    if (y < BACKWARD && !backing) course += Math.PI;
    backing = y < BACKWARD || (backing && y < 0);
    course -= x * Math.abs(x) * TURNING * Math.min(now - steered, 0.2);
    steered = now;
    const pace = Math.max(backing ? -y : y, Math.abs(x) * 0.35);
    return [Math.sin(course) * pace, -Math.cos(course) * pace];
  };
}

async function review() {
  const playing = Boolean(state.role) && !byId("controller").hidden && !document.hidden;
  const [view, hearing] = [chosen(), hears()];
  byId("controller").classList.toggle("seeing", Boolean(view));
  write(byId("next-view"), VIEWS[view]);
  const wanted = playing && (view || hearing) ? `${state.role} ${view} ${hearing}` : "";
  if (wanted === shown) return;
  shown = wanted;
  walk.meaning = gaze.meaning = null;
  const { feed, sound } = await (house ??= enterHouse());
  if (wanted !== shown) return;
  if (!wanted) feed.close();
  else if (!feed.socket) feed.open();
  if (!hearing || navigator.userActivation?.hasBeenActive) sound.turn(hearing);
  const viewer = wanted && view && (await (picture ??= openPicture(feed)));
  if (wanted !== shown) return;
  if (!view) feed.lookAway();
  if (!viewer) return;
  viewer.watch(viewer.shots[view](state.role));
  walk.meaning = steering(feed);
  gaze.meaning = (x, y) => [-x, y]; // the pad is otherwise as the audience sees it
}

onTap(byId("next-view"), () => {
  const views = Object.keys(VIEWS);
  remember("sight", views[(views.indexOf(chosen()) + 1) % views.length]);
  review();
});
for (const type of ["role", "screen", "settings"]) on(type, review);
document.addEventListener("visibilitychange", review);
