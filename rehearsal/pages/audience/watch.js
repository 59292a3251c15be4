// The spectator's page.

import { button, byId, closeDialogs, fill, makeDialogsClose, onPress, onTap, titled, write } from "../dom.js";
import { raiseHand, showApplause } from "../hands.js";
import { Seating } from "./seating.js";
import { recall, remember } from "../state.js";
import { liveVoices } from "../talk/listening.js";
import { Feed } from "../view/feed.js";
import { openView } from "../view/opening.js";
import { Sound } from "../view/sound.js";
import { subtitle } from "../view/subtitles.js";

const DELAY = 0.35; // seconds, in which a line's sound can arrive before the lips move
const CLAP_EVERY = 400; // milliseconds: the server counts hands, not claps
const SETTLE = 4000;
const OUTSIDE = {
  lost: "Waiting for the theater. Keep this page open, and it starts by itself.",
  closed: "The house is not open. Keep this page open, and you are let in when it is.",
  full: "The house is full. Keep this page open, and you get the next free seat.",
  "wrong key": "This link does not work any more, or is not complete. Ask for a new one.",
  removed: "The director has asked you to leave this performance.",
  replaced: "You are watching in another tab.",
};
const CAMERAS = { house: "The whole stage", close_up: "Close-up", plan: "From above", eyes: "The speaker's eyes" };

const feed = new Feed(() => ({ key: recall("ticket", ""), name: recall("name", "") }), DELAY);
const sound = new Sound(feed);
const hearLive = liveVoices(() => recall("ticket", ""));
const seating = new Seating(byId("seats"), (place, done) => choose({ seat: place }, done));
let [viewer, outside, loading] = [null, "", ["Finding the theater…"]];

/** The curtain on the page hides the stage only while there is no picture; a lost line leaves the last one up. */
function showState() {
  const [text, share] = outside && (loading[0] || outside !== "lost") ? [OUTSIDE[outside], null] : loading;
  byId("drop").classList.toggle("up", !text);
  if (text) write(byId("wait"), text);
  byId("loaded").hidden = share === null;
  if (share) byId("loaded").value = share;
  else byId("loaded").removeAttribute("value");
  byId("retry").hidden = outside !== "replaced";
  const { frozen, ended } = feed.latest.cues ?? {};
  write(byId("aside"), text ? "" : outside ? "Waiting for the theater…" : frozen ? "The director has paused the play" : ended ? "The end" : "");
  byId("unmute").hidden = sound.on || !feed.inside || !recall("sound", true);
  byId("sound").setAttribute("aria-pressed", sound.on);
  byId("applaud").disabled = !feed.inside;
}

function choose(view, done = true) {
  remember("view", view);
  if (done) closeDialogs();
  showViews();
}

function showViews() {
  if (!feed.latest.index) return;
  const { cameras, seats } = feed.latest.index.index;
  const { seat = null, camera = "" } = recall("view", {});
  seating.set(seats);
  seating.chosen = seat;
  seating.draw();
  const names = ["", ...Object.keys(cameras).filter((name) => name !== "seat")];
  const choice = (name) => button(name ? (CAMERAS[name] ?? titled(name)) : "Follow the cuts", () => choose({ camera: name }), { "aria-pressed": !seat && name === camera });
  fill(byId("cameras"), [names, seat, camera], () => names.map(choice));
  byId("picture").classList.toggle("free", Boolean(seat));
  const shots = viewer?.shots;
  viewer?.watch(seat ? shots.seat(seating.eyes(seat)) : camera in cameras ? shots.camera(feed, camera) : shots.directed(feed));
}

function introduce() {
  remember("name", byId("name").value);
  feed.send({ type: "about", name: byId("name").value, volunteer: byId("volunteer").checked });
}

function turnSound(on) {
  remember("sound", on);
  sound.turn(on);
  hearLive(on);
  showState();
}

let clapped = -Infinity;

function clap({ timeStamp }) {
  sound.ownUntil = performance.now() + 1500;
  sound.clapOnce();
  raiseHand(byId("hands"));
  if (timeStamp - clapped < CLAP_EVERY) return;
  clapped = timeStamp;
  feed.send({ type: "clap" });
}

let settling;

function stir() {
  byId("house").classList.remove("settled");
  clearTimeout(settling);
  settling = setTimeout(() => byId("house").classList.add("settled"), SETTLE);
}

/** The key stays in the address bar, since this link is made to be passed on. */
function start() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key) remember("ticket", key);
  remember("guest", false);
  feed.open();
}

feed.on("inside", () => {
  outside = "";
  introduce();
  navigator.wakeLock?.request().catch(() => {});
  showState();
});
feed.on("outside", (reason) => {
  outside = reason;
  byId("offer").close();
  showState();
});
feed.on("cues", showState);
feed.on("index", showViews);
feed.on("bill", ({ title }) => write(byId("title"), (document.title = title)));
feed.on("applause", showApplause(byId("hands")));
feed.on("applause", ({ hands, house }) => write(byId("size"), house ? `${house} watching${hands ? `, ${hands} applauding` : ""}` : ""));
feed.on("offer", ({ role }) => {
  if (!role) return byId("offer").close();
  closeDialogs();
  write(byId("offer-title"), `The director invites you up, to play ${feed.latest.bill.names[role]}`);
  byId("offer").showModal();
});
feed.on("come up", () => {
  remember("guest", true);
  location.replace(".");
});
subtitle(feed, byId("subtitles"));

makeDialogsClose();
onTap(byId("accept"), () => feed.send({ type: "answer", yes: true }));
onTap(byId("decline"), () => feed.send({ type: "answer", yes: false }));
byId("offer").addEventListener("cancel", () => feed.send({ type: "answer", yes: false }));
onTap(byId("retry"), start);
onTap(byId("open-more"), () => byId("more").showModal());
onTap(byId("open-views"), () => {
  byId("views").showModal();
  seating.draw();
});
onPress(byId("applaud"), clap);
onTap(byId("sound"), () => turnSound(!sound.on));
// Any first tap will do for sound, and a later one wakes it after a phone call.
addEventListener("click", ({ target }) => recall("sound", true) && !target.closest("#sound") && sound.context?.state !== "running" && turnSound(true));
byId("enlarge").hidden = !document.fullscreenEnabled;
onTap(byId("enlarge"), () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()));
byId("name").value = recall("name", "");
for (const id of ["name", "volunteer"]) byId(id).addEventListener("input", introduce);
byId("subtitled").checked = recall("subtitles", true);
byId("subtitles").classList.toggle("unwanted", !byId("subtitled").checked);
byId("subtitled").addEventListener("input", ({ target }) => {
  remember("subtitles", target.checked);
  byId("subtitles").classList.toggle("unwanted", !target.checked);
});
for (const type of ["pointermove", "pointerdown", "keydown"]) addEventListener(type, stir);
document.addEventListener("visibilitychange", () => document.hidden || navigator.wakeLock?.request().catch(() => {}));
addEventListener("resize", () => seating.draw());
addEventListener("hashchange", start);
start();
stir();

viewer = await openView(byId("picture"), feed, (...news) => {
  if (!news[0] && !loading[0]) return;
  loading = news;
  showState();
});
showViews();
