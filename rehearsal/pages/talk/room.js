// Records the room into every take, from the director's computer. Blender has no microphone, and a browser has.

import { byId, write } from "../dom.js";
import { TalkLine } from "./line.js";
import { openMicrophone, pack, troubleWith } from "./microphone.js";

const HOPELESS = 2e6; // bytes unsent
const SIGNS = {
  off: ["The microphone is off", "Turn it on, and leave this page open behind Blender. It carries on from take to take."],
  recording: ["● Recording the room", "Everything that this computer hears goes into the take."],
  waiting: ["Waiting for a take", "Nothing is kept until you press Start Rehearsal."],
  unwanted: ["Not recording", "Tick Record the Room in Blender, under Rehearse > Microphones."],
  refused: ["This page is out of date", "The production or its keys have changed. Press Open the Page in Blender."],
  replaced: ["Open in another tab", "That tab records the room now. Close this one."],
};
// The key leaves the address bar, and stays for a reload.
if (location.hash) sessionStorage.setItem("room key", new URLSearchParams(location.hash.slice(1)).get("key"));
history.replaceState(null, "", location.pathname);

let microphone = null;
let take = "waiting";

const line = new TalkLine({
  eager: true,
  hello: () => ({ token: "", key: sessionStorage.getItem("room key") }),
  receive: ({ type, recording }) => type === "talk" && show(recording ? "recording" : "unwanted"),
  lost(cause) {
    show(cause ?? "waiting");
    if (!cause) return;
    line.close();
    switchOff();
  },
});

function show(now) {
  take = now;
  const ended = take === "replaced" || take === "refused";
  const shown = microphone || ended ? take : "off";
  document.title = SIGNS[shown][0];
  byId("room").classList.toggle("recording", shown === "recording");
  write(byId("sign"), SIGNS[shown][0]);
  write(byId("advice"), SIGNS[shown][1]);
  write(byId("switch"), microphone ? "Turn the microphone off" : "Turn the microphone on");
  byId("switch").classList.toggle("gold", !microphone);
  byId("switch").hidden = ended;
  byId("level").hidden = !microphone;
}

function heard({ number, level, full }) {
  line.tend();
  byId("level").value = level;
  if (take === "recording" && line.backlog < HOPELESS) line.send(pack({ number, keep: true, full }));
}

function switchOff() {
  microphone?.close();
  microphone = null;
  show(take);
}

async function switchOn() {
  byId("switch").disabled = true;
  try {
    // Filters made for one near voice would take out the far ones.
    microphone = await openMicrophone({ echoCancellation: false, noiseSuppression: false }, heard, switchOff);
    write(byId("trouble"), "");
  } catch (error) {
    write(byId("trouble"), troubleWith(error));
  }
  byId("switch").disabled = false;
  show(take);
}

byId("switch").addEventListener("click", () => (microphone ? switchOff() : switchOn()));
addEventListener("beforeunload", (event) => microphone && take === "recording" && event.preventDefault());
show(take);
line.open();
