// Talking, for performers and the director: the microphone's switch, mute, push-to-talk and the sign of recording.

import { byId, closeDialogs, onTap, toast, write } from "../dom.js";
import { send } from "../company/line.js";
import { on, recall, remember, state, token } from "../state.js";
import { TalkLine } from "./line.js";
import { openMicrophone, pack, troubleWith } from "./microphone.js";
import { Peers } from "./peers.js";
import { Player } from "./player.js";

const LEAD_IN = 2; // packets from before a word, whose start may be soft
const TAIL = 20; // and from after it
const BEAT = 5; // in silence, one packet in so many keeps the time
const [LATE, HOPELESS] = [16e3, 2e6]; // bytes unsent, past which listeners, and then the take, go without
const NOBODY = { role: "", silenced: false, recording: false, speakers: [], peers: [], ice: [] };

let news = NOBODY; // the server's last word. It stands between two takes, when calls carry on without a server
let connected = false;
let microphone = null;
let outgoing = null; // the peers' copy of its track
let muted = false;
let held = false;
let warned = false; // the sign has been on the screen
let keeping = false; // and this take's server has asked
let lead = [];
let tail = 0;
let before = {}; // as things stood at the last packet

const hearing = () => recall("hear-talk", true);
const open = () => Boolean(microphone) && (!muted || held) && !news.silenced;
const player = new Player(0.08);
const peers = new Peers((message) => line.send(message), report);
const line = new TalkLine({
  hello: () => ({ token: token() }),
  receive(message) {
    if (message instanceof ArrayBuffer) return hearing() && player.play(message);
    if (message.type === "signal") return peers.signal(message);
    if (message.type !== "talk") return;
    [news, connected] = [message, true];
    update();
    report();
  },
  lost(cause) {
    connected = false;
    if (cause === "replaced") leave();
    update();
  },
});

function report() {
  line.send({ type: "state", microphone: Boolean(microphone), role: state.role, warned, direct: peers.direct });
}

function heard(packet) {
  line.tend();
  // A packet counts only if it also began after the unmuting, or after the sign.
  const [audible, keep] = [open() && before.open, keeping && before.keeping];
  before = { open: open(), keeping };
  tail = !audible ? 0 : packet.loud ? TAIL : tail - 1;
  lead = audible ? [...lead.slice(-LEAD_IN), { ...packet, keep }] : [];
  byId("talk-level").value = audible ? packet.level : 0;
  if (line.backlog > (keep ? HOPELESS : LATE)) return;
  if (tail > 0) for (const one of lead.splice(0)) line.send(pack({ ...one, full: one.keep && !line.slow && one.full }));
  else if (packet.number % BEAT === 0) line.send(pack({ number: packet.number }));
}

/** A hidden page paints nothing, so its owner is not recorded until they have looked. */
function warn() {
  requestAnimationFrame(() =>
    requestAnimationFrame(() => {
      if (warned || !byId("talk").classList.contains("recording")) return;
      warned = true;
      report();
      update();
    }),
  );
}

function saying(recorded) {
  if (!microphone) return "Voices are being recorded. Your microphone is off.";
  if (news.silenced) return "The director has muted you.";
  if (!open()) return recorded ? "Muted. When you talk, you are recorded." : "Muted";
  if (recorded) return "Recording your voice";
  if (!connected) return "No server. The company may still hear you.";
  return state.role ? "Everyone hears you" : "The company hears you";
}

function update() {
  const recorded = connected && news.recording && Boolean(state.role) && isSecureContext;
  if (connected && !news.recording) warned = false;
  keeping = recorded && warned;
  if (recorded && !warned) warn();
  if (outgoing) outgoing.enabled = open();
  peers.follow(news, news.speakers.includes(news.me) ? outgoing : null);
  state.talking = Boolean(microphone) || (hearing() && news.speakers.length > 0);

  byId("talk").hidden = !microphone && !recorded;
  byId("talk").className = [recorded && "recording", open() && "open"].filter(Boolean).join(" ");
  write(byId("talk-state"), saying(recorded));
  byId("talk-mute").hidden = byId("talk-level").hidden = !microphone;
  write(byId("talk-mute"), muted ? "Unmute" : "Mute");
  byId("talk-hold").hidden = !microphone || !muted;
  byId("talk-hold").setAttribute("aria-pressed", held);
  byId("microphone").checked = Boolean(microphone);
  byId("record-voices").checked = news.recording;
  byId("record-voices").parentElement.hidden = !state.company?.director;
  byId("talk-warning").hidden = !recorded;
  for (const one of document.querySelectorAll(".open-talk")) one.classList.toggle("on", Boolean(microphone));
}

function switchOff() {
  microphone?.close();
  outgoing?.stop();
  microphone = outgoing = null;
  update();
  report();
}

async function switchOn() {
  const unplugged = () => {
    switchOff();
    toast("The microphone has gone. Turn it on again to talk.");
  };
  byId("microphone").disabled = true;
  try {
    microphone = await openMicrophone({ echoCancellation: true, noiseSuppression: true }, heard, unplugged);
    outgoing = microphone.track.clone();
    write(byId("talk-trouble"), "");
    closeDialogs();
  } catch (error) {
    write(byId("talk-trouble"), troubleWith(error));
  }
  byId("microphone").disabled = false;
  update();
  report();
}

function leave() {
  line.close();
  [news, connected] = [NOBODY, false];
  switchOff();
}

function hold(is) {
  held = is;
  update();
}

function toggleMute() {
  muted = !muted;
  update();
}

function wake() {
  if (!hearing()) return;
  player.wake();
  peers.hear(true);
}

on("company", () => line.open());
on("role", () => {
  update();
  report();
});
on("door", leave);
for (const type of ["pointerup", "keydown"]) addEventListener(type, wake);

for (const one of document.querySelectorAll(".open-talk")) onTap(one, () => (update(), byId("talk-sheet").showModal()));
byId("microphone").disabled = !isSecureContext;
if (!isSecureContext) write(byId("microphone-note"), "Browsers give no microphone to a page on plain http.");
byId("microphone").addEventListener("change", () => (microphone ? switchOff() : switchOn()));
byId("hear-talk").checked = hearing();
peers.hear(hearing());
byId("hear-talk").addEventListener("change", ({ target }) => {
  remember("hear-talk", target.checked);
  peers.hear(target.checked);
  wake();
});
byId("record-voices").addEventListener("change", ({ target }) => send({ type: "record voices", on: target.checked }));

onTap(byId("talk-mute"), toggleMute);
byId("talk-hold").addEventListener("pointerdown", ({ target, pointerId }) => {
  target.setPointerCapture(pointerId);
  hold(true);
});
byId("talk-hold").addEventListener("lostpointercapture", () => hold(false));
byId("talk-hold").addEventListener("contextmenu", (event) => event.preventDefault());
addEventListener("keydown", (event) => {
  if (!microphone || event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input:not([type=checkbox])")) return;
  if (event.code === "KeyM") toggleMute();
  if (event.code === "KeyV") hold(true);
});
addEventListener("keyup", (event) => event.code === "KeyV" && hold(false));
addEventListener("blur", () => hold(false));
